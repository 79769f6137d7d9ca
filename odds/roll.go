package odds

import (
	"sync"

	"github.com/sortie/sortie/combat"
)

// rollTable holds, by attack dice and defence dice, the chances that one roll
// costs the attacker 0 to 3 armies.
type rollTable [combat.MaxAttackDice + 1][combat.ThirdDefenceDie + 1][4]float64

var rolls = sync.OnceValue(func() *rollTable {
	var t rollTable
	for attack := 1; attack <= combat.MaxAttackDice; attack++ {
		for defence := 1; defence <= combat.ThirdDefenceDie; defence++ {
			ways := combat.OutcomesAgainst(attack, defence)
			for loss, n := range ways {
				t[attack][defence][loss] = float64(n) / float64(ways[0]+ways[1]+ways[2]+ways[3])
			}
		}
	}
	return &t
})

// RollLosses returns the armies that each side can expect to lose in one roll
// of 1 to 3 dice against 1 or 2. Any other numbers of dice cost nothing.
func RollLosses(attackDice, defenceDice int) (attacker, defender float64) {
	if defenceDice > combat.MaxDefenceDice {
		return 0, 0
	}
	return RollLossesAgainst(attackDice, defenceDice)
}

// RollLossesAgainst is [RollLosses] for 1 to 3 defence dice.
func RollLossesAgainst(attackDice, defenceDice int) (attacker, defender float64) {
	if attackDice < 1 || attackDice > combat.MaxAttackDice || defenceDice < 1 || defenceDice > combat.ThirdDefenceDie {
		return 0, 0
	}
	chances := rolls()[attackDice][defenceDice]
	attacker = chances[1] + float64(2*chances[2]) + float64(3*chances[3])
	return attacker, float64(min(attackDice, defenceDice)) - attacker
}
