package search

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

const (
	cunning    = 0.85 // how often a lone rival is taken to pick the orders that are worst for the player
	theirShare = 0.45 // of the changes, that are made to the others' orders
)

// Scenario is a guess at every other seat's orders.
type Scenario [game.MaxPlayers]orders

// rehearsal plans one simultaneous round. The player's plans and the others'
// orders take turns to improve on each other, so each side's guess of the other
// is that it plays as well as itself.
type rehearsal struct {
	*Player
	mixture
	draft    orders
	playouts int // the rounds that the effort pays for, which cost more with more players
	writers  [game.MaxPlayers]*orderWriter
	settled  bool        // the weights are final
	thinkers []game.Seat // the others whose orders are not known from their habits or drafts
}

// planRound returns orders to add to the seat's draft, drawn from the best mixture that it finds.
func (p *Player) planRound(v *game.View) orders {
	r := p.newRehearsal(v)
	if !p.rehearsable {
		return r.plans[0]
	}
	r.mix(v)
	// Polishing only the plan that is drawn costs a fraction of polishing them all.
	drawn := r.planWeights.draw(len(r.plans), &p.random)
	r.plans, r.outcomes[0], r.planWeights = r.plans[drawn:drawn+1], r.outcomes[drawn], weights{1}
	r.settled, r.thinkers = true, nil
	r.improve(r.playouts)
	return r.plans[0]
}

// mix finds the mixtures of plans and of scenarios.
func (r *rehearsal) mix(v *game.View) {
	r.imagine(v, r.size())
	r.begin()
	r.improve(r.playouts * 2 / 3)
}

// Answer returns the best orders that it finds, in so many rounds played out,
// against rivals who pick one of some scenarios blindly.
func (p *Player) Answer(v *game.View, scenarios []Scenario, playouts int) []game.Action {
	p.look(v)
	r := p.newRehearsal(v)
	if p.rehearsable {
		r.scenarios, r.naivety = scenarios, 1
		r.begin()
		r.improve(playouts)
	}
	return r.plans[slices.Index(r.planWeights[:], slices.Max(r.planWeights[:]))]
}

func (p *Player) newRehearsal(v *game.View) *rehearsal {
	r := &rehearsal{Player: p, draft: v.Orders(), playouts: 6 * p.effort / v.Players()}
	own := p.newOrderWriter(v, &p.root)
	r.seat, r.writers[v.Seat()] = v.Seat(), own
	for range r.size() {
		r.plans = append(r.plans, own.write(own.anyTemper()))
	}
	return r
}

// size is the number of plans, and of scenarios, that the effort can keep up.
func (r *rehearsal) size() int {
	return min(2+int(eval.Sqrt(float32(r.playouts/40))), mostPlans)
}

// imagine draws the first scenarios. A rival whom a habit has foretold well keeps to it in most of them.
func (r *rehearsal) imagine(v *game.View, count int) {
	r.scenarios, r.naivety = make([]Scenario, count), 1
	others := 0
	for seat := range otherSeats(v) {
		writer, fit := r.newOrderWriter(r.blank.View(seat), &r.root), r.fit[seat][:]
		likeliest := habit(slices.Index(fit, slices.Max(fit)))
		known := v.Allied(seat, r.seat) && !v.MustAct(seat)
		predictable := likeliest != varied && fit[likeliest] > 0.85
		if known {
			r.writers[r.seat].noteTeammate(v.OrdersOf(seat))
		}
		for i := range r.scenarios {
			h := oneOf(&r.random, varied, varied, varied, rash, wary)
			if predictable && i%5 != 4 {
				h = likeliest
			}
			switch {
			case known:
				r.scenarios[i][seat] = v.OrdersOf(seat)
			case h == varied:
				r.scenarios[i][seat] = writer.write(writer.anyTemper())
			default:
				r.scenarios[i][seat] = r.guesses[h][seat]
			}
		}
		if r.writers[seat], others = writer, others+1; !known && !predictable && r.effort >= 100 {
			r.thinkers = append(r.thinkers, seat)
		}
	}
	// Several rivals do not plot together against one player.
	if len(r.thinkers) > 0 {
		r.naivety = 1 - cunning/float32(others)
	}
}

