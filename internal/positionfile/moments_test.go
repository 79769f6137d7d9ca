package positionfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var oddNames = []string{"Ann", "nobody", "Al 7", "Tom or Jerry", "Zoë for Peru", "start", "Cy (2)", "unknown"}

// essence clears what a file need not keep of a position, since nothing follows from it.
func essence(pos *game.Position, m *board.Map, rules game.Rules) *game.Position {
	if pos.Phase != game.PhaseDefend && pos.Phase != game.PhaseOccupy {
		pos.Battle = game.Battle{}
	}
	for t, owner := range pos.Owners {
		if pos.Phase == game.PhaseAttack && owner == pos.Turn && pos.Seats[owner].Hidden {
			pos.Armies[t] = max(pos.Armies[t], 1) // no game can start with a move-in that fog hides
		}
	}
	over := pos.Phase == game.PhaseOver
	if over {
		pos.Turn, pos.Conquered, pos.BonusTaken, pos.Taken, pos.Fortified = 0, false, false, nil, 0
	}
	alike := func(cards []board.Card) {
		for i := range cards {
			for first := cards[i] - 1; first >= 0; first-- {
				if m.Face(first) == m.Face(cards[i]) {
					cards[i] = first
				}
			}
		}
		wild := func(c board.Card) int { return int(m.Face(c).Symbol / board.Wild) }
		slices.SortStableFunc(cards, func(a, b board.Card) int { return cmp.Compare(wild(a), wild(b)) })
	}
	alike(pos.Discards)
	for s := range pos.Seats {
		seat := &pos.Seats[s]
		alike(seat.Cards)
		seat.DefendsMost = seat.DefendsMost && hasDice(rules)
		if over {
			seat.Orders, seat.Reserve = nil, 0
		}
		if len(seat.Orders) == 0 {
			seat.Orders = nil
		}
	}
	return pos
}

// checkMoment writes the game and one seat's view of it, and reads both again.
func checkMoment(t rapid.TB, f *File, g *game.Game, viewer game.Seat) {
	rules := g.Referee().Rules()
	check := func(write func(*bytes.Buffer, *game.Game), position func(*game.Game) *game.Position) {
		var written bytes.Buffer
		write(&written, g)
		file, err := parse(input("f", written.String()), nil, func(string) (*mapsource.Source, error) { return &mapsource.Source{File: board.File{Map: f.Map}}, nil })
		if err != nil || file.Warnings != nil {
			t.Fatalf("%v %v\n%s", err, file, &written)
		}
		again := must(game.New(file.Config(game.KeyOf("another"))))
		if got, want := essence(position(again), f.Map, rules), essence(position(g), f.Map, rules); !reflect.DeepEqual(got, want) || again.Referee().Rules() != rules {
			t.Fatalf("got  %+v\nwant %+v\nunder %+v from\n%s", got, want, again.Referee().Rules(), &written)
		}
		if got, want := again.Referee().Result(), g.Referee().Result(); !file.Partial && (got.Places != want.Places || got.Winners != want.Winners || got.Ending != want.Ending) {
			t.Fatalf("got %+v, want %+v from\n%s", got, want, &written)
		}
	}
	check(func(w *bytes.Buffer, g *game.Game) { f.WriteGame(w, g) }, (*game.Game).Position)
	check(func(w *bytes.Buffer, g *game.Game) { f.WriteView(w, g.View(viewer)) }, func(g *game.Game) *game.Position { return g.View(viewer).Position() })
}

