package coach

import (
	"context"
	"fmt"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

const mostPlans = 3

// Analyse gives each player's chance and the best few plans, from a seat's view
// alone. A seat that need not act gets no plans. The same view always gets the same analysis.
func Analyse(ctx context.Context, v *game.View, names []string) (*Analysis, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	n := narrator(v, names)
	var own []*game.View
	if v.Seat() != game.Nobody {
		own = append(own, v)
	}
	chances := NewOddsmaker(v, Weights()).chances(v, own...)
	analysis := &Analysis{Seat: v.Seat(), Chances: map[string]float64{}, Plans: []Plan{}}
	switch {
	case !v.MustAct(v.Seat()):
	case v.SettingUp() || v.Phase() == game.PhaseDefend:
		actions, why := search.Step(v, n.Names)
		step, _, _ := strings.Cut(strings.TrimSuffix(why, "."), ":")
		if actions[0].Kind() == game.KindPlace {
			step = "Place an army on " + v.Map().Label(actions[0].To())
		}
		analysis.Plans = append(analysis.Plans, Plan{actions, []string{step}, rounded(chances[v.Seat()]), 1, why})
	default:
		analyst := search.NewAnalyst(Weights())
		analyst.Begin(withoutDraft(v), n.Names, search.Memory{})
		plans := analyst.Plans(mostPlans)
		for _, plan := range plans {
			analysis.Plans = append(analysis.Plans, published(plan, v, n))
		}
		if v.Phase() != game.PhaseOrders {
			chances = plans[0].Chances
		}
	}
	analysis.BySeat = bySeat(chances, v.Players())
	for seat, chance := range analysis.BySeat {
		analysis.Chances[n.Names[seat]] = chance
	}
	return analysis, ctx.Err()
}

// Intention returns the actions, steps and reason of the turn or orders that the expert
// or a level has in mind, having just decided on a first action. For other strategies it is zero.
func Intention(strategy bot.Strategy, v *game.View, names []string, first game.Action) Plan {
	player, plans := strategy.(*search.Player)
	if !plans || v.SettingUp() || v.Phase() == game.PhaseDefend {
		return Plan{}
	}
	n, analyst := narrator(v, names), search.NewAnalyst(Weights())
	analyst.Begin(v, n.Names, search.Memory{})
	return published(analyst.Intention(player, first), v, n)
}

// narrator gives every seat a name of its own.
func narrator(v *game.View, names []string) narrate.Narrator {
	n, taken := narrate.Narrator{Map: v.Map(), Rules: v.Rules()}, map[string]bool{}
	for seat := range v.Players() {
		name := fmt.Sprintf("player %d", seat+1)
		if seat < len(names) && names[seat] != "" {
			name = names[seat]
		}
		for taken[name] {
			name += fmt.Sprintf(" (%d)", seat+1)
		}
		n.Names, taken[name] = append(n.Names, name), true
	}
	return n
}

// withoutDraft returns the view of a seat that must act, as it would be with no orders drafted.
func withoutDraft(v *game.View) *game.View {
	if v.Phase() != game.PhaseOrders {
		return v
	}
	g := new(game.Game)
	g.Sample(v, game.Key{})
	_ = g.Apply(v.Seat(), game.ClearOrders()) // a seat that has not sealed always may
	return g.View(v.Seat())
}

func published(plan search.Plan, v *game.View, n narrate.Narrator) Plan {
	steps := describe(plan.Actions, v, n)
	if plan.Open {
		steps = append(steps, "Then plan again, with what you have learned")
	}
	return Plan{plan.Actions, steps, rounded(min(plan.Chances[v.Seat()], 1)), rounded(plan.Success), plan.Reason}
}

// set names cards by their symbols, and by their territories only where those earn armies.
func set(cards [3]board.Card, v *game.View, n narrate.Narrator) string {
	var names []string
	for _, card := range cards {
		if v.CardBonus(card) > 0 {
			names = append(names, n.Card(card))
		} else {
			names = append(names, v.Map().Face(card).Symbol.String())
		}
	}
	return text.List(names, "and")
}

// describe puts a plan's actions into words. An attack and the move in make one step.
func describe(actions []game.Action, v *game.View, n narrate.Narrator) (steps []string) {
	label := v.Map().Label
	for i, a := range actions {
		var step string
		switch armies := text.Armies(a.Amount()); a.Kind() {
		case game.KindTrade:
			step = "Trade " + set(a.Cards(), v, n)
		case game.KindPlace:
			step = fmt.Sprintf("Place %s on %s", armies, label(a.To()))
		case game.KindBlitz:
			if step = fmt.Sprintf("Attack %s from %s", label(a.To()), label(a.From())); a.Amount() > 0 {
				step += ", stopping if you are down to " + text.Count(a.Amount(), "attacker", "attackers")
			}
		case game.KindAssault:
			step = fmt.Sprintf("Attack %s from %s with %s", label(a.To()), label(a.From()), armies)
		case game.KindOccupy:
			if i > 0 {
				steps[len(steps)-1] += "; move in " + text.Number(a.Amount())
				continue
			}
			step = fmt.Sprintf("Move %s into %s", armies, label(v.Battle().To))
		case game.KindFortify:
			step = fmt.Sprintf("Fortify %s with %s from %s", label(a.To()), armies, label(a.From()))
		case game.KindSend:
			step = fmt.Sprintf("Send %s from %s to %s", armies, label(a.From()), label(a.To()))
		case game.KindSupport:
			step = fmt.Sprintf("Send %s from %s to %s, for %s", armies, label(a.From()), label(a.To()), n.Name(a.Ally()))
		default:
			step = "End the turn"
		}
		steps = append(steps, step)
	}
	if steps == nil {
		return []string{"Give no orders"}
	}
	return steps
}
