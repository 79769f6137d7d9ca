// Package combat settles battles, with dice or by one of three diceless rules.
// It knows numbers of armies and nothing of maps.
//
// "Attackers" are always the armies that can fight: one fewer than stand on the
// attacking territory.
package combat

// The most dice that each side may roll under the classic rules.
const (
	MaxAttackDice  = 3
	MaxDefenceDice = 2
)

// Roll is one throw of both sides' dice, each side's highest first. A die that
// was not rolled is 0.
type Roll struct {
	Attack, Defence [3]uint8
}

// Losses returns the armies that the roll costs each side. The highest dice are
// compared, then the next highest, and so on; the attacker loses a tie.
func (r Roll) Losses() (attacker, defender int) {
	for i, d := range r.Defence {
		switch a := r.Attack[i]; {
		case a == 0 || d == 0:
		case a > d:
			defender++
		default:
			attacker++
		}
	}
	return attacker, defender
}

// Count returns how many dice each side rolled.
func (r Roll) Count() (attack, defence int) {
	for _, die := range r.Attack {
		attack += int(min(die, 1))
	}
	for _, die := range r.Defence {
		defence += int(min(die, 1))
	}
	return attack, defence
}

// throws is the number of ways in which five dice can fall.
const throws = 6 * 6 * 6 * 6 * 6

// rollOf reads a throw as five base-6 digits, lowest first: three for the
// attacker, two for the defender. Each side uses as many as it rolls.
func rollOf(throw, attackDice, defenceDice int) Roll {
	var r Roll
	fill := func(dice []uint8, digits int) {
		for i := range dice {
			dice[i] = uint8(digits%6) + 1
			digits /= 6
			for j := i; j > 0 && dice[j] > dice[j-1]; j-- {
				dice[j], dice[j-1] = dice[j-1], dice[j]
			}
		}
	}
	fill(r.Attack[:min(max(attackDice, 0), MaxAttackDice)], throw)
	fill(r.Defence[:min(max(defenceDice, 0), MaxDefenceDice)], throw/(6*6*6))
	return r
}

// Outcomes counts, among the 7,776 ways in which five dice can fall, those that
// cost the attacker 0, 1 and 2 armies when the sides roll so many dice. More
// dice than a side may roll count as the most.
func Outcomes(attackDice, defenceDice int) (ways [3]int) {
	for throw := range throws {
		lost, _ := rollOf(throw, attackDice, defenceDice).Losses()
		ways[lost]++
	}
	return ways
}
