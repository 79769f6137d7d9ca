package search

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/positionfile"
)

// Cy holds Asia, and Bob and Di have one territory each.
const frontiers = `[position]
*: Cy 1
Brazil: Ann 9
Venezuela: Ann 9
Argentina: Ann 9
Indonesia: Ann 30
New Guinea: Ann 9
Western Australia: Ann 9
Alaska: Ann 9
Iceland: Ann 9
Egypt: Ann 9
Alberta: Bob 1
Scandinavia: Di 1
`

const inTurns = "turn: Ann start\n" + frontiers + "[cards]\nBob: infantry, cavalry\nDi: wild\n"

// explaining returns Ann's coach, which is then told the plan and does not search for one.
func explaining(t *testing.T, position string) *Analyst {
	t.Helper()
	in, err := positionfile.Open("-", strings.NewReader("players: Ann, Bob, Cy, Di\n"+position))
	if err != nil {
		t.Fatal(err)
	}
	file, err := positionfile.Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.New(file.Config(game.KeyOf("reasons")))
	if err != nil {
		t.Fatal(err)
	}
	a := NewAnalyst(eval.Tuned())
	a.Begin(g.View(0), file.Players, Memory{})
	return a
}

func land(name string) (t board.Territory) {
	for board.Classic().Label(t) != name {
		t++
	}
	return t
}

// attacking makes the plan some attacks, written "From>To, From>To".
func (a *Analyst) attacking(attacks string) {
	a.plan = nil
	for route := range strings.SplitSeq(attacks, ", ") {
		from, to, _ := strings.Cut(route, ">")
		a.plan = append(a.plan, step{kind: attack, from: land(from), to: land(to)})
	}
}

func TestATurnIsExplainedByItsGreatestGain(t *testing.T) {
	a := explaining(t, inTurns)
	for attacks, want := range map[string]string{
		"Brazil>Peru, Alaska>Alberta":                "to eliminate Bob and win 2 cards",
		"Iceland>Scandinavia, Alaska>Alberta":        "to eliminate Di and Bob and win 3 cards",
		"Brazil>Peru, New Guinea>Eastern Australia":  "to take all of South America and Australia, which pay 4 armies a turn",
		"Brazil>Peru, Indonesia>Siam":                "to take all of South America, which pays 2 armies a turn, and to break Cy's hold on Asia",
		"Brazil>North Africa, Indonesia>Siam":        "to break Cy's hold on Asia",
		"Brazil>North Africa, Iceland>Great Britain": "to earn this turn's card and gain ground in Africa and Europe",
	} {
		if a.attacking(attacks); a.aimOfTurn(a.conquests()) != want {
			t.Errorf("%s: got %q, want %q", attacks, a.aimOfTurn(a.conquests()), want)
		}
	}
}

func TestAHintNamesAGreaterGainThatComesLaterInTheTurn(t *testing.T) {
	a := explaining(t, inTurns)
	for attacks, want := range map[string]string{
		"Brazil>North Africa, Alaska>Alberta":              "to earn this turn's card; later in the turn attack Alberta, to eliminate Bob and win 2 cards.",
		"Indonesia>Siam, Brazil>Peru":                      "on Asia; later in the turn attack Peru, to take all of South America, which pays 2 armies a turn.",
		"Brazil>North Africa, North Africa>Congo":          "to take 2 territories and gain ground in Africa.",
		"Alaska>Alberta, Brazil>Peru":                      "to eliminate Bob and win 2 cards.",
		"Iceland>Great Britain, Great Britain>Scandinavia": "and march on to Scandinavia, to eliminate Di and win 1 card.",
	} {
		a.attacking(attacks)
		first := a.plan[0]
		for _, got := range []string{a.explain(game.Blitz(first.from, first.to, 0)), a.explainPlaces([]game.Action{game.Place(first.from, 3)})} {
			if !strings.HasSuffix(got+".", want) {
				t.Errorf("%s: %q does not end in %q", attacks, got, want)
			}
		}
	}
}

