package eval

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Hidden is the number of units in a network's hidden layer.
const Hidden = 24

// Net scores one player's features. A point of score doubles the odds on winning.
type Net struct {
	Direct Features // weights that go straight to the score
	In     [FeatureCount][Hidden]float32
	Out    [Hidden]float32
}

// Family is a group of rules that play alike, and share a network.
type Family int

// The families.
const (
	Escalating   Family = iota // dice, and cards that pay ever more
	Steady                     // dice, and fixed cards or none
	Diceless                   // turns without dice
	Simultaneous               // secret orders
	Families                   // how many there are
)

// FamilyOf returns the family of a complete set of rules.
func FamilyOf(rules game.Rules) Family {
	switch {
	case rules.Mode == game.Simultaneous:
		return Simultaneous
	case rules.Combat != combat.Rolled:
		return Diceless
	case rules.Cards == game.CardsEscalating:
		return Escalating
	}
	return Steady
}

// Weights holds a network for each family.
type Weights [Families]Net

//go:embed weights.json
var tuned []byte

// Tuned returns the weights that tools/tune made. They must not be modified.
var Tuned = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := json.Unmarshal(tuned, w); err != nil {
		panic("the embedded weights are damaged: " + err.Error())
	}
	return w
})

// Score returns the score of a player with those features.
func (n *Net) Score(f *Features) float32 {
	var hidden [Hidden]float32
	return n.Activate(f, &hidden)
}

// Activate is [Net.Score] that also gives the output of each hidden unit.
func (n *Net) Activate(f *Features, hidden *[Hidden]float32) (score float32) {
	// Eight sums at a time stay in registers.
	for h := 0; h <= Hidden-8; h += 8 {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for i := range f {
			x, w := f[i], (*[8]float32)(n.In[i][h:])
			s0, s1, s2, s3 = s0+Mul(x, w[0]), s1+Mul(x, w[1]), s2+Mul(x, w[2]), s3+Mul(x, w[3])
			s4, s5, s6, s7 = s4+Mul(x, w[4]), s5+Mul(x, w[5]), s6+Mul(x, w[6]), s7+Mul(x, w[7])
		}
		*(*[8]float32)(hidden[h:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
	for h, sum := range hidden {
		hidden[h] = max(sum, 0)
		score += Mul(hidden[h], n.Out[h])
	}
	for i, x := range f {
		score += Mul(x, n.Direct[i])
	}
	return score
}

// Chances turns the players' scores into their chances of winning, in place.
func Chances(scores []float32) {
	best, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = exp2(score - best)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
