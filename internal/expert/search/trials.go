package search

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/game"
)

// An analyst judges orders against guesses at the rivals', never against what they
// really ordered. It picks plans by one half of its guesses, and measures them by the other.
const (
	guessedScenarios = 96
	proposals        = 3 // rehearsals, each of which gives a plan
)

// guess draws the round's scenarios: half from rehearsals in which the rivals
// play as well as the expert, and half by rules of thumb.
func (a *Analyst) guess() {
	if a.scenarios != nil || !a.rehearsable {
		return
	}
	for range 2 {
		a.examined = 0
		r := a.newRehearsal(a.view)
		r.mix(a.view)
		for range guessedScenarios / 4 {
			a.scenarios = append(a.scenarios, r.scenarios[r.scenarioWeights.draw(len(r.scenarios), &a.random)])
		}
		r.imagine(a.view, guessedScenarios/4)
		a.scenarios = append(a.scenarios, r.scenarios...)
	}
}

func (a *Analyst) auditions() []Scenario { a.guess(); return a.scenarios[:len(a.scenarios)/2] }
func (a *Analyst) trials() []Scenario    { a.guess(); return a.scenarios[len(a.scenarios)/2:] }

// rehearsed returns the mean outlook of some orders, and how often all of their attacks win.
func (a *Analyst) rehearsed(o orders, scenarios []Scenario) (mean Outlook, success float32) {
	if len(scenarios) == 0 {
		return a.bestOf(&a.root, nil), 1
	}
	share, failures := 1/float32(len(scenarios)), 0
	for i := range scenarios {
		a.resolve(a.view.Seat(), nil, o, &scenarios[i])
		a.outcome.Load(a.stage.View(a.view.Seat()))
		mean.Add(share, Outlook{a.chances(&a.outcome), a.worthOf(a.Weigh(&a.outcome, a.side))})
		if slices.ContainsFunc(o, func(order game.Action) bool {
			return order.Kind() == game.KindSend && a.view.Hostile(order.To()) && !a.Allied(a.outcome.Owner[order.To()], a.side)
		}) {
			failures++
		}
	}
	return mean, float32(len(scenarios)-failures) / float32(len(scenarios))
}

// Orders returns the outlook of a set of orders. The round must be as [Analyst.Begin] saw it, with an empty draft.
func (a *Analyst) Orders(o []game.Action) Outlook {
	mean, _ := a.rehearsed(o, a.trials())
	return mean
}

// holding returns the orders that deploy all on the strongest border, and move nothing.
func (a *Analyst) holding() orders {
	if a.view.ToPlace() == 0 {
		return nil
	}
	return orders{game.Place(a.strongestBorder(&a.root.State), a.view.ToPlace())}
}

func (a *Analyst) orderPlans(most int) (plans []Plan) {
	type proposal struct {
		orders
		merit float32
	}
	var found []proposal
	for i := range proposals + 1 {
		a.examined = 0
		o := a.holding()
		if i < proposals {
			o = a.planRound(a.view)
		}
		o = a.staged(o).View(a.view.Seat()).Orders() // without those that conflict
		mean, _ := a.rehearsed(o, a.auditions())
		found = append(found, proposal{o, a.merit(mean)})
	}
	slices.SortStableFunc(found, func(x, y proposal) int { return cmp.Compare(y.merit, x.merit) })
	for _, p := range found {
		plan := Plan{Actions: p.orders, Reason: a.explainOrders(a.view, p.orders)}
		plan.Targets, a.plan = a.conquests(), nil
		plan.Outlook, plan.Success = a.rehearsed(p.orders, a.trials())
		if len(plans) < most && !slices.ContainsFunc(plans, func(k Plan) bool { return slices.Equal(k.Actions, plan.Actions) }) {
			plans = append(plans, plan)
		}
	}
	slices.SortStableFunc(plans, func(x, y Plan) int { return cmp.Compare(y.Chances[a.side], x.Chances[a.side]) })
	return plans
}