func TestAHintNamesTheAttacksInTheOrderOfThePlan(t *testing.T) {
	a := explaining(t, inTurns)
	a.attacking("Brazil>Peru, Alaska>Alberta")
	want := "Place 3 armies on Alaska, then attack Peru, and later Alberta, to eliminate Bob and win 2 cards"
	if got := a.explainPlaces([]game.Action{game.Place(land("Alaska"), 3)}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestArmiesThatMarchOnAreExplainedByTheMarch(t *testing.T) {
	a := explaining(t, inTurns)
	a.attacking("Iceland>Great Britain, Great Britain>Scandinavia")
	for territory, want := range map[string]string{
		"Iceland": "then attack Great Britain, and march on to Scandinavia, to eliminate Di and win 1 card",
		"Brazil":  "to build towards South America, where you hold 3 of 4 territories",
	} {
		if got := a.whyAfterBattle(land(territory)); got != want {
			t.Errorf("%s: got %q, want %q", territory, got, want)
		}
	}
}

func TestTheMoveThatWinsTheGameSaysSo(t *testing.T) {
	a := explaining(t, "goal: share\nturn: Ann occupy\nbattle: Brazil -> Peru with 3 dice\n[position]\n*: Ann 9\nPeru: Ann 0\nAlaska: Bob 1\nJapan: Cy 1\nSiam: Di 1\n")
	if got := a.explain(game.Occupy(3)); got != "Move 3 armies into Peru, and win the game" {
		t.Error(got)
	}
}

func TestAGuessAtWhatTheFogHidesIsNotToldAsAFact(t *testing.T) {
	a := explaining(t, "fog: on\n"+inTurns)
	for _, member := range a.Map.Members(a.Map.ContinentOf(land("Siam"))) {
		a.root.Owner[member] = 2
	}
	a.root.Owner[land("Alberta")] = 1
	for territory, owner := range a.root.Owner {
		if owner == 1 && board.Territory(territory) != land("Alberta") {
			a.root.Owner[territory] = 2
		}
	}
	for attacks, want := range map[string]string{
		"Indonesia>Siam": "to earn this turn's card and gain ground in Asia",
		"Alaska>Alberta": "to try to eliminate Bob",
	} {
		if a.attacking(attacks); !strings.HasPrefix(a.aimOfTurn(a.conquests()), want) {
			t.Errorf("%s: got %q, want %q", attacks, a.aimOfTurn(a.conquests()), want)
		}
	}
}

func TestAStepTowardsAMissionDoesNotHideAnElimination(t *testing.T) {
	a := explaining(t, "goal: missions\n"+inTurns+"[missions]\nAnn: destroy Cy\n")
	for attacks, want := range map[string]string{"Brazil>North Africa": "to weaken Cy", "Brazil>North Africa, Alaska>Alberta": "to eliminate Bob"} {
		if a.attacking(attacks); !strings.HasPrefix(a.aimOfTurn(a.conquests()), want) {
			t.Errorf("%s: got %q, want %q", attacks, a.aimOfTurn(a.conquests()), want)
		}
	}
}

func TestOrdersAreExplainedByTheirLargestColumnAndTheirGreatestGain(t *testing.T) {
	a := explaining(t, "mode: simultaneous\n"+frontiers)
	send := func(from, to string, armies int) game.Action { return game.Send(land(from), land(to), armies) }
	for want, orders := range map[string][]game.Action{
		"Move 25 armies to New Guinea, |; send 4 armies against Peru, to take all of South America":                {send("Brazil", "Peru", 4), send("Indonesia", "New Guinea", 25)},
		"Support Bob in Siam with 20 armies|; send 4 armies against Peru":                                          {send("Brazil", "Peru", 4), game.Support(land("Indonesia"), land("Siam"), 20, 1)},
		"Move 25 armies to New Guinea, |attack nobody":                                                             {game.Place(land("Egypt"), 3), send("Indonesia", "New Guinea", 25), send("Brazil", "Argentina", 2)},
		"Deploy on Egypt, |attack nobody":                                                                          {game.Place(land("Egypt"), 2), game.Place(land("Alaska"), 1)},
		"Send 10 armies against Peru and attack 1 other territory, |":                                              {send("Brazil", "Peru", 5), send("Egypt", "East Africa", 8), send("Argentina", "Peru", 5), send("Indonesia", "New Guinea", 9)},
		"Send 8 armies against East Africa and attack 2 other territories, among them Alberta, |to eliminate Bob.": {send("Egypt", "East Africa", 8), send("Alaska", "Alberta", 3), send("Iceland", "Greenland", 3)},
		"Send 8 armies against East Africa and attack Alberta, |to eliminate Bob.":                                 {send("Egypt", "East Africa", 8), send("Alaska", "Alberta", 3)},
	} {
		start, rest, _ := strings.Cut(want, "|")
		if got := a.explainOrders(a.view, orders); !strings.HasPrefix(got, start) || !strings.Contains(got, rest) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
