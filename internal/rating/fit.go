package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// fit finds the most probable strengths by Newton's method, and returns them
// with the inverse of the curvature there. The prior makes their mean 0,
// unless some are known: those stay as they are, and their part of the inverse is 0.
func fit(players int, blocks [][]Game, known map[int]float64) (strength []float64, inverse *mat.SymDense) {
	strength, inverse = make([]float64, players), mat.NewSymDense(players, nil)
	for i, s := range known {
		strength[i] = s
	}
	for range 200 {
		gradient, curvature := make([]float64, players), make([]float64, players*players)
		for i, s := range strength {
			gradient[i], curvature[i*players+i] = -priorPrecision*s, priorPrecision
		}
		if len(known) > 0 {
			// The prior is about the mean, wherever that lies. About 0, it would draw a large field towards those known.
			floats.AddConst(priorPrecision*floats.Sum(strength)/float64(players), gradient)
			floats.AddConst(-priorPrecision/float64(players), curvature)
		}
		weights := weightsOf(strength)
		for _, block := range blocks {
			for _, game := range block {
				game.differentiate(weights, gradient, curvature)
			}
		}
		for i := range known {
			for j := range players {
				curvature[i*players+j], curvature[j*players+i] = 0, 0
			}
			gradient[i], curvature[i*players+i] = 0, 1
		}
		var factors mat.Cholesky
		if !factors.Factorize(mat.NewSymDense(players, curvature)) || factors.InverseTo(inverse) != nil {
			panic("rating: the prior no longer keeps the curvature positive")
		}
		step := make([]float64, players)
		mat.NewVecDense(players, step).MulVec(inverse, mat.NewVecDense(players, gradient))
		longest := floats.Norm(step, math.Inf(1))
		if longest < 1e-8 {
			break
		}
		// The curvature changes little within one unit, so short steps cannot overshoot far.
		floats.AddScaled(strength, min(1, 0.75/longest), step)
	}
	for i := range known {
		inverse.SetSym(i, i, 0)
	}
	return strength, inverse
}

// reach returns how many times line can be added to the best strengths, or
// subtracted for a sign of -1, before the log-posterior has fallen by drop.
func reach(strength, line []float64, sign, drop float64, blocks [][]Game) float64 {
	least := logPosterior(strength, blocks) - drop
	near, far, moved := 0.0, 4.0, make([]float64, len(strength))
	for range 12 {
		middle := (near + far) / 2
		if logPosterior(floats.AddScaledTo(moved, strength, sign*middle, line), blocks) > least {
			near = middle
		} else {
			far = middle
		}
	}
	return (near + far) / 2
}

func logPosterior(strength []float64, blocks [][]Game) float64 {
	sum, weights := -priorPrecision*spread(strength)/2, weightsOf(strength)
	for _, block := range blocks {
		for _, game := range block {
			likelihood := 1.0
			for _, drawn := range game {
				likelihood *= weights[drawn.Player] / game.rivals(drawn, weights)
			}
			sum += math.Log(likelihood)
		}
	}
	return sum
}

// spread returns the sum of the squared distances from the mean.
func spread(values []float64) float64 {
	sum := floats.Sum(values)
	return floats.Dot(values, values) - sum*sum/float64(len(values))
}

// rivals returns the weight of all who did no better than drawn. Each player
// counts as one draw from those, which handles ties by Breslow's rule.
func (g Game) rivals(drawn Finish, weights []float64) (total float64) {
	for _, f := range g {
		if f.Place >= drawn.Place {
			total += weights[f.Player]
		}
	}
	return total
}

func weightsOf(strength []float64) []float64 {
	weights := make([]float64, len(strength))
	for i, s := range strength {
		weights[i] = math.Exp(s)
	}
	return weights
}

// differentiate adds the gradient of the game's log-likelihood, and its negated
// second derivatives unless curvature is nil.
func (g Game) differentiate(weights, gradient, curvature []float64) {
	for _, drawn := range g {
		total := g.rivals(drawn, weights)
		gradient[drawn.Player]++
		for _, f := range g {
			if f.Place < drawn.Place {
				continue
			}
			p := weights[f.Player] / total
			gradient[f.Player] -= p
			if curvature == nil {
				continue
			}
			row := curvature[f.Player*len(weights):]
			row[f.Player] += p
			for _, other := range g {
				if other.Place >= drawn.Place {
					row[other.Player] -= p * weights[other.Player] / total
				}
			}
		}
	}
}
