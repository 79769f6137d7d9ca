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
	all := make([]int, players)
	for i := range all {
		all[i] = i
	}
	return RateSome(all, nil, players, blocks)
}

// RateSome is [Rate] for the wanted players alone, in their order. Ratings and intervals
// are against the players whose ratings are fixed or, if none is, against the mean of the wanted.
func RateSome(wanted []int, fixed map[int]float64, players int, blocks [][]Game) []Estimate {
	known := map[int]float64{}
	for player, points := range fixed {
		known[player] = (points - Average) / pointsPerNat
	}
	strength, inverse := fit(players, blocks, known)

	// Only differences are known. Row i of centre is the one that a wanted player's
	// rating stands for, and row i of response how that moves with the gradient.
	centre := mat.NewDense(len(wanted), players, nil)
	for i, player := range wanted {
		for _, other := range wanted {
			if len(fixed) == 0 {
				centre.Set(i, other, -1/float64(len(wanted)))
			}
		}
		centre.Set(i, player, 1+centre.At(i, player))
	}
	var response mat.Dense
	response.Mul(centre, inverse)

	pulls, played := blockPulls(strength, &response, blocks)
	ratings := make([]Estimate, len(wanted))
	for i, player := range wanted {
		row, measure := response.RawRowView(i), centre.RawRowView(i)
		value, model := floats.Dot(measure, strength), floats.Dot(row, measure)
		points := func(more float64) float64 { return Average + pointsPerNat*(value+more) }
		if model == 0 { // it is fixed, or alone
			ratings[i] = Estimate{points(0), points(0), points(0)}
			continue
		}
		observed := pulls[i].variance(played[player], len(blocks)) + priorPrecision*spread(row)
		// Blocks show their spread only where results go both ways: about
		// 1/model games' worth, which in a clean sweep is next to none.
		variance, quantile := blend(observed, model, min(float64(played[player]-1), 1/model))
		below := quantile * math.Sqrt(variance)
		above := below
		if below > 0.3 {
			// Wide intervals are lopsided: a sweep rules out being weak, not being strong.
			line := floats.ScaleTo(make([]float64, players), below/model, row)
			drop := below * below / model / 2
			below, above = below*reach(strength, line, -1, drop, blocks), above*reach(strength, line, 1, drop, blocks)
		}
		ratings[i] = Estimate{points(0), points(-below), points(above)}
	}
	return ratings
}

// pull sums how far each block draws one rating.
type pull struct{ sum, squares float64 }

// variance is that of the rating as the blocks show it (the sandwich estimate).
func (p pull) variance(played, blocks int) float64 {
	if played <= 1 {
		return p.squares
	}
	return max(0, p.squares-p.sum*p.sum/float64(blocks)) * float64(played) / float64(played-1)
}

// blockPulls returns the pull for each row of response, and for each player how many blocks it played in.
func blockPulls(strength []float64, response *mat.Dense, blocks [][]Game) (pulls []pull, played []int) {
	rows, n := response.Dims()
	pulls, played = make([]pull, rows), make([]int, n)
	gradient, seenIn := make([]float64, n), make([]int, n)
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
		for i := range pulls {
			var drawn float64
			for _, j := range present {
				drawn += response.At(i, j) * gradient[j]
			}
			pulls[i] = pull{pulls[i].sum + drawn, pulls[i].squares + drawn*drawn}
		}
	}
	return pulls, played
}
