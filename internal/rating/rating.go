// Package rating turns the results of games into statements about players:
// ratings, shares and a sequential test.
//
// Games that share a deal are not independent, so the block of rotated games
// is the unit of evidence throughout. Intervals are at 95%.
package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Finish is how one player did in one game. A lower Place is better, and
// equal places are a tie.
type Finish struct{ Player, Place int }

// Game is the finish of everyone who played in it.
type Game []Finish

// Estimate is a value with its 95% interval.
type Estimate struct{ Value, Low, High float64 }

const (
	// Average is the mean of all players' ratings.
	Average = 1500
	// pointsPerNat makes a lead of 400 points mean odds of 10 to 1, as in chess.
	pointsPerNat = 400 / math.Ln10
	// priorPrecision is that of a normal prior on each strength, about 700
	// points wide. It keeps a clean sweep finite, and a few games outweigh it.
	priorPrecision = 1.0 / 16
)

// Rate fits the Plackett-Luce model to the finishing orders, and returns the
// rating of each of the players, who are numbered from 0.
//
// In that model first place is drawn in proportion to the players' strengths,
// then second place among the rest, and so on. The intervals do not rest on
// it being true: they come from how much the blocks disagree.
func Rate(players int, blocks [][]Game) []Estimate {
	strength, inverse := fit(players, blocks, nil)

	// Only differences are known, so each strength is taken against the mean.
	// Row i of response is how player i's then moves with the gradient.
	centre := mat.NewDense(players, players, nil)
	centre.Apply(func(i, j int, _ float64) float64 {
		if i == j {
			return 1 - 1/float64(players)
		}
		return -1 / float64(players)
	}, centre)
	var response mat.Dense
	response.Mul(centre, inverse)
	return estimates(strength, &response, centre, blocks)
}

// RateAgainst is [Rate] on a scale set by some players whose ratings are fixed.
// The intervals are for a rating against those.
func RateAgainst(fixed map[int]float64, players int, blocks [][]Game) []Estimate {
	known, itself := map[int]float64{}, mat.NewDense(players, players, nil)
	for player, points := range fixed {
		known[player] = (points - Average) / pointsPerNat
	}
	for i := range players {
		itself.Set(i, i, 1)
	}
	strength, inverse := fit(players, blocks, known)
	return estimates(strength, mat.DenseCopyOf(inverse), itself, blocks)
}

// estimates gives the strengths their intervals. Row i of centre is what player i's is measured by.
func estimates(strength []float64, response, centre *mat.Dense, blocks [][]Game) []Estimate {
	points := func(nats float64) float64 { return Average + pointsPerNat*nats }
	pulls, played := blockPulls(strength, response, blocks)
	ratings := make([]Estimate, len(strength))
	for i := range ratings {
		row := response.RowView(i)
		model := mat.Dot(row, centre.RowView(i))
		if model == 0 { // it is fixed
			ratings[i] = Estimate{points(strength[i]), points(strength[i]), points(strength[i])}
			continue
		}
		observed := pulls[i] + priorPrecision*spread(response.RawRowView(i))
		// Blocks show their spread only where results go both ways: about
		// 1/model games' worth, which in a clean sweep is next to none.
		variance, quantile := blend(observed, model, min(float64(played[i]-1), 1/model))
		below := quantile * math.Sqrt(variance)
		above := below
		if below > 0.3 {
			// Wide intervals are lopsided: a sweep rules out being weak, not being strong.
			line := mat.Row(nil, i, response)
			floats.Scale(below/model, line)
			drop := below * below / model / 2
			below, above = below*reach(strength, line, -1, drop, blocks), above*reach(strength, line, 1, drop, blocks)
		}
		ratings[i] = Estimate{points(strength[i]), points(strength[i] - below), points(strength[i] + above)}
	}
	return ratings
}

// blockPulls returns for each player the variance of its strength as the
// blocks show it (the sandwich estimate), and how many blocks it played in.
func blockPulls(strength []float64, response *mat.Dense, blocks [][]Game) (variance []float64, played []int) {
	n := len(strength)
	variance, played = make([]float64, n), make([]int, n)
	sums, gradient, seenIn := make([]float64, n), make([]float64, n), make([]int, n)
	weights := weightsOf(strength)
	var present []int
	for b, block := range blocks {
		present = present[:0]
		for _, game := range block {
			for _, f := range game {
				if seenIn[f.Player] != b+1 {
					seenIn[f.Player], gradient[f.Player] = b+1, 0
					present = append(present, f.Player)
					played[f.Player]++
				}
			}
			game.differentiate(weights, gradient, nil)
		}
		for i := range n {
			var pull float64
			for _, j := range present {
				pull += response.At(i, j) * gradient[j]
			}
			sums[i] += pull
			variance[i] += pull * pull
		}
	}
	for i, k := range played {
		if k > 1 {
			variance[i] = max(0, variance[i]-sums[i]*sums[i]/float64(len(blocks))) * float64(k) / float64(k-1)
		}
	}
	return variance, played
}