func (r *rehearsal) begin() {
	for i, plan := range r.plans {
		for j := range r.scenarios {
			r.outcomes[i][j] = r.playOut(plan, &r.scenarios[j])
		}
	}
	r.solve()
}

// improve tries changes to the plans and the scenarios, until so many rounds have been played out.
func (r *rehearsal) improve(budget int) {
	for tries := 0; r.examined < budget && tries < budget; tries++ {
		if len(r.thinkers) > 0 && r.random.unit() < theirShare {
			r.improveScenario(oneOf(&r.random, r.thinkers...))
		} else {
			r.improvePlan()
		}
	}
}

// candidate returns new orders for a seat: mostly a change to those it has, and early on often a fresh start.
func (r *rehearsal) candidate(seat game.Seat, from orders) orders {
	w := r.writers[seat]
	if r.random.unit() < 0.25 && r.examined < r.playouts/3 {
		return w.write(w.anyTemper())
	}
	return w.vary(from)
}

func (r *rehearsal) improvePlan() {
	plans, scenarios := len(r.plans), len(r.scenarios)
	parent := r.planWeights.draw(plans, &r.random)
	plan := r.candidate(r.seat, r.plans[parent])
	if slices.Equal(plan, r.plans[parent]) {
		return
	}
	var outcomes [mostPlans]worths
	better, always := r.compare(&r.scenarioWeights, scenarios, func(j int) float32 {
		outcomes[j] = r.playOut(plan, &r.scenarios[j])
		return outcomes[j][r.seat] - r.outcomes[parent][j][r.seat]
	})
	if better {
		i := r.successor(&r.planWeights, plans, parent, always)
		if r.plans[i], r.outcomes[i] = plan, outcomes; !r.settled {
			r.solve()
		}
	}
}

func (r *rehearsal) improveScenario(seat game.Seat) {
	plans, scenarios := len(r.plans), len(r.scenarios)
	parent := r.scenarioWeights.draw(scenarios, &r.random)
	scenario := r.scenarios[parent]
	if scenario[seat] = r.candidate(seat, scenario[seat]); slices.Equal(scenario[seat], r.scenarios[parent][seat]) {
		return
	}
	var outcomes [mostPlans]worths
	expected := blend(r.planWeights, plans, 0.1)
	better, always := r.compare(&expected, plans, func(i int) float32 {
		outcomes[i] = r.playOut(r.plans[i], &scenario)
		return outcomes[i][seat] - r.outcomes[i][parent][seat]
	})
	if better {
		j := r.successor(&r.scenarioWeights, scenarios, parent, always)
		r.scenarios[j] = scenario
		for i := range plans {
			r.outcomes[i][j] = outcomes[i]
		}
		r.solve()
	}
}

// compare reports whether a change gains on average against n weighted choices of
// the other side's, and whether it never loses. It gives up on one that starts badly.
func (r *rehearsal) compare(w *weights, n int, gain func(choice int) float32) (better, always bool) {
	var room [mostPlans]int
	var lead, seen float32
	always = true
	for _, choice := range w.heaviestFirst(n, &room) {
		g := gain(choice)
		lead, seen, always = lead+mul(w[choice], g), seen+w[choice], always && g > -0.002
		if lead <= 0 && seen > 0.45 {
			return false, false
		}
	}
	return lead > 0, always
}

// successor returns which of n choices an improvement replaces: its parent if that
// is of no more use, or now and then by chance, and else the one with the least weight.
func (r *rehearsal) successor(w *weights, n, parent int, outdone bool) int {
	if outdone || r.random.unit() < 0.3 {
		return parent
	}
	return slices.Index(w[:n], slices.Min(w[:n]))
}

// playOut returns the worth of what a round leaves.
func (r *rehearsal) playOut(plan orders, others *Scenario) (w worths) {
	r.examined++
	r.resolve(r.seat, r.draft, plan, others)
	r.outcome.Load(r.stage.View(r.seat))
	r.Survey(&r.outcome)
	w[r.seat] = r.worthOf(r.Verdict(r.side))
	for _, seat := range r.thinkers {
		w[seat] = r.worthOf(r.Verdict(eval.Side(seat)))
	}
	return w
}
