package odds

import (
	"math"

	"github.com/sortie/sortie/combat"
)

// tripleWalk is a battle while both sides roll three dice, seen from one side:
// the chances that a roll costs the enemy 0 to 3 armies, and that side the rest of 3.
type tripleWalk [4]float64

func defendersTripleWalk() tripleWalk { return rolls()[3][combat.ThirdDefenceDie] }

func (w tripleWalk) enemy() tripleWalk { return tripleWalk{w[3], w[2], w[1], w[0]} }

// losses returns the mean and the standard deviation of the side's losses by
// the time that the enemy has lost j.
func (w tripleWalk) losses(j int) (mean, deviation float64) {
	enemy := w[1] + float64(2*w[2]) + float64(3*w[3])
	variance := w[1] + float64(4*w[2]) + float64(9*w[3]) - float64(enemy*enemy)
	return float64(j) * (3 - enemy) / enemy, math.Sqrt(9 * float64(j) * variance / (enemy * enemy * enemy))
}

// shortfall returns how far the enemy's losses are from j in the state that
// [tripleWalk.visits] lists for i own losses.
func shortfall(i, j int) int { return (i + j) % 3 }

// visits is [walk.visits] for three dice. chances[i-first] is the chance of ever
// standing at i own losses with the enemy at j - shortfall(i, j).
func (w tripleWalk) visits(j, last int, floor float64) (first int, chances []float64) {
	const runUp = 96 // losses over which a rough start is forgotten
	mean, deviation := w.losses(j)
	short := max(0, mean-float64(last))
	if short > 40*deviation {
		return 0, nil // every chance up to last would underflow
	}
	lead := math.Sqrt(float64(short*short) + float64(90*deviation*deviation))

	// c[t] is the chance that the enemy has lost j-t after n rolls, times an unknown factor.
	var c [6]float64
	n := j / 3
	if first = int(mean-lead) - runUp; first < runUp {
		c[j%3] = 1
		w.extend(&c, j%3+1, n, j)
	} else {
		n = (first + j) / 3
		ratio := w.slope(float64(j) / float64(n))
		c[0], c[1], c[2] = 1, ratio, ratio*ratio
	}
	first = max(0, 3*n-j)
	chances = make([]float64, 0, min(last-first+4, int(lead+float64(11*deviation))+400))

	var crossed float64 // the walk crosses the line exactly once, which fixes the factor
	for peak := int(mean) + 3; ; n++ {
		i := 3*n - j
		if i <= last {
			chances = append(chances, c[max(0, -i):3]...)
		}
		crossed += float64(c[0]*(w[1]+w[2]+w[3])) + float64(c[1]*(w[2]+w[3])) + float64(c[2]*w[3])
		if i > peak && c[0] < negligible*crossed && (i > last || c[0] < floor*crossed) {
			break
		}
		w.extend(&c, 3, n, j)
		for t := range 3 {
			c[t] = float64(w[0]*c[t]) + float64(w[1]*c[t+1]) + float64(w[2]*c[t+2]) + float64(w[3]*c[t+3])
		}
		if c[0] > 1e150 {
			scale(c[:3], 1e-150)
			scale(chances, 1e-150)
			crossed *= 1e-150
		}
	}
	chances = chances[:min(len(chances), last-first+1)]
	scale(chances, 1/crossed)
	return first, chances
}

// extend works out c[from:] from the three chances before each. They are
// coefficients of a cubic's n-th power, any four of which in a row are related.
func (w tripleWalk) extend(c *[6]float64, from, n, j int) {
	for t := from; t < len(c); t++ {
		if c[t] = 0; t > j {
			continue
		}
		top, sum := float64(j-t+3), 0.0
		for k := max(0, 3-t); k < 3; k++ {
			sum += float64((top - float64(float64(k)*float64(n+1))) * w[k] * c[t-3+k])
		}
		c[t] = sum / ((float64(3*float64(n+1)) - top) * w[3])
	}
}

// slope returns about how many times likelier one loss fewer is, where the enemy's
// losses have averaged perRoll: the tilt that would make that average the usual one.
func (w tripleWalk) slope(perRoll float64) float64 {
	low, high := 1e-6, 1e6
	for range 16 {
		x, excess := math.Sqrt(low*high), 0.0
		for k := 3; k >= 0; k-- {
			excess = float64(excess*x) + float64((float64(k)-perRoll)*w[k])
		}
		if excess < 0 {
			low = x
		} else {
			high = x
		}
	}
	return low
}
