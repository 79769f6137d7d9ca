package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

func TestEveryPlayerStartsWithExactlyTheStartingArmies(t *testing.T) {
	larger, err := board.Random(100, 1)
	if err != nil {
		t.Fatal(err)
	}
	for m, armies := range map[*board.Map][]int{board.Classic(): {40, 35, 30, 25, 20, 20, 20}, larger: {96, 84, 72, 60, 48, 48, 48}} {
		for i, want := range armies {
			for setup := game.SetupQuick; setup <= game.SetupClaim; setup++ {
				players := i + 2
				g, random := mustStart(t, game.Config{Map: m, Players: players, Rules: game.Rules{Setup: setup}}), bot.Random()
				v := g.View(game.Nobody)
				for v.Phase() <= game.PhaseSetup {
					action, _ := random.Decide(g.View(g.Next()))
					if err := g.Apply(g.Next(), action); err != nil {
						t.Fatal(err)
					}
				}
				dealt := m.Size()
				if players == 2 {
					if dealt -= m.Size() / 3; v.Territories(game.Neutral) != m.Size()/3 || v.TotalArmies(game.Neutral) != want {
						t.Errorf("the neutral side has %d armies on %d territories", v.TotalArmies(game.Neutral), v.Territories(game.Neutral))
					}
				}
				for s := range game.Seat(players) {
					if v.TotalArmies(s) != want || v.Territories(s) != (dealt+players-1-int(s))/players || g.Next() != 0 {
						t.Errorf("%s, %d players, setup %d: seat %d has %d armies on %d territories", m.Name(), players, setup, s, v.TotalArmies(s), v.Territories(s))
					}
				}
			}
		}
	}
}

func TestImpossibleGamesAreRefusedWithTheValidChoices(t *testing.T) {
	tiny, _ := board.Random(2, 1)
	for _, c := range []struct {
		players       int
		options, want string
		m             *board.Map
	}{
		{1, "", "2 to 8 players, not 1", nil},
		{9, "", "2 to 8 players, not 9", nil},
		{2, "", "too few for 3 sides", tiny},
		{3, "neutral=on", "two players only", nil},
		{3, "combat=coalition", "takes dice, schmittberger or rognlie", nil},
		{3, "mode=simultaneous combat=dice", "takes coalition, rognlie or schmittberger", nil},
		{3, "mode=simultaneous setup=claim", "which takes quick", nil},
		{3, "mode=simultaneous cards=fixed", "which takes none", nil},
		{3, "mode=simultaneous fortify=connected", "needs mode turns", nil},
		{3, "build-every=3", "needs mode simultaneous", nil},
		{3, "max-rounds=0", "from 1 to", nil},
		{3, "cards=fxed", `did you mean "fixed"`, nil},
		{3, "card=fixed", `did you mean "cards"`, nil},
	} {
		var rules game.Rules
		var err error
		for _, option := range strings.Fields(c.options) {
			name, value, _ := strings.Cut(option, "=")
			err = rules.Set(name, value)
		}
		if err == nil {
			_, err = game.New(game.Config{Map: c.m, Players: c.players, Rules: rules})
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%d players, %s: got %v, want %q", c.players, c.options, err, c.want)
		}
	}
}

func TestUnsoundPositionsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*game.Position){
		"for each of 42":       func(p *game.Position) { p.Owners = p.Owners[1:] },
		"seat 5, which":        func(p *game.Position) { p.Owners[0] = 5 },
		"Alaska has 0 armies":  func(p *game.Position) { p.Armies[0] = 0 },
		"should have no":       func(p *game.Position) { p.Owners[0] = game.Nobody },
		"is in two places":     func(p *game.Position) { p.Seats[0].Cards, p.Discards = []board.Card{3}, []board.Card{3} },
		"more cards than":      func(p *game.Position) { p.Seats[1].HiddenCards = 45 },
		"belongs to no player": func(p *game.Position) { p.Turn = 3 },
		"turn belongs to no":   func(p *game.Position) { p.Phase, p.Turn = game.PhaseOver, 100 },
		"or a reserve": func(p *game.Position) {
			p.Phase, p.Owners, p.Seats[2].Reserve = game.PhaseSetup, make([]game.Seat, 42), 1
		},
		"the game is decided": func(p *game.Position) {
			p.Phase, p.Owners, p.Battle.To, p.Armies[0] = game.PhaseOccupy, make([]game.Seat, 42), 0, 0
		},
		"no phase orders":  func(p *game.Position) { p.Phase = game.PhaseOrders },
		"fit phase place":  func(p *game.Position) { p.ToPlace = 0 },
		"fit phase defend": func(p *game.Position) { p.Phase, p.ToPlace, p.MayTrade = game.PhaseDefend, 0, false },
		"fit phase trade":  func(p *game.Position) { p.Phase = game.PhaseTrade },
	} {
		g := mustStart(t, game.Config{Players: 3})
		start, before := g.Position(), g.Hash()
		spoil(start)
		if err := g.Reset(game.Config{Players: 3, Start: start}); !strings.Contains(fmt.Sprint(err), want) || g.Hash() != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}
