package ruleset_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
)

func TestTheSamplesTryEveryValueOfEveryOption(t *testing.T) {
	for _, o := range game.Options() {
		var tried []string
		for _, s := range ruleset.Samples() {
			rules, err := s.Rules.Complete(s.Players)
			if err != nil {
				t.Fatalf("%s: %v", s, err)
			}
			if rules.Applies(o.Name, s.Players) {
				tried = append(tried, cmp.Or(rules.Get(o.Name), o.Default))
			}
		}
		slices.Sort(tried)
		if tried = slices.Compact(tried); len(tried) < max(len(o.Values), 2) {
			t.Errorf("%s is tried only as %v", o.Name, tried)
		}
	}
}

func TestEveryOptionIsDescribed(t *testing.T) {
	for _, o := range game.Options() {
		if o.Label == "" || o.Help == "" || slices.Contains(o.Meanings, "") || new(game.Rules).Set(o.Name, o.Default) != nil {
			t.Errorf("something is missing in %+v", o)
		}
	}
}

func TestAFormDropsWhatNoLongerFits(t *testing.T) {
	wanted := game.Rules{Mode: game.Simultaneous, Combat: combat.Rolled, Cards: game.CardsFixed, Neutral: game.NeutralOn, BuildEvery: 3}
	fields, rules := ruleset.Form(wanted, 3)
	if want := (game.Rules{Mode: game.Simultaneous, BuildEvery: 3}); rules != want {
		t.Errorf("got %+v", rules)
	}
	for _, f := range fields {
		switch f.Name {
		case "combat":
			if !f.Applies || f.Value != "coalition" || !slices.Equal(f.Allowed, []string{"schmittberger", "rognlie", "coalition"}) {
				t.Errorf("got %+v", f)
			}
		case "losses", "setup", "cards", "fortify", "neutral":
			if f.Applies {
				t.Errorf("%s applies", f.Name)
			}
		}
	}
}

func TestDeparturesLeaveOutWhatTheModeImplies(t *testing.T) {
	rules, _ := game.Rules{Mode: game.Simultaneous, BuildEvery: 3}.Complete(2)
	if got := ruleset.Departures(rules, 2); !slices.Equal(got, []string{"mode simultaneous", "build-every 3"}) {
		t.Errorf("got %q", got)
	}
}
