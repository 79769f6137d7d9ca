package eval

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Banks is the number of rows of units in a network's first layer.
const Banks = 2

// Net scores the players of a position. A point of score doubles the odds on
// winning. Its first layer looks at each player alone, and its second at what
// the first made of that player and of all the players on average.
type Net struct {
	First       [Banks][FeatureCount]Row
	Own, Others [Banks][Width]Row
	Out         Row
}

// Activity is the output of every unit of a network, for one position.
type Activity struct {
	First  [Banks][game.MaxPlayers]Row
	Mean   [Banks]Row
	Second [game.MaxPlayers]Row
	Scores [game.MaxPlayers]float32
}

// Score returns the scores of the players with those features. They are kept in a.
func (n *Net) Score(features []Features, a *Activity) []float32 {
	var shares [game.MaxPlayers]float32
	var common Row
	for p := range features {
		shares[p] = 1 / float32(len(features))
	}
	for b := range Banks {
		for p := range features {
			a.First[b][p] = Row{}
			a.First[b][p].Add(features[p][:], n.First[b][:], 0)
		}
		a.Mean[b] = Row{}
		a.Mean[b].Add(shares[:len(features)], a.First[b][:], NoFloor)
		common.Add(a.Mean[b][:], n.Others[b][:], NoFloor)
	}
	for p := range features {
		second := &a.Second[p]
		*second = common
		second.Add(a.First[0][p][:], n.Own[0][:], NoFloor)
		second.Add(a.First[1][p][:], n.Own[1][:], 0)
		var score float32
		for h := range second {
			score += Mul(second[h], n.Out[h])
		}
		a.Scores[p] = score
	}
	return a.Scores[:len(features)]
}

// Family is a group of rules that play alike, and share a network.
type Family int

// The families.
const (
	Escalating   Family = iota // dice, and cards that pay ever more
	Steady                     // dice, and cards that pay little, or none
	Diceless                   // turns without dice
	Simultaneous               // secret orders
	Teams                      // turns with dice, in teams
	Duel                       // as the first, in a game of two
	Families                   // how many there are
)

// FamilyOf returns the family of a complete set of rules, for so many players.
func FamilyOf(rules game.Rules, players int) Family {
	switch {
	case rules.Mode == game.Simultaneous:
		return Simultaneous
	case rules.Combat != combat.Rolled:
		return Diceless
	case rules.Teams > 0:
		return Teams
	case rules.Cards != game.CardsEscalating && rules.Cards != game.CardsRising, rules.CardCap > 0 && rules.CardCap <= 15:
		return Steady
	case players == 2:
		return Duel
	}
	return Escalating
}

// Weights holds a network for each family.
type Weights [Families]Net

//go:embed weights.json
var tuned []byte

// Tuned returns the weights that tools/tune made. They must not be modified.
var Tuned = Embedded(tuned)

// Embedded returns a function that reads a file of weights once.
func Embedded(file []byte) func() *Weights {
	return sync.OnceValue(func() *Weights {
		w := new(Weights)
		if err := json.Unmarshal(file, w); err != nil {
			panic("the embedded weights are damaged: " + err.Error())
		}
		return w
	})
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
