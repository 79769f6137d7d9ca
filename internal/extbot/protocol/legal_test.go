package protocol

import (
	"cmp"
	"maps"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// ruleSets between them have every value of every option.
var ruleSets = []string{
	"players=3",
	"players=2 setup=deal cards=fixed fortify=connected",
	"players=4 setup=claim combat=schmittberger cards=none",
	"players=2 combat=rognlie neutral=off",
	"players=4 mode=simultaneous",
	"players=3 mode=simultaneous combat=schmittberger losses=smallest",
	"players=2 mode=simultaneous combat=rognlie build-every=3",
}

func configOf(t testing.TB, ruleSet string, m *board.Map, rounds int) game.Config {
	t.Helper()
	config := game.Config{Map: m, Key: game.KeyOf(ruleSet), Rules: game.Rules{MaxRounds: rounds}}
	for setting := range strings.FieldsSeq(ruleSet) {
		if name, value, _ := strings.Cut(setting, "="); name == "players" {
			config.Players = int(value[0] - '0')
		} else if err := config.Rules.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	return config
}

func smallMap(t testing.TB) *board.Map {
	t.Helper()
	m, err := board.Random(12, 1)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// eachDecision shows every decision of a random game under each rule set.
func eachDecision(t testing.TB, rounds int, visit func(v *game.View)) {
	t.Helper()
	m := smallMap(t)
	for _, ruleSet := range ruleSets {
		g, err := game.New(configOf(t, ruleSet, m, rounds))
		for random := bot.Random(); err == nil && g.Next() != game.Nobody; {
			v := g.View(g.Next())
			visit(v)
			action, _ := random.Decide(v)
			if action.Kind() != game.KindTrade || v.Phase() == game.PhaseTrade { // so that hands fill up
				err = g.Apply(v.Seat(), action)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// expand returns every action that the choices stand for.
func expand(t *testing.T, choices []Choice) map[game.Action]bool {
	actions := map[game.Action]bool{}
	for _, c := range choices {
		span := cmp.Or(c.Armies, c.Dice, *cmp.Or(c.StopAt, &Range{}))
		for i := range max(len(c.To), 1) {
			for amount := span.Min; amount <= span.Max; amount++ {
				w := wire.Action{Type: c.Type, From: c.From, AllIn: c.AllIn, For: c.For, Cards: c.Cards}
				if c.To != nil {
					w.To = &c.To[i]
				}
				switch {
				case c.Armies != Range{}:
					w.Armies = &amount
				case c.Dice != Range{}:
					w.Dice = &amount
				case c.StopAt != nil:
					w.StopAt = &amount
				}
				action, err := w.Action()
				if err != nil {
					t.Fatalf("%+v: %v", c, err)
				}
				actions[action] = true
			}
		}
	}
	return actions
}

// allowed finds by trial all that the rules allow, less what Legal says it leaves out.
func allowed(v *game.View) map[game.Action]bool {
	actions := map[game.Action]bool{}
	try := func(a game.Action) bool {
		shortCut := v.Phase() == game.PhaseAttack && (a.Kind() == game.KindFortify || a.Kind() == game.KindEndTurn)
		if shortCut || v.Check(a) != nil {
			return false
		}
		actions[a] = true
		return true
	}
	amounts := func(action func(n int) game.Action) {
		for n := 0; try(action(n)) || n < 3; {
			n++
		}
	}
	for _, a := range []game.Action{game.EndAttack(), game.EndTurn(), game.Seal()} {
		try(a)
	}
	amounts(game.Defend)
	amounts(game.Occupy)
	for set := range v.Sets() {
		try(game.Trade(set))
	}
	for to := range board.Territory(v.Map().Size()) {
		try(game.Claim(to))
		amounts(func(n int) game.Action { return game.Place(to, n) })
		for from := range v.Own() {
			try(game.AllIn(from, to))
			for _, move := range []func(from, to board.Territory, n int) game.Action{game.Attack, game.Blitz, game.Assault, game.Fortify, game.Send} {
				amounts(func(n int) game.Action { return move(from, to, n) })
			}
			for ally := game.Seat(0); v.Phase() == game.PhaseOrders && int(ally) < v.Players(); ally++ {
				amounts(func(n int) game.Action { return game.Support(from, to, n, ally) })
			}
		}
	}
	return actions
}

func TestTheChoicesAreExactlyWhatTheRulesAllow(t *testing.T) {
	phases, decisions := map[game.Phase]int{}, 0
	eachDecision(t, 40, func(v *game.View) {
		if decisions++; phases[v.Phase()] >= 10 && decisions%7 != 0 {
			return
		}
		phases[v.Phase()]++
		if got, want := expand(t, Legal(v)), allowed(v); !maps.Equal(got, want) {
			t.Fatalf("phase %s: %d actions are listed and %d allowed: %s", v.Phase(), len(got), len(want), encode(Legal(v)))
		}
	})
	for phase := game.PhaseClaim; phase < game.PhaseOver; phase++ {
		if phases[phase] == 0 {
			t.Errorf("phase %s never came up", phase)
		}
	}
}
