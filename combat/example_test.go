package combat_test

import (
	"fmt"

	"github.com/sortie/sortie/combat"
)

// Four armies, supported by one of an ally's, attack three.
func ExampleBattle_Resolve() {
	battle := combat.Battle{Rule: combat.Coalition, Forces: []combat.Force{
		{Armies: 4},
		{Armies: 1, Supports: true, For: 0},
		{Armies: 3, Defender: true},
	}}
	survivors := make([]int, 3)
	holder := battle.Resolve(survivors)
	fmt.Println(holder, survivors)
	// Output: 0 [3 1 0]
}

func ExampleRoll_Losses() {
	roll := combat.Roll{Attack: [3]uint8{6, 3, 1}, Defence: [3]uint8{5, 3}}
	fmt.Println(roll.Losses())
	// Output: 1 1
}
