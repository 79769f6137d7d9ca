package search

import (
	"slices"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

const (
	// sparringEffort is the least that pays for a [sparring]. With less, rivals are taken to follow rules of thumb.
	sparringEffort = 100
	// The plans and the scenarios that are drawn from one, for the network to judge.
	sparredPlans, sparredScenarios = 8, 12

	cunning = 0.5 // how often a lone rival is taken to pick the scenario that is worst for the player
	// habitTrust is the samples in which a rival keeps to a habit that has foretold it well. In
	// the rest it answers the player's answer to that habit, so a feint has little to gain.
	habitTrust = 10
	// slack is the share of its armies that a change may lose by the sketch, and still be shown to the network.
	slack = 0.02
)

// Scenario is a guess at every other seat's orders.
type Scenario [game.MaxPlayers]orders

// rehearsal plans one simultaneous round. A sparring finds how all seats would
// mix their orders, and the network chooses among a few of the player's and improves them.
type rehearsal struct {
	*Player
	mixture
	seat     game.Seat
	writer   *orderWriter
	draft    orders
	playouts int       // the rounds that the effort pays for, after any sparring
	sparring *sparring // nil if there has been none
	settled  bool      // the weights are final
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
	if r.settled = true; r.sparring != nil {
		r.polishPlan(v)
		r.trySupport(v)
	}
	r.improve(r.playouts)
	return r.plans[0]
}

// mix finds the mixtures of plans and of scenarios.
func (r *rehearsal) mix(v *game.View) {
	r.imagine(v, len(r.plans))
	if r.effort >= sparringEffort && len(r.draft) == 0 {
		r.spar(v)
		r.begin()
		return
	}
	r.begin()
	r.improve(r.playouts * 2 / 3)
}

// spar replaces the plans and the scenarios with those that a sparring makes of them.
func (r *rehearsal) spar(v *game.View) {
	for i := range r.scenarios {
		r.scenarios[i][r.seat] = r.plans[i]
	}
	s, others := r.newSparring(r.scenarios), countOthers(v)
	var expected Scenario
	for seat := range otherSeats(v) {
		if h, predictable := r.habitOf(seat); hasShown(v, seat) {
			expected[seat], s.trust[seat] = v.OrdersOf(seat), samples
		} else if predictable {
			expected[seat], s.trust[seat] = r.guesses[h][seat], habitTrust
		}
	}
	s.expected = s.trafficOf(&expected)
	// With more seats each answer costs more, and it matters less to be read by one of them.
	root := int(eval.Sqrt(float32(r.effort)))
	for range 7 * root / (others + 1) {
		s.bout(max(root/10, 1))
	}
	r.sparring, r.naivety = s, 1-cunning/float32(others)
	r.playouts = (200 + r.effort/5) * 4 / max(others+1, 4)

	r.plans, r.scenarios = r.plans[:0], r.scenarios[:0]
	for i := range sparredPlans {
		r.plans = append(r.plans, s.orders(s.draw(i, sparredPlans), s.sketches[r.seat].own))
	}
	drawn := s.sample(0)
	for i := range sparredScenarios {
		scenario := s.scenario(&drawn, i, r.seat)
		for seat := range otherSeats(v) {
			if hasShown(v, seat) {
				scenario[seat] = expected[seat] // with its support, which traffic lacks
			}
		}
		r.scenarios = append(r.scenarios, scenario)
	}
}

// polishPlan has the network judge changes to the drawn plan. The sketch first
// turns away those that fail against another sample, which costs far less.
func (r *rehearsal) polishPlan(v *game.View) {
	budget := r.playouts
	if r.Rules.Combat == combat.Coalition && countOthers(v) > 1 {
		budget -= budget / 6 // kept for trying support, which the sketch does not know
	}
	r.scenarioWeights = blend(r.scenarioWeights, len(r.scenarios), 1)
	k, others := r.sparring.sketches[r.seat], r.sparring.sample(0)
	k.face(&others)
	k.adoptOrders(r.plans[0])
	k.takeStock()
	bar := -samples * inPrice(mul(slack, float32(v.TotalArmies(r.seat))))
	for tries := 0; r.examined < budget && tries < 20*budget && len(k.used) > 0; tries++ {
		if k.propose(); len(k.shifts) == 0 || !k.keep(bar) {
			continue
		}
		if r.tryPlan(0, k.written()) {
			k.takeStock()
		} else {
			k.undo()
		}
	}
}

// trySupport tries taking either side in the battles that the scenarios have between others.
func (r *rehearsal) trySupport(v *game.View) {
	for tries := 0; r.examined < r.playouts && tries < 4*r.playouts; tries++ {
		attacker := game.Seat(r.random.below(v.Players()))
		theirs := r.scenarios[r.random.below(len(r.scenarios))][attacker]
		if len(theirs) == 0 {
			continue
		}
		to := oneOf(&r.random, theirs...).To()
		defender := v.Owner(to)
		if ally := oneOf(&r.random, attacker, defender); defender != attacker && defender != r.seat && v.MaySupport(ally) {
			r.tryPlan(0, r.writer.converge(slices.Clone(r.plans[0]), to, ally))
		}
	}
}

// Answer returns the best orders that it finds against rivals who pick one of some scenarios
// blindly. It has so many tries on the sketch for each territory, and then plays out so many rounds.
func (p *Player) Answer(v *game.View, scenarios []Scenario, tries, playouts int) []game.Action {
	p.look(v)
	r := p.newRehearsal(v)
	if p.rehearsable {
		if r.scenarios, r.naivety = scenarios, 1; tries > 0 && len(r.draft) == 0 {
			p.newSparring(scenarios).answer(r.seat, r.plans, tries)
		}
		r.begin()
		r.improve(playouts)
	}
	return r.plans[slices.Index(r.planWeights[:], slices.Max(r.planWeights[:]))]
}

func (p *Player) newRehearsal(v *game.View) *rehearsal {
	r := &rehearsal{Player: p, seat: v.Seat(), writer: p.newOrderWriter(v, &p.root), draft: v.Orders(), playouts: 6 * p.effort / v.Players()}
	for range r.size() {
		r.plans = append(r.plans, r.writer.write(r.writer.anyTemper()))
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
	for seat := range otherSeats(v) {
		writer, known := r.newOrderWriter(r.blank.View(seat), &r.root), hasShown(v, seat)
		likeliest, predictable := r.habitOf(seat)
		if known {
			r.writer.noteTeammate(v.OrdersOf(seat))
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
	}
}

// hasShown reports whether a seat is a teammate who has sealed its orders.
func hasShown(v *game.View, seat game.Seat) bool { return v.Allied(seat, v.Seat()) && !v.MustAct(seat) }

func (r *rehearsal) begin() {
	for i, plan := range r.plans {
		for j := range r.scenarios {
			r.outcomes[i][j] = r.playOut(plan, &r.scenarios[j])
		}
	}
	r.solve()
}

// improve tries changes to the plans, until so many rounds have been played out.
func (r *rehearsal) improve(budget int) {
	for tries := 0; r.examined < budget && tries < budget; tries++ {
		parent := r.planWeights.draw(len(r.plans), &r.random)
		r.tryPlan(parent, r.candidate(r.plans[parent]))
	}
}

// candidate returns new orders: mostly a change to some, and early on often a fresh start.
func (r *rehearsal) candidate(from orders) orders {
	if r.random.unit() < 0.25 && r.examined < r.playouts/3 {
		return r.writer.write(r.writer.anyTemper())
	}
	return r.writer.vary(from)
}

// tryPlan keeps a plan if it is better than the one that it was made from, and reports whether it is.
func (r *rehearsal) tryPlan(parent int, plan orders) bool {
	if slices.Equal(plan, r.plans[parent]) {
		return false
	}
	var outcomes [mostPlans]float32
	var room [mostPlans]int
	var lead, seen float32
	// A change that starts badly is given up, and sooner if the sketch has many more to offer.
	patience, outdone := float32(0.45), true
	if r.sparring != nil {
		patience = 0.2
	}
	for _, j := range r.scenarioWeights.heaviestFirst(len(r.scenarios), &room) {
		outcomes[j] = r.playOut(plan, &r.scenarios[j])
		weight, gain := r.scenarioWeights[j], outcomes[j]-r.outcomes[parent][j]
		lead, seen, outdone = lead+mul(weight, gain), seen+weight, outdone && gain > -0.002
		if lead <= 0 && seen > patience {
			return false
		}
	}
	i := r.successor(parent, outdone)
	if r.plans[i], r.outcomes[i] = plan, outcomes; !r.settled {
		r.solve()
	}
	return true
}

// successor returns which plan an improvement replaces: its parent if that is of
// no more use, or now and then by chance, and else the one with the least weight.
func (r *rehearsal) successor(parent int, outdone bool) int {
	if outdone || r.random.unit() < 0.3 {
		return parent
	}
	w := r.planWeights[:len(r.plans)]
	return slices.Index(w, slices.Min(w))
}

// playOut returns the worth of what a round leaves.
func (r *rehearsal) playOut(plan orders, others *Scenario) float32 {
	r.examined++
	r.resolve(r.seat, r.draft, plan, others)
	r.outcome.Load(r.stage.View(r.seat))
	return r.worthOf(r.Weigh(&r.outcome, r.side))
}
