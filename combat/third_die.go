package combat

import "sync"

// ThirdDefenceDie is how many dice a defender may roll where the rules give it a third.
const ThirdDefenceDie = 3

// withThirdDie returns the roll of a throw, and of a third defence die showing face+1.
func withThirdDie(throw, face, attackDice int) Roll {
	r := rollOf(throw, attackDice, MaxDefenceDice)
	r.Defence[2] = uint8(face) + 1
	for i := 2; i > 0 && r.Defence[i] > r.Defence[i-1]; i-- {
		r.Defence[i], r.Defence[i-1] = r.Defence[i-1], r.Defence[i]
	}
	return r
}

// lossesAgainstThree holds, by throw and third die, the attacker's loss with 1, 2 and 3 dice, two bits each.
var lossesAgainstThree = sync.OnceValue(func() *[throws][6]uint8 {
	var table [throws][6]uint8
	for throw := range throws {
		for face := range 6 {
			for dice := 1; dice <= MaxAttackDice; dice++ {
				lost, _ := withThirdDie(throw, face, dice).Losses()
				table[throw][face] |= uint8(lost) << (2 * dice)
			}
		}
	}
	return &table
})

// RollAgainst is [Dice.Roll] for a defender who may roll a third die. That die
// is the first of the next throw, so a roll against three uses two throws.
func (d *Dice) RollAgainst(attackDice, defenceDice int) Roll {
	if defenceDice < ThirdDefenceDie {
		return d.Roll(attackDice, defenceDice)
	}
	return withThirdDie(d.throw(), d.throw()%6, attackDice)
}

// BlitzAgainst is [Dice.Blitz] for a defender who may roll so many dice, 2 or 3.
// It leaves what the same calls of [Dice.RollAgainst] would.
func (d *Dice) BlitzAgainst(attackers, defenders, stopAt, defenceDice int) (attackersLeft, defendersLeft int) {
	for defenceDice >= ThirdDefenceDie && defenders >= ThirdDefenceDie && attackers > max(stopAt, 0) {
		dice := min(attackers, MaxAttackDice)
		lost := int(lossesAgainstThree()[d.throw()][d.throw()%6]) >> (2 * dice) & 3
		attackers, defenders = attackers-lost, defenders-(dice-lost)
	}
	return d.Blitz(attackers, defenders, stopAt)
}

// OutcomesAgainst is [Outcomes] for a defender who may roll a third die: among the
// 46,656 ways in which six dice can fall, those that cost the attacker 0 to 3 armies.
func OutcomesAgainst(attackDice, defenceDice int) (ways [4]int) {
	if defenceDice < ThirdDefenceDie {
		for lost, n := range Outcomes(attackDice, defenceDice) {
			ways[lost] = 6 * n
		}
		return ways
	}
	shift := 2 * min(max(attackDice, 0), MaxAttackDice)
	for _, byFace := range lossesAgainstThree() {
		for _, losses := range byFace {
			ways[losses>>shift&3]++
		}
	}
	return ways
}
