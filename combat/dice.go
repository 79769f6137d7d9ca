package combat

import (
	"math/rand/v2"
	"sync"
)

const (
	throwMask     = 1<<13 - 1
	wordsPerBatch = 31
	longBattle    = 24 // armies
)

// Dice is a repeatable stream of rolls. The zero Dice is the stream of the zero
// seed, and a copy goes on by itself.
//
// Each 64-bit word of a ChaCha8 stream is read as four 16-bit numbers, lowest
// first. The low 13 bits of each are one throw of five dice if they are below
// 7,776, and are passed over if not. Every roll uses one throw, however many
// dice it has.
type Dice struct {
	next, end int
	losses    *lossTable
	batch     [128]uint16
	source    rand.ChaCha8
}

// lossTable holds, for each throw, the attacker's loss under all six choices
// of dice, two bits each.
type lossTable [throwMask + 1]uint16

func lossShift(attackDice, defenceDice int) int { return (4*attackDice + 2*defenceDice - 6) & 15 }

var allLosses = sync.OnceValue(func() *lossTable {
	var table lossTable
	for throw := range throws {
		for a := 1; a <= MaxAttackDice; a++ {
			for d := 1; d <= MaxDefenceDice; d++ {
				lost, _ := rollOf(throw, a, d).Losses()
				table[throw] |= uint16(lost) << lossShift(a, d)
			}
		}
	}
	return &table
})

// Seed starts the stream anew.
func (d *Dice) Seed(seed [32]byte) {
	d.source.Seed(seed)
	d.next, d.end, d.losses = 0, 0, allLosses()
}

func (d *Dice) refill() {
	if d.losses == nil {
		d.Seed([32]byte{})
	}
	n := 0
	keep := func(bits uint64) {
		d.batch[n&127] = uint16(bits & throwMask)
		n += int((bits&throwMask - throws) >> 63)
	}
	for n == 0 {
		for range wordsPerBatch {
			word := d.source.Uint64()
			keep(word)
			keep(word >> 16)
			keep(word >> 32)
			keep(word >> 48)
		}
	}
	d.next, d.end = 0, n
}

// Roll rolls 1 to 3 dice against 1 or 2. More count as the most.
func (d *Dice) Roll(attackDice, defenceDice int) Roll {
	return rollOf(d.throw(), attackDice, defenceDice)
}

func (d *Dice) throw() int {
	if d.next == d.end {
		d.refill()
	}
	d.next++
	return int(d.batch[d.next-1])
}

// Blitz rolls the most dice on both sides until no defender is left, or stopAt
// or fewer attackers are; with a stopAt of 0 that is all-in. It returns what is
// left of each side, exactly as the same calls of [Dice.Roll] would leave it.
func (d *Dice) Blitz(attackers, defenders, stopAt int) (attackersLeft, defendersLeft int) {
	stopAt = max(stopAt, 0)
	next, losses := d.next, d.losses
	for min(attackers-stopAt, defenders) > 0 {
		if next == d.end {
			d.refill()
			next, losses = 0, d.losses
		}
		// Far from its end a battle is all full rolls, and needs no look at each.
		if margin := min(attackers-max(stopAt, MaxAttackDice), defenders); margin > longBattle {
			full, lost := min(margin/2, d.end-next), 0
			for _, throw := range d.batch[next : next+full] {
				lost += int(losses[throw&throwMask]) >> lossShift(MaxAttackDice, MaxDefenceDice) & 3
			}
			next, attackers, defenders = next+full, attackers-lost, defenders-(2*full-lost)
			continue
		}
		attackDice, defenceDice := min(attackers, MaxAttackDice), min(defenders, MaxDefenceDice)
		lost := int(losses[d.batch[next&127]&throwMask]) >> lossShift(attackDice, defenceDice) & 3
		next++
		attackers -= lost
		defenders -= min(attackDice, defenceDice) - lost
	}
	d.next = next
	return attackers, defenders
}
