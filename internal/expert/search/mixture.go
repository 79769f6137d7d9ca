package search

import "slices"

// mostPlans bounds both the player's plans and the scenarios of a [mixture].
const mostPlans = 16

// weights shares out a chance among plans, or among scenarios.
type weights [mostPlans]float32

// mixture is a small game within a simultaneous round: a few plans of the player's
// against a few scenarios, with how often each should be chosen.
type mixture struct {
	plans     []orders
	scenarios []Scenario
	outcomes  [mostPlans][mostPlans]float32 // their worth to the player, by plan and scenario

	// naivety is the share of the time that rivals are taken to pick a scenario
	// blindly. For the rest, they pick those that are worst for the player.
	naivety                      float32
	planWeights, scenarioWeights weights
}

// solve finds the weights by regret matching. Neither side could gain much by
// knowing the other's, which is what keeps the player from being read.
func (m *mixture) solve() {
	const steps = 32
	var planRegrets, scenarioRegrets weights
	plans, scenarios := len(m.plans), len(m.scenarios)
	own, theirs := matching(&planRegrets, plans), matching(&scenarioRegrets, scenarios)
	m.planWeights, m.scenarioWeights = weights{}, weights{}
	for step := range steps {
		var gains, losses weights
		blended, share := blend(theirs, scenarios, m.naivety), float32(2*step+2)/(steps*(steps+1))
		for j := range scenarios {
			m.scenarioWeights[j] += mul(share, blended[j])
			for i := range plans {
				gains[i] += mul(blended[j], m.outcomes[i][j])
			}
		}
		own = regret(&planRegrets, &own, &gains, plans)
		for i := range plans {
			m.planWeights[i] += mul(share, own[i])
			for j := range scenarios {
				losses[j] -= mul(own[i], m.outcomes[i][j])
			}
		}
		theirs = regret(&scenarioRegrets, &theirs, &losses, scenarios)
	}
}

// regret adds how much better each of n choices did than those played, and returns what to play next.
func regret(regrets, played, gains *weights, n int) weights {
	var mean float32
	for i := range n {
		mean += mul(played[i], gains[i])
	}
	for i := range n {
		regrets[i] = max(regrets[i]+gains[i]-mean, 0)
	}
	return matching(regrets, n)
}

// matching weighs n choices by their regrets, or evenly if there are none.
func matching(regrets *weights, n int) (w weights) {
	var total float32
	for _, r := range regrets[:n] {
		total += r
	}
	if total == 0 {
		return blend(w, n, 1)
	}
	for i, r := range regrets[:n] {
		w[i] = r / total
	}
	return w
}

// blend gives a share of the weight to all n choices evenly.
func blend(w weights, n int, even float32) weights {
	for i := range n {
		w[i] = mul(w[i], 1-even) + even/float32(n)
	}
	return w
}

// heaviestFirst lists n choices by weight.
func (w *weights) heaviestFirst(n int, room *[mostPlans]int) []int {
	order := room[:0]
	for i := range n {
		at := len(order)
		for at > 0 && w[order[at-1]] < w[i] {
			at--
		}
		order = slices.Insert(order, at, i)
	}
	return order
}

// draw picks one of n choices by weight.
func (w *weights) draw(n int, g *generator) int {
	left := g.unit()
	for i := range n {
		if left -= w[i]; left < 0 {
			return i
		}
	}
	return slices.Index(w[:n], slices.Max(w[:n]))
}
