// Package ground keeps who holds each territory, and with how many armies, in the
// form that is read fastest: in zones of 64 territories, where a set is one word.
//
// Package game alone writes it. The simple strategies and the learners' arrays read
// a view's through [Of], which shows them nothing that the view's methods do not.
package ground

import (
	"iter"
	"math"
	"math/bits"

	"github.com/sortie/sortie/board"
)

// Set numbers one of the sets of territories that every zone keeps. An owner's is
// one more than its seat, and the game gives the others to teams.
type Set uint8

const (
	// Vacant holds the territories that nobody owns, or that are out of sight.
	Vacant Set = 0
	// Empty never holds any.
	Empty Set = 15
)

// Zone is 64 territories in map order, each at a place from 0 to 63, which is also its bit in a set.
type Zone struct {
	topology *zoneChart
	First    board.Territory
	Strong   uint64 // with an army to spare
	Taken    uint64 // this turn's conquests, under advance trench
	Unseen   uint64
	sets     [Empty + 1]uint64
	Owners   [64]int8
	Armies   [64]int
}

// Lowest returns the first place in a set that is not empty.
func Lowest(places uint64) uint { return uint(bits.TrailingZeros64(places)) & 63 }

// Territory returns the territory at a place.
func (z *Zone) Territory(place uint) board.Territory { return z.First + board.Territory(place) }

// In returns the zone's part of a set.
func (z *Zone) In(set Set) uint64 { return z.sets[set&Empty] }

// Flip puts places into a set, or takes them out.
func (z *Zone) Flip(set Set, places uint64) { z.sets[set&Empty] ^= places }

// hasVacancy reports whether a territory in sight is nobody's, and so has no armies.
func (z *Zone) hasVacancy() bool { return z.sets[Vacant] != z.Unseen }

// ClearSets empties every [Set], and Strong.
func (z *Zone) ClearSets() { z.sets, z.Strong = [len(z.sets)]uint64{}, 0 }

// Strongest returns the one of some places that has most armies, the earliest of equals, and those armies.
// Out of line it has no branch to mispredict: the compiler keeps one where the result is an index.
//
//go:noinline
func (z *Zone) Strongest(among uint64) (strongest uint, most int) {
	for ; among != 0; among &= among - 1 {
		place := Lowest(among)
		if armies := z.Armies[place]; armies > most {
			strongest, most = place, armies
		}
	}
	return strongest, most
}

// Count returns how many of some places have at least so many armies, and fewer than a limit.
func (z *Zone) Count(among uint64, least, limit int) (n int) {
	for ; among != 0; among &= among - 1 {
		if uint(z.Armies[Lowest(among)]-least) < uint(limit-least) {
			n++
		}
	}
	return n
}

// Survey returns the one of some places that has fewest armies, the earliest of equals, and those
// armies, or [math.MaxInt] if there are no places. It also counts those with fewer than a limit.
func (z *Zone) Survey(among uint64, limit int) (weakest uint, fewest, below int) {
	for fewest = math.MaxInt; among != 0; among &= among - 1 {
		place := Lowest(among)
		armies := z.Armies[place]
		if armies < fewest {
			weakest, fewest = place, armies
		}
		if armies < limit {
			below++
		}
	}
	return weakest, fewest, below
}

// SetArmies keeps Strong in step.
func (z *Zone) SetArmies(place uint, armies int) {
	place &= 63
	z.Armies[place] = armies
	strong := z.Strong &^ (1 << place)
	if armies > 1 {
		strong |= 1 << place
	}
	z.Strong = strong
}

// Land is a whole board.
type Land []*Zone

// NewLand returns the zones for so many territories. They have no borders; see [Chart.NewLand].
func NewLand(territories int) Land {
	zones := make([]Zone, (territories+63)/64)
	l := make(Land, len(zones))
	for i := range l {
		l[i] = &zones[i]
		l[i].First = board.Territory(64 * i)
	}
	return l
}

// CopyFrom takes over a board of the same map.
func (l Land) CopyFrom(other Land) {
	for i, z := range l {
		*z = *other[i]
	}
}

// At returns where a territory is kept.
func (l Land) At(t board.Territory) (z *Zone, place uint) { return l[int(t)>>6], uint(t) & 63 }

// Armies returns the armies on t.
func (l Land) Armies(t board.Territory) int { return l[int(t)>>6].Armies[t&63] }

// Has reports whether t is in a set.
func (l Land) Has(set Set, t board.Territory) bool { return l[int(t)>>6].In(set)>>(t&63)&1 != 0 }

// Count returns the size of a set.
func (l Land) Count(set Set) (n int) {
	for _, z := range l {
		n += bits.OnesCount64(z.In(set))
	}
	return n
}

// All yields, in map order, the territories at the places chosen in each zone.
func (l Land) All(chosen func(*Zone) uint64) iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		for _, z := range l {
			for places := chosen(z); places != 0; places &= places - 1 {
				if !yield(z.Territory(Lowest(places))) {
					return
				}
			}
		}
	}
}

// Members yields a set's territories in map order.
func (l Land) Members(set Set) iter.Seq[board.Territory] {
	return l.All(func(z *Zone) uint64 { return z.In(set) })
}

// Region is a fixed set of territories, by the zones that have any.
type Region []Part

// Part is a region's territories in one zone.
type Part struct {
	Zone   int
	Places uint64
}

// regionOf takes territories in map order.
func regionOf(territories []board.Territory) (r Region) {
	for _, t := range territories {
		if zone := int(t >> 6); len(r) == 0 || r[len(r)-1].Zone != zone {
			r = append(r, Part{Zone: zone})
		}
		r[len(r)-1].Places |= 1 << (t & 63)
	}
	return r
}

// Within reports whether all of the region is in a set.
func (r Region) Within(l Land, set Set) bool {
	var outside uint64
	for _, part := range r {
		outside |= part.Places &^ l[part.Zone].In(set)
	}
	return outside == 0
}

// Count returns how much of the region is in a set.
func (r Region) Count(l Land, set Set) (n int) {
	for _, part := range r {
		n += bits.OnesCount64(part.Places & l[part.Zone].In(set))
	}
	return n
}

// Has reports whether t, which need not exist, is in the region.
func (r Region) Has(t board.Territory) bool { return r.in(int(t)>>6)>>(t&63)&1 != 0 }

func (r Region) in(zone int) uint64 {
	for _, part := range r {
		if part.Zone == zone {
			return part.Places
		}
	}
	return 0
}
