package expert_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// untruths returns what a sentence should say of some actions, and does not.
func untruths(t *testing.T, v *game.View, actions []game.Action, why string) (missing []string) {
	var facts []string
	for _, a := range actions {
		switch a.Kind() {
		case game.KindBlitz:
			battle, err := odds.BattleAgainst(v.Spare(a.From()), v.Armies(a.To()), a.Amount(), v.DefenceDice(a.To()))
			check(t, err)
			facts = append(facts, "("+text.PercentRounded(battle.Win, 0)+" to win the battle)")
			if a.Amount() > 0 || strings.Contains(why, "stopping") {
				facts = append(facts, fmt.Sprintf("down to %d attacker", a.Amount()))
			}
		case game.KindTrade:
			for _, card := range a.Cards() {
				facts = append(facts, v.Map().Face(card).Symbol.String())
			}
		case game.KindPlace:
			facts = append(facts, " on "+v.Map().Label(a.To()))
		}
	}
	for _, fact := range facts {
		if !strings.Contains(why, fact) {
			missing = append(missing, fact)
		}
	}
	return missing
}

func TestAdviceSaysWhatItPlaysAndPlacesEverythingAtOnce(t *testing.T) {
	followAdvice(t, game.Rules{MaxRounds: 9})
	followAdvice(t, game.Rules{MaxRounds: 9, DefenceDice: game.DefenceThree})
}

func followAdvice(t *testing.T, rules game.Rules) {
	g, err := game.New(game.Config{Players: 3, Rules: rules})
	check(t, err)
	var trades, stops, spreads int
	for g.Next() != game.Nobody {
		v := g.View(g.Next())
		actions, why := expert.Advise(v, names)
		if missing := untruths(t, v, actions, why); missing != nil {
			t.Errorf("%q does not say %q", why, missing)
		}
		first := actions[0]
		switch {
		case first.Kind() == game.KindTrade:
			trades++
		case first.Kind() == game.KindBlitz && first.Amount() > 0:
			stops++
		case len(actions) > 1:
			spreads++
			if one, why := expert.Hint(v, names); len(one) != 1 || one[0] != first || untruths(t, v, one, why) != nil {
				t.Errorf("Hint gives %v, %q, and Advise begins with %v", one, why, first)
			}
		}
		for _, a := range actions {
			check(t, g.Apply(v.Seat(), a))
		}
		if first.Kind() == game.KindPlace && v.ToPlace() > 0 {
			t.Errorf("%q leaves %d armies to place", why, v.ToPlace())
		}
	}
	if trades == 0 || stops == 0 || spreads == 0 {
		t.Errorf("the game had %d trades, %d blitzes with a stop and %d spread placements", trades, stops, spreads)
	}
}
