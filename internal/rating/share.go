package rating

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// modelWeight is how many blocks of evidence the assumption of independent
// games is worth.
const modelWeight = 4

// blend weighs the variance that the blocks show, by its degrees of freedom,
// against the one that independent games would have. It also returns how many
// standard deviations make a 95% interval.
func blend(observed, model, freedom float64) (variance, quantile float64) {
	freedom = max(freedom, 0)
	variance = (freedom*observed + modelWeight*model) / (freedom + modelWeight)
	return variance, distuv.StudentsT{Sigma: 1, Nu: min(freedom+modelWeight, 1e4)}.Quantile(0.975)
}

// Tally counts how often something happened, block by block. The zero Tally is empty.
type Tally struct {
	blocks, games, score               float64
	scoreScore, scoreGames, gamesGames float64 // sums of products, over blocks
}

// Add counts one block, in which score is from 0 to games.
func (t *Tally) Add(score float64, games int) {
	if games == 0 {
		return
	}
	n := float64(games)
	t.blocks++
	t.games += n
	t.score += score
	t.scoreScore += score * score
	t.scoreGames += score * n
	t.gamesGames += n * n
}

// Games returns the games counted.
func (t Tally) Games() int { return int(t.games) }

// Score returns the sum of the scores.
func (t Tally) Score() float64 { return t.score }

// Share returns the score per game. Its interval is Wilson's, for as many
// independent games as the blocks are worth; with no games it is 0 to 1.
func (t Tally) Share() Estimate {
	if t.games == 0 {
		return Estimate{0, 0, 1}
	}
	p, effect := t.score/t.games, 1.0
	independent := t.games * p * (1 - p)
	if independent > 0 && t.blocks > 1 {
		spread := max(0, t.scoreScore-2*p*t.scoreGames+p*p*t.gamesGames)
		effect = spread * t.blocks / (t.blocks - 1) / independent
	}
	effect, z := blend(effect, 1, min(t.blocks-1, 4*independent))

	k := z * z * effect / t.games
	middle, margin := (p+k/2)/(1+k), math.Sqrt(k*p*(1-p)+k*k/4)/(1+k)
	return Estimate{p, min(p, max(0, middle-margin)), max(p, min(1, middle+margin))}
}

// Ahead scores player a against player b: 1 for each of the games in which a
// finished ahead and ½ for a tie, out of those in which they met.
func Ahead(games []Game, a, b int) (score float64, met int) {
	for _, game := range games {
		lead, found := 0, 0
		for _, f := range game {
			switch f.Player {
			case a:
				lead, found = lead-f.Place, found+1
			case b:
				lead, found = lead+f.Place, found+1
			}
		}
		if found == 2 {
			score += float64(1+min(max(lead, -1), 1)) / 2
			met++
		}
	}
	return score, met
}
