package expert_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

var names = []string{"Ann", "Bob", "Cy", "Di"}

const ann, bob, cy game.Seat = 0, 1, 2

func territory(name string) board.Territory {
	for t := range board.Territory(board.Classic().Size()) {
		if board.Classic().Label(t) == name {
			return t
		}
	}
	panic("the classic board has no " + name)
}

// scene is a classic board on which Ann is to move. Cy and Di share, with 2
// armies each, whatever the holdings of Ann and Bob leave.
func scene(holdings ...map[string]int) *game.Position {
	p := &game.Position{Seats: make([]game.SeatPosition, len(names)), Round: 5}
	for t := range board.Classic().Size() {
		p.Owners, p.Armies = append(p.Owners, cy+game.Seat(t%2)), append(p.Armies, 2)
	}
	for seat, held := range holdings {
		for name, armies := range held {
			p.Owners[territory(name)], p.Armies[territory(name)] = game.Seat(seat), armies
		}
	}
	return p
}

func begin(t *testing.T, rules game.Rules, start *game.Position) *game.Game {
	t.Helper()
	g, err := game.New(game.Config{Players: len(start.Seats), Rules: rules, Start: start, Key: game.KeyOf(t.Name())})
	check(t, err)
	return g
}

// takeTurn has an expert play Ann's turn, and returns the first hint of it.
func takeTurn(t *testing.T, g *game.Game) (why string) {
	t.Helper()
	v, player := g.View(ann), expert.New(expert.DefaultEffort)
	_, why = expert.Advise(v, names)
	for v.MustAct(ann) {
		a, err := player.Decide(v)
		check(t, err)
		check(t, g.Apply(ann, a))
	}
	return why
}

func TestEliminatesAPlayerForTheirCardsOnTwoFronts(t *testing.T) {
	start := scene(map[string]int{"Brazil": 9, "China": 9, "Iceland": 1}, map[string]int{"Peru": 2, "Argentina": 1, "Japan": 2})
	start.Seats[ann].HiddenCards, start.Seats[bob].HiddenCards, start.SetsTraded = 2, 4, 6
	g := begin(t, game.Rules{}, start)
	why := takeTurn(t, g)
	if g.View(ann).Alive(bob) || !strings.Contains(why, "to eliminate Bob and win 4 cards") {
		t.Errorf("Bob is alive: %v, after the hint %q", g.View(ann).Alive(bob), why)
	}
}

func TestTakesAContinentWithinReach(t *testing.T) {
	start := scene(map[string]int{"Eastern Australia": 11, "New Guinea": 1, "Peru": 4, "Ural": 5}, map[string]int{"Alaska": 12, "Egypt": 12})
	g := begin(t, game.Rules{}, start)
	why := takeTurn(t, g)
	if income := g.View(ann).Income(ann); income != 5 || !strings.Contains(why, "to take all of Australia") {
		t.Errorf("Ann's income is %d, after the hint %q", income, why)
	}
}

func TestWinsWithoutDiceWhenTheArmiesJustSuffice(t *testing.T) {
	// Under Rognlie's rule Bob's three territories cost 2+1, 3+1 and 4+1 armies. Ann has 3 to place.
	start := scene(map[string]int{"Siam": 10}, map[string]int{"Indonesia": 2, "New Guinea": 3, "Eastern Australia": 4})
	for i, owner := range start.Owners {
		if owner >= cy {
			start.Owners[i] = game.Neutral
		}
	}
	start.Seats = start.Seats[:2]
	g := begin(t, game.Rules{Combat: combat.Rognlie}, start)
	if why := takeTurn(t, g); g.View(ann).Result().Winner != ann || !strings.Contains(why, "the win") {
		t.Errorf("the game is %s, after the hint %q", g.View(ann).Result().Ending, why)
	}
}

func TestMarchesAnInlandStackTowardsTheFront(t *testing.T) {
	start := scene(map[string]int{"Eastern Australia": 20, "New Guinea": 1, "Western Australia": 1, "Indonesia": 1, "Siam": 1}, map[string]int{"India": 15})
	start.Phase = game.PhaseFortify
	actions, why := expert.Hint(begin(t, game.Rules{}, start).View(ann), names)
	if a := actions[0]; a.Kind() != game.KindFortify || a.From() != territory("Eastern Australia") || a.Amount() != 19 {
		t.Errorf("the hint is %q", why)
	}
}

// orders returns what an expert with that seed drafts for Ann.
func orders(t *testing.T, g *game.Game, seed int) []game.Action {
	t.Helper()
	g = g.Clone()
	v, player := g.View(ann), expert.New(400)
	check(t, player.(bot.Starter).Start(v, game.KeyOf(fmt.Sprint(seed))))
	for {
		a, err := player.Decide(v)
		if check(t, err); a.Kind() == game.KindSeal {
			return v.Orders()
		}
		check(t, g.Apply(ann, a))
	}
}

