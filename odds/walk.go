package odds

import "math"

// Throughout the package a product that feeds a sum is written float64(a*b):
// the conversion forbids a fused multiply-add, which only some CPUs would use.

const (
	negligible = 1e-20  // a chance that cannot change a sum near 1
	underflow  = 1e-300 // about the least that a float64 holds in full
)

// walk is a battle while both sides roll full dice, seen from one side. Each
// roll then costs that side 0, 1 or 2 armies with chances p, q and r, and the
// enemy the rest of 2.
type walk struct{ p, q, r float64 }

func attackersWalk() walk {
	full := rolls()[3][2]
	return walk{full[0], full[1], full[2]}
}

func (w walk) enemy() walk { return walk{w.r, w.q, w.p} }

// losses returns the mean and the standard deviation of the side's losses by
// the time that the enemy has lost j.
func (w walk) losses(j int) (mean, deviation float64) {
	own := w.q + float64(2*w.r)
	enemy := 2 - own
	variance := w.q + float64(4*w.r) - float64(own*own)
	return float64(j) * own / enemy, math.Sqrt(4 * float64(j) * variance / (enemy * enemy * enemy))
}

// visits follows the walk across the line where the enemy has lost j.
//
// chances[i-first] is the chance of ever standing at i own losses with the
// enemy at j, if i has the parity of j, and with the enemy at j-1 if not. The
// list ends at i = last, or earlier once the chances fall below floor. It
// omits the start, where they are negligible beside those that follow.
func (w walk) visits(j, last int, floor float64) (first int, chances []float64) {
	mean, deviation := w.losses(j)
	short := max(0, mean-float64(last))
	if short > 40*deviation {
		return 0, nil // every chance up to last would underflow
	}
	lead := math.Sqrt(float64(short*short) + float64(90*deviation*deviation))
	first = max(0, int(mean-lead)-32)
	chances = make([]float64, 0, min(last-first+4, int(lead+float64(11*deviation))+200))

	// u and v are the latest chances at j and at j-1, both times an unknown
	// factor. The recurrence soon forgets a wrong start, and from 0 it is exact.
	fromU := w.q * float64(j) / (2 * w.p)
	fromV := float64(2*w.r) - w.q*w.q/(2*w.p)
	i, u, v := first+1, 0.0, 1.0
	if i%2 == j%2 {
		chances = append(chances, v)
	} else {
		u, v = 1, fromU/float64(i)
		chances = append(chances, u, v)
		i++
	}
	sumU, sumV := u, v
	for peak := int(mean) + 2; ; i += 2 {
		n := float64((i + j) / 2)
		a, b := n/float64(i), 1/float64(i+1)
		u = float64(a*w.q*v) + float64(a*2*w.r*u)
		v = float64(b*fromU*u) + float64(b*n*fromV*v)
		sumU += u
		sumV += v
		if i <= last {
			chances = append(chances, u, v)
		}
		if i > peak && u < negligible*sumU && (i > last || u < floor*sumU) {
			break
		}
		if u > 1e150 {
			u, v, sumU, sumV = u*1e-150, v*1e-150, sumU*1e-150, sumV*1e-150
			scale(chances, 1e-150)
		}
	}
	chances = chances[:min(len(chances), last-first+1)]
	// The walk crosses the line exactly once, which fixes the factor.
	scale(chances, 1/(float64((w.p+w.q)*sumU)+float64(w.p*sumV)))
	return first, chances
}

func scale(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}
