// Package expert is the strongest built-in strategy, the levels below it, and a coach.
//
// It plays any map under any rules, from its seat's view alone. Its effort is
// counted in positions and never in time, so the same seed gives the same game
// on every machine.
package expert

import (
	"context"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/table/seating"
)

// DefaultEffort is the usual effort: a few milliseconds a turn on the classic board.
const DefaultEffort = search.DefaultEffort

// New returns an expert that examines about so many positions in a turn. An
// effort outside 1 to 1,000,000 counts as the nearer of those. The strategy is
// a [bot.Starter], and plays one seat at a time.
func New(effort int) bot.Strategy { return search.New(search.Expert(effort), eval.Tuned()) }

// Easy returns the level for a newcomer. Like the other levels it has a
// person's failings, and may play differently in another release.
func Easy() bot.Strategy { return search.New(search.Easy, eval.Tuned()) }

// Medium returns the level between [Easy] and [Hard].
func Medium() bot.Strategy { return search.New(search.Medium, eval.Tuned()) }

// Hard returns the level just below the expert.
func Hard() bot.Strategy { return search.New(search.Hard, eval.Tuned()) }

// Hint returns what an expert would do next in the view's seat, and one sentence
// of why, which calls the seats by the given names.
//
// In a game of turns that is one action. In a simultaneous round it is a whole
// set of orders, deployments first and without the seal, to replace the seat's
// draft; it is empty if the seat should hold. A seat that need not act gets no
// actions. The same view always gets the same hint.
func Hint(v *game.View, names []string) (actions []game.Action, why string) {
	return search.Step(v, names)
}

// Advise is [Hint] as people get it: where Hint gives one placement of a turn,
// Advise gives them all, to be applied in order.
func Advise(v *game.View, names []string) (actions []game.Action, why string) {
	return search.Hint(v, names, seating.History{})
}

// Plan is the rest of a turn, or a whole set of orders without the seal.
type Plan struct {
	// Actions are those of a turn in which every attack wins with the usual losses, so
	// ask again once dice have been thrown. They stop early where the next depends
	// on cards or land that the seat cannot see.
	Actions []game.Action
	Chance  float64 // of winning the game, however the dice fall
	Reason  string  // one sentence
}

// Analyse returns each seat's chance of winning, if all players are equally good,
// and up to three plans for the view's seat, the best first. Teammates each have
// their team's chance. A seat that need not act gets no plans. Like [Hint] it uses
// only the view, and the same view always gets the same answer.
func Analyse(v *game.View, names []string) (chances []float64, plans []Plan) {
	analysis, _ := coach.Analyse(context.Background(), v, names) // it fails only if cancelled
	for _, plan := range analysis.Plans {
		plans = append(plans, Plan{plan.Actions, plan.Chance, plan.Reason})
	}
	return analysis.BySeat, plans
}
