package combat

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"sync"
)

const (
	throwMask     = 1<<13 - 1
	wordsPerBatch = 31
	eachByte      = 0x0101010101010101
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
	lost      [128 + 8]uint8 // for each throw of the batch; eight are read at once
	batch     [128]uint16
	source    rand.ChaCha8
}

// lossTable holds, for each throw, the attacker's loss under all six choices of
// dice: in two bits where two pairs are compared, and else in one.
type lossTable [throwMask + 1]uint8

// lossShift says where. It is 0 for three dice against two. A table would cost a branch on each number of dice.
func lossShift(attackDice, defenceDice int) int {
	const shifts = 0x04_25_67 // a digit for each choice, from one against one on the right
	return shifts >> ((8*attackDice + 4*defenceDice - 12) & 31) & 7
}

var allLosses = sync.OnceValue(func() *lossTable {
	var table lossTable
	for throw := range throws {
		for a := 1; a <= MaxAttackDice; a++ {
			for d := 1; d <= MaxDefenceDice; d++ {
				lost, _ := rollOf(throw, a, d).Losses()
				table[throw] |= uint8(lost) << lossShift(a, d)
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
	n, losses := 0, d.losses
	keep := func(number uint64) {
		throw := number & throwMask
		d.batch[n&127], d.lost[n&127] = uint16(throw), losses[throw]
		n += int((throw - throws) >> 63)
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
	// A lone defender holds for as many throws in a row as it wins, which are counted without a branch on each.
	if defenders == 1 {
		held := bits.TrailingZeros64(^binary.LittleEndian.Uint64(d.lost[d.next&127:])>>lossShift(MaxAttackDice, 1)&eachByte) / 8
		if left, next := attackers-held, d.next+held; held < 8 && left >= MaxAttackDice && left > stopAt && next < d.end {
			d.next = next + 1
			return left, 0
		}
	}
	return d.blitz(attackers, defenders, max(stopAt, 0))
}

func (d *Dice) blitz(attackers, defenders, stopAt int) (attackersLeft, defendersLeft int) {
	floor, next := max(stopAt, MaxAttackDice-1), d.next // above the floor the attacker rolls on with all its dice
	for attackers > stopAt && defenders > 0 {
		if next == d.end {
			d.refill()
			next = 0
		}
		if end := d.end; attackers > floor && defenders > 1 {
			for ; attackers-floor >= 16 && defenders >= 16 && end-next >= 8; next += 8 { // eight rolls at once
				lost := int(binary.LittleEndian.Uint64(d.lost[next&127:]) & (3 * eachByte) * eachByte >> 56)
				attackers, defenders = attackers-lost, defenders-(16-lost)
			}
			for ; attackers > floor && defenders > 1 && next < end; next++ {
				lost := int(d.lost[next&127] & 3)
				attackers, defenders = attackers-lost, defenders-(2-lost)
			}
			continue
		}
		attackDice, defenceDice := min(attackers, MaxAttackDice), min(defenders, MaxDefenceDice)
		pairs := min(attackDice, defenceDice)
		lost := int(d.lost[next&127]) >> lossShift(attackDice, defenceDice) & (2*pairs - 1)
		next, attackers, defenders = next+1, attackers-lost, defenders-(pairs-lost)
	}
	d.next = next
	return attackers, defenders
}