func TestMixesItsSimultaneousOrdersAndAtTimesGivesSupport(t *testing.T) {
	g, err := game.New(game.Config{Players: 4, Rules: game.Rules{Mode: game.Simultaneous}})
	check(t, err)
	const seeds = 30
	sets, supports := map[string]bool{}, 0
	for seed := range seeds {
		set := orders(t, g, seed)
		if sets[fmt.Sprint(set)] = true; slices.ContainsFunc(set, func(a game.Action) bool { return a.Kind() == game.KindSupport }) {
			supports++
		}
	}
	if len(sets) < seeds/2 || supports == 0 {
		t.Errorf("%d seeds gave %d different sets of orders, %d with support", seeds, len(sets), supports)
	}
}

func TestKeepsAHalfWrittenDraftWhichAHintReplaces(t *testing.T) {
	g := begin(t, game.Rules{Mode: game.Simultaneous}, scene(map[string]int{"Peru": 9, "Ural": 4}, map[string]int{"Japan": 9}))
	fresh, _ := expert.Hint(g.View(ann), names)
	column := game.Send(territory("Ural"), territory("China"), 3)
	check(t, g.Apply(ann, column))
	if !slices.ContainsFunc(orders(t, g, 1), func(a game.Action) bool { return a.From() == column.From() && a.To() == column.To() }) {
		t.Error("the drafted column is gone")
	}
	if again, _ := expert.Hint(g.View(ann), names); !slices.Equal(again, fresh) {
		t.Errorf("the draft changed the hint from %v to %v", fresh, again)
	}
}

func TestEveryPhaseHasALegalHintInOneSentence(t *testing.T) {
	sentence, hinted := regexp.MustCompile(`^[A-Z][^.]+[^ ,:]\.$`), map[game.Phase]int{}
	for _, rules := range []game.Rules{{Setup: game.SetupClaim}, {Combat: combat.Schmittberger}, {Mode: game.Simultaneous}} {
		rules.MaxRounds = 30
		g, err := game.New(game.Config{Players: 4, Rules: rules})
		check(t, err)
		clear(hinted)
		for random := bot.Random(); g.Next() != game.Nobody; {
			v := g.View(g.Next())
			if hinted[v.Phase()]++; hinted[v.Phase()]%16 == 1 && hinted[v.Phase()] < 100 {
				actions, why := expert.Hint(v, names[:2])
				if v.Phase() == game.PhaseOrders {
					if faults := v.CheckOrders(actions); faults != nil {
						t.Errorf("%q: %v", why, faults)
					}
				} else if len(actions) != 1 || v.Check(actions[0]) != nil {
					t.Errorf("%q is not one legal action", why)
				}
				if !sentence.MatchString(why) {
					t.Errorf("%q is not a sentence", why)
				}
			}
			a, err := random.Decide(v)
			check(t, err)
			check(t, g.Apply(v.Seat(), a))
		}
		for phase := game.PhaseClaim; rules.Setup == game.SetupClaim && phase <= game.PhaseFortify; phase++ {
			if hinted[phase] == 0 && phase != game.PhaseTrade {
				t.Errorf("the game never reached the phase %s", phase)
			}
		}
	}
}

func TestAFullHandIsTradedWithoutItsWildCard(t *testing.T) {
	const wild = 42
	start := scene(map[string]int{"Peru": 5}, map[string]int{"Japan": 5})
	start.Seats[ann].Cards = []board.Card{wild, 0, 1, 3, 6}
	actions, why := expert.Hint(begin(t, game.Rules{}, start).View(ann), names)
	if set := actions[0].Cards(); actions[0].Kind() != game.KindTrade || slices.Contains(set[:], wild) || !strings.Contains(why, "too large") {
		t.Errorf("the hint is %v, %q", set, why)
	}
}

func TestWaitsOutAFrozenGameWithOneConquestATurn(t *testing.T) {
	start := scene(map[string]int{"Brazil": 1500, "China": 1500}, map[string]int{"Ukraine": 3000})
	start.Armies[territory("Japan")], start.Armies[territory("Kamchatka")] = 3000, 3000 // one is Cy's, and one Di's
	start.Round, start.SetsTraded = 60, 70
	g := begin(t, game.Rules{}, start)
	if takeTurn(t, g); g.View(ann).Territories(ann) != 3 {
		t.Errorf("Ann went from 2 territories to %d", g.View(ann).Territories(ann))
	}
}
