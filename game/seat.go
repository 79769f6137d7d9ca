package game

import (
	"github.com/sortie/sortie/internal/ground"
	"iter"
	"math/bits"
)

// Seat is a player's number, from 0 in the order of play.
type Seat int8

// MaxPlayers is the most seats a game can have. The least is two.
const MaxPlayers = 8

const (
	// Nobody owns an empty territory and wins a drawn game. As a viewer it is a
	// spectator, and as an actor the referee.
	Nobody Seat = -1
	// Neutral owns armies that never act and need not be eliminated.
	Neutral Seat = MaxPlayers
)

// slots is the length of arrays indexed by [Seat.slot].
const slots = 16

// slot numbers every owner, [Nobody] and [Neutral] included, from 0.
func (s Seat) slot() int { return int(uint8(s+1) & (slots - 1)) }

// owned returns the set of an owner's territories.
func (s Seat) owned() ground.Set { return ground.Set(s.slot()) }

// seatSet is a set of seats.
type seatSet uint16

// everybody is every seat, and spectators.
const everybody = ^seatSet(0)

func (s Seat) only() seatSet { return 1 << s.slot() }

func (set seatSet) has(s Seat) bool { return uint32(set)>>s.slot()&1 != 0 }

func (set seatSet) size() int { return bits.OnesCount16(uint16(set)) }

// first returns the earliest seat of the set, or [Nobody].
func (set seatSet) first() Seat { return Seat(bits.TrailingZeros16(uint16(set))&(slots-1) - 1) }

// all yields the set's seats in order.
func (set seatSet) all() iter.Seq[Seat] {
	return func(yield func(Seat) bool) {
		for rest := set; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// nth returns the set's seat that has n before it.
func (set seatSet) nth(n int) Seat {
	for range n {
		set &= set - 1
	}
	return set.first()
}

// after returns the set's next seat after s, going round the table.
func (set seatSet) after(s Seat) Seat {
	if later := set &^ (s.only()<<1 - 1); later != 0 {
		return later.first()
	}
	return set.first()
}
