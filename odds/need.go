package odds

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// Need returns the fewest attackers that take a territory, or a path of them,
// with a chance of at least p, and their chance.
func Need(p float64, defenders []int, stopAt int) (attackers int, win float64, err error) {
	return NeedAgainst(p, defenders, stopAt, twoDiceEach(defenders))
}

// NeedAgainst is [Need] where each territory may defend with so many dice, 2 or 3.
func NeedAgainst(p float64, defenders []int, stopAt int, defenceDice []int) (attackers int, win float64, err error) {
	if !(p > 0 && p < 1) {
		return 0, 0, fmt.Errorf("the chance must be above 0 and below 1, not %v: dice promise nothing", p)
	}
	if err := checkSizes(1, defenders, stopAt, defenceDice); err != nil {
		return 0, 0, err
	}
	// Step away from a good guess in doubling strides, then halve the bracket.
	tooFew, enough := 0, MaxArmies+1
	try, stride := guess(p, defenders, stopAt, defenceDice), 1
	for enough-tooFew > 1 {
		if try <= tooFew || try >= enough {
			try, stride = tooFew+(enough-tooFew)/2, 0
		}
		if chance := march(try, defenders, stopAt, defenceDice).Win; chance >= p {
			enough, win = try, chance
			try -= stride
		} else {
			tooFew = try
			try += stride
		}
		stride *= 2
	}
	if enough > MaxArmies {
		return 0, 0, fmt.Errorf("not even %s attackers, the limit, reach a chance of %v", text.Number(MaxArmies), p)
	}
	return enough, win, nil
}

// guess is Need to within an army or two: the normal approximation, corrected
// once by the true chance of the force that it suggests.
func guess(p float64, defenders []int, stopAt int, defenceDice []int) int {
	var againstTwo, againstThree int
	for i, d := range defenders {
		if defenceDice[i] == combat.ThirdDefenceDie {
			againstThree += max(0, d-2)
			d = min(d, 2)
		}
		againstTwo += d
	}
	mean, deviation := attackersWalk().losses(againstTwo)
	more, spread := defendersTripleWalk().enemy().losses(againstThree)
	mean, deviation = mean+more, math.Sqrt(float64(deviation*deviation)+float64(spread*spread))
	margin := func(p float64) float64 { return float64(-math.Sqrt2 * math.Erfcinv(2*max(p, 1e-15)) * deviation) }
	armies := func(n float64) int { return int(min(max(n, 1), MaxArmies)) }

	first := armies(mean + margin(p) + float64(stopAt+len(defenders)/2))
	return armies(float64(first) + margin(p) - margin(march(first, defenders, stopAt, defenceDice).Win))
}