// playChecking plays bots against each other, with now and then a resignation, and
// checks the first moment of each kind and a few others.
func playChecking(t rapid.TB, f *File, config game.Config, chance *rand.Rand, moves int) {
	g := must(game.New(config))
	var seats []seating.Bot
	for s := range game.Seat(config.Players) {
		strategy := []func() bot.Strategy{bot.Aggressive, bot.Aggressive, bot.Random}[chance.IntN(3)]()
		seats = append(seats, must(seating.Start(strategy, g.View(s), g.Seed(s))))
	}
	seen := map[string]bool{}
	for range moves {
		v, s := g.Referee(), g.Next()
		kind := fmt.Sprint(v.Phase(), v.NamingCapitals(), v.Conquered(), v.SetsTraded() > 0, v.Alive(0), v.Alive(1), g.View(s).MayTrade())
		if !seen[kind] || chance.IntN(100) == 0 {
			seen[kind] = true
			checkMoment(t, f, g, []game.Seat{s, game.Seat(chance.IntN(config.Players+1) - 1)}[chance.IntN(2)])
		}
		if s == game.Nobody {
			return
		}
		anyone := game.Seat(chance.IntN(config.Players))
		switch chance.IntN(400) {
		case 0:
			_ = g.Apply(anyone, game.Resign()) // refused if it is out
		case 1:
			_ = g.Apply(anyone, game.DefendMost(true))
		case 2:
			_ = g.Apply(game.Nobody, game.SetLastRound(v.Round()+3))
		case 3:
			_ = g.Apply(game.Nobody, game.Stop([]game.Ending{game.Agreed, game.Cancelled}[chance.IntN(2)]))
		default:
			a := must(seats[s].Decide(g.View(s)))
			if v.Phase() == game.PhaseAttack && a.Kind() == game.KindAllIn && chance.IntN(4) == 0 {
				a = game.Attack(a.From(), a.To(), min(v.Armies(a.From())-1, 3))
			}
			if err := g.Apply(s, a); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAnyMomentAndAnyViewOfItReadsBackTheSame(t *testing.T) {
	maps := []*board.Map{board.Classic(), must(mapsource.Builtin("random:14", 1))}
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		chance := rand.New(rand.NewPCG(seed, 0))
		players := []int{2, 3, 4, 4, 6, 8}[chance.IntN(6)]
		rules := ruleset.Draw(players, func(_ string, values []string) string { return values[max(chance.IntN(len(values)+1)-1, 0)] })
		f := &File{Map: maps[chance.IntN(2)], MapName: "any", Players: oddNames[:players]}
		playChecking(t, f, game.Config{Map: f.Map, Rules: rules, Players: players, Key: game.KeyOf(fmt.Sprint(seed))}, chance, testenv.Cases(200, 600))
	})
}

func TestAGameWonBeforeTheWinnerHasClaimedAnythingReadsBack(t *testing.T) {
	f := &File{Map: board.Classic(), MapName: "any", Players: oddNames[:2]}
	g := must(game.New(game.Config{Players: 2, Rules: game.Rules{Setup: game.SetupClaim}}))
	if err := g.Apply(0, game.Resign()); err != nil || g.Referee().Result().Winner != 1 {
		t.Fatal(err, g.Referee().Result())
	}
	checkMoment(t, f, g, 1)
}

func TestEveryCommunityMapsCardsAndMissionsSurviveTheFile(t *testing.T) {
	for _, path := range testenv.CommunityMaps(t) {
		m := must(mapsource.Open(path, "", 0)).Map
		f := &File{Map: m, MapName: path, Players: oddNames}
		config := game.Config{Map: m, Players: 3, Rules: game.Rules{Goal: game.GoalMissions, Advance: game.AdvanceTrench}}
		pos := must(game.New(config)).Position()
		pos.Phase, pos.ToPlace, pos.MayTrade = game.PhaseAttack, 0, false
		for card := range board.Card(m.DeckSize()) {
			pos.Discards = append(pos.Discards, card)
		}
		config.Start = pos
		g := must(game.New(config))
		own, standard := m.Missions()
		for _, mission := range slices.Concat(own, standard) {
			phrase := f.newWriter(g.Referee(), pos).missionPhrase(mission, false)
			if got, _, err := f.mission(phrase); err != nil || !got.Equal(mission) {
				t.Errorf("%s: %q reads as %+v, %v", path, phrase, got, err)
			}
		}
		f.Players = oddNames[:3]
		checkMoment(t, f, g, 0)
	}
}

func TestVersion2FixtureStillOpens(t *testing.T) {
	file := mustParse(t, must(Open("testdata/v2-view.txt", nil)))
	v := must(game.New(file.Config(game.Key{}))).View(0)
	got := fmt.Sprint(file.Viewers, v.Phase(), v.Battle(), v.Capital(3), v.Sees(41), v.Alive(1), v.Alive(3), v.HandOf(2), v.HandSize(1), v.LastRound(),
		file.Start.Discards, file.Start.Taken, file.Start.Seats[3].Resigned, v.DefendsMost(1), v.DefenceDice(12))
	if want := "[0 2] occupy {0 1 2} 41 false true false [2 42] 2 30 [9 10 11] [1] true true 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

const turnSample = `players: Ann, Bob, Cy
turn: Ann attack
# more

[position]
*: Bob 2
Alaska: Ann 9
Northwest Territory: Ann 1
Alberta: Ann 1
Peru: Cy 1
`

func turnWith(header, sections string) Input {
	content := strings.Replace(turnSample, "# more", header, 1) + sections
	if strings.Contains(header, "turn:") {
		content = strings.Replace(content, "turn: Ann attack", "", 1)
	}
	return input("f", content)
}

func TestMissionsAreReadAsPeopleWriteThem(t *testing.T) {
	for typed, want := range map[string]board.Mission{
		"destroy Bob":                                  {Destroy: 2, Territories: 24, Armies: 1},
		"Eliminate cy, or else 20 territories":         {Destroy: 3, Territories: 20, Armies: 1},
		"24 territories":                               {Territories: 24, Armies: 1},
		"18 territories with 2 armies":                 {Territories: 18, Armies: 2},
		"Europe, Australia, any":                       {Continents: []board.Continent{2, 5}, OtherContinents: 1},
		"hold asia and s am":                           {Continents: []board.Continent{4, 1}},
		"10 territories, Europe, and any 2 continents": {Territories: 10, Armies: 1, Continents: []board.Continent{2}, OtherContinents: 2},
	} {
		if got := mustParse(t, turnWith("goal: missions", "[missions]\nAnn: "+typed)).Start.Seats[0].Mission; !got.Equal(want) {
			t.Errorf("%s: got %+v", typed, got)
		}
	}
}

func TestAFileThatLacksWhatAVariantNeedsSaysWhat(t *testing.T) {
	for _, c := range []struct{ header, sections, want string }{
		{"goal: capitals", "", `f:3: goal capitals needs a capital for Ann, Bob and Cy: under [capitals], add a line like "Ann: Alaska"`},
		{"goal: capitals", "[capitals]\nAnn: Alaska\nCy: Peru", "f:11: goal capitals needs a capital for Bob"},
		{"goal: capitals", "[capitals]\nAnn: Alaska\nCy: Alaska", "f:13: Cy: Alaska is already the capital of Ann"},
		{"", "[capitals]\nAnn: Alaska", `f:11: [capitals] goes with the header line "goal: capitals"`},
		{"", "[missions]\nAnn: Asia", `f:11: [missions] goes with the header line "goal: missions"`},
		{"goal: missions", "[missions]\nAnn: Asia, Afirca", `f:12: Ann: unknown continent "Afirca"`},
		{"goal: missions", "[missions]\nAnn: destroy Di", `f:12: Ann: unknown player "Di"`},
		{"goal: missions", "[missions]\nAnn: destroyed Cy", "f:12: Cy is still in the game"},
		{"goal: missions", "[missions]\nAnn: 43 territories", "f:12: Ann: the territories must be from 1 to 42"},
		{"teams: 2", "", "f:3: teams 2 needs 4, 6 or 8 players, not 3"},
		{"taken: Alaska", "", `f:3: taken goes with the line "advance: trench"`},
		{"advance: trench\ntaken: Peru", "", "f:4: Peru is not Ann's"},
		{"fortified: 2", "", `f:3: fortified goes with "fortify: unlimited"`},
		{"resigned: Cy", "", "f:3: Cy is out, but holds Peru"},
		{"out: [Cy", "", "f:3: the brackets do not match"},
		{"to-place: 3", "", "f:3: to-place goes with the phase place or trade"},
		{"turn: Ann occupy", "", `f:3: the phase occupy needs a line like "battle: `},
		{"turn: Ann occupy\nbattle: Alaska -> Alberta with 3 dice", "", `f:10: Alberta: it is waiting for the move-in, so it must be "Ann 0"`},
		{"turn: Ann defend\nbattle: Alaska -> Peru with 3 dice", "", "f:4: the position does not fit phase defend"},
		{"turn: Ann setup", "", "f:3: the phase setup needs a section [reserves]"},
		{"result: won by Ann", "", `f:3: the position does not fit the result "won by Ann"`},
		{"", "Siam: unseen", `f:11: Siam: unseen needs the header lines "fog: on" and "seen-by: Ann"`},
		{"fog: on\nseen-by: Ann", "Kamchatka: unseen", "f:6: Kamchatka cannot be unseen: it borders Alaska"},
		{"seen-by: Ann, Bob", "", "f:3: a file holds the view of one player or team"},
		{"sealed: Ann", "", "f:3: sealed is only for a simultaneous round"},
	} {
		if _, err := Parse(turnWith(c.header, c.sections)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v, want %s", c.header+c.sections, err, c.want)
		}
	}
}

func TestAFileMeansWhatItSays(t *testing.T) {
	v := must(game.New(mustParse(t, turnWith("turn: Ann start", "[hands]\nAnn: infantry, cavalry, artillery")).Config(game.Key{}))).View(0)
	for _, card := range v.Hand() {
		if v.CardBonus(card) != 0 {
			t.Errorf("card %d, given by its symbol, earns armies", card)
		}
	}
	v = must(game.New(mustParse(t, turnWith("turn: Ann place\nto-place: 2", "")).Config(game.Key{}))).View(0)
	if v.ToPlace() != 2 || v.MayTrade() {
		t.Errorf("%d to place, may trade: %v", v.ToPlace(), v.MayTrade())
	}
	for content, want := range map[string]string{
		strings.Replace(turnSample, "*: Bob 2", "Siam: Bob 2", 1):           "f:5: Western United States, Central America, Greenland and 34 more are left out",
		strings.Replace(turnSample, "*: Bob 2", "*: empty\nSiam: Bob 2", 1): "[]",
		strings.Replace(turnSample, "# more", "goal: missions", 1):          "f:3: Ann, Bob and Cy are dealt a mission at random",
		strings.Replace(turnSample, "# more", "max-rounds: 5\nround: 6", 1): `f:4: round 6 is past the limit "max-rounds: 5", so the game ends with this round`,
		strings.Replace(turnSample, "# more", "round: 6\nlast-round: 5", 1): `f:3: round 6 is past the limit "last-round: 5"`,
		strings.Replace(turnSample, "# more", "max-rounds: 5\nround: 5", 1): "[]",
	} {
		if got := fmt.Sprint(mustParse(t, input("f", content)).Warnings); !strings.Contains(got, want) || (want == "[]") != (got == "[]") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnUnseenCapitalIsItsOwnersWhileOthersAreNamed(t *testing.T) {
	file := mustParse(t, input("f", "goal: capitals\nfog: on\nplayers: Ann, Bob, Cy, Di\nseen-by: Di\nturn: Di capital\n"+
		"[position]\n*: unseen\nArgentina: Di 3\nPeru: Ann 1\nBrazil: Bob 1\n[capitals]\nAnn: Siam\nBob: Japan\nCy: Ural"))
	for seed := range 20 {
		if _, err := game.New(file.Config(game.KeyOf(fmt.Sprint(seed)))); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFileHasTheEarliestVersionThatHoldsIt(t *testing.T) {
	for want, in := range map[string][]Input{
		"version: 1\n": {input("f", sample), turnWith("turn: Ann start", "[hands]\nAnn: Peru, wild\nBob: 2"), input("f", string(must(os.ReadFile("testdata/v1-turns.txt"))))},
		"version: 2\n": {turnWith("fog: on", ""), turnWith("cards: rising", ""), turnWith("discards: Peru", ""), turnWith("turn: Ann place\nto-place: 2", "")},
	} {
		for _, in := range in {
			var written bytes.Buffer
			file := mustParse(t, in)
			if file.WriteGame(&written, must(game.New(file.Config(game.Key{})))); !strings.HasPrefix(written.String(), want) {
				t.Errorf("want %sin\n%s", want, &written)
			}
		}
	}
}

func TestAnyNamesAreMadeToFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"Ann", "neutral", "Player 2", "a->b", strings.Repeat("long ", 20)}))
		fitted := FitPlayers(rapid.SliceOfN(name, 2, 8).Draw(t, "names"))
		if tidy, err := Players(fitted); err != nil || !slices.Equal(tidy, fitted) {
			t.Fatalf("%q: %v", fitted, err)
		}
	})
}
