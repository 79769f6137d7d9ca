package timeline

import (
	"math"
	"sync"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/odds"
)

// Luck is what the dice cost a seat, beside what they should have.
type Luck struct {
	Rolls     int     `json:"rolls"`
	Lost      int     `json:"lost"`
	Expected  float64 `json:"expected"`
	Deviation float64 `json:"deviation"`
}

func (r *Replay) countLuck(events []game.Event) {
	for _, e := range events {
		for _, roll := range e.Rolls {
			attackDice, defenceDice := roll.Count()
			attackerLost, defenderLost := roll.Losses()
			attackerExpected, defenderExpected := odds.RollLossesAgainst(attackDice, defenceDice)
			deviation := rollDeviations()[attackDice][defenceDice]
			r.addLuck(e.Forces[0].Seat, attackerLost, attackerExpected, deviation)
			r.addLuck(e.Forces[1].Seat, defenderLost, defenderExpected, deviation)
		}
	}
}

func (r *Replay) addLuck(s game.Seat, lost int, expected, deviation float64) {
	if s != game.Neutral {
		l := r.Luck[s]
		r.Luck[s] = Luck{l.Rolls + 1, l.Lost + lost, l.Expected + expected, math.Hypot(l.Deviation, deviation)}
	}
}

// rollDeviations holds the standard deviation of one roll's losses, by the attacker's and the defender's
// dice. It is the same for both sides, since together they always lose the same.
var rollDeviations = sync.OnceValue(func() (table [combat.MaxAttackDice + 1][combat.ThirdDefenceDie + 1]float64) {
	for attackDice := 1; attackDice <= combat.MaxAttackDice; attackDice++ {
		for defenceDice := 1; defenceDice <= combat.ThirdDefenceDie; defenceDice++ {
			table[attackDice][defenceDice] = rollDeviation(attackDice, defenceDice)
		}
	}
	return table
})

// rollDeviation goes through every way in which the dice can fall, which is too slow to do for each roll of a game.
func rollDeviation(attackDice, defenceDice int) float64 {
	expected, _ := odds.RollLossesAgainst(attackDice, defenceDice)
	squares, throws := 0.0, 0
	for lost, ways := range combat.OutcomesAgainst(attackDice, defenceDice) {
		off := float64(lost) - expected
		squares, throws = squares+float64(ways)*off*off, throws+ways
	}
	return math.Sqrt(squares / float64(throws))
}
