package game

import (
	"iter"
	"slices"

	"github.com/sortie/sortie/board"
)

// bitset holds one bit for each territory, in as many words as the map needs.
type bitset []uint64

// maxWords is the length of a bitset for the largest map.
const maxWords = 4096 / 64

func (b bitset) has(t board.Territory) bool { return b[t>>6]>>(t&63)&1 != 0 }

func (b bitset) flip(t board.Territory) { b[t>>6] ^= 1 << (t & 63) }

func (b bitset) add(t board.Territory) { b[t>>6] |= 1 << (t & 63) }

// all yields the set's territories in map order.
func (b bitset) all() iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(territoryAt(i, word)) {
					return
				}
			}
		}
	}
}

// region is a fixed set of territories, as the words of a bitset that are not empty.
type region []chunk

type chunk struct {
	word int
	mask uint64
}

// regionOf takes territories in map order.
func regionOf(territories []board.Territory) region {
	var r region
	for _, t := range territories {
		if word := int(t >> 6); len(r) == 0 || r[len(r)-1].word != word {
			r = append(r, chunk{word: word})
		}
		r[len(r)-1].mask |= 1 << (t & 63)
	}
	return r
}

func (r region) within(b bitset) bool {
	var outside uint64
	for _, c := range r {
		outside |= c.mask &^ b[c.word]
	}
	return outside == 0
}

func (r region) meets(b bitset) bool {
	var common uint64
	for _, c := range r {
		common |= c.mask & b[c.word]
	}
	return common != 0
}

// topology is a map in the forms that the rules read fastest. It never changes.
type topology struct {
	adjacent   []region
	continents []continent
	// Under fog a territory sees itself, and across its borders in either direction.
	around []region
	// Simultaneous rounds number the directed borders, by source and then target.
	borders     []border
	firstBorder []int
	incoming    [][]int
}

type continent struct {
	region
	size, bonus int
}

type border struct {
	from, to board.Territory
	opposite int // the same border the other way, or -1
}

func newTopology(m *board.Map, rules Rules) topology {
	var top topology
	for t := range board.Territory(m.Size()) {
		top.adjacent = append(top.adjacent, regionOf(m.Neighbours(t)))
	}
	for c := range board.Continent(m.Continents()) {
		members := m.Members(c)
		top.continents = append(top.continents, continent{regionOf(members), len(members), m.Bonus(c) * min(len(members), 1)})
	}
	for t := board.Territory(0); rules.Fog && int(t) < m.Size(); t++ {
		near := slices.Concat(m.Neighbours(t), m.Incoming(t), []board.Territory{t})
		slices.Sort(near)
		top.around = append(top.around, regionOf(near))
	}
	if rules.Mode == Simultaneous {
		top.numberBorders(m)
	}
	return top
}

func (top *topology) numberBorders(m *board.Map) {
	top.incoming = make([][]int, m.Size())
	for from := range board.Territory(m.Size()) {
		top.firstBorder = append(top.firstBorder, len(top.borders))
		for _, to := range m.Neighbours(from) {
			top.incoming[to] = append(top.incoming[to], len(top.borders))
			top.borders = append(top.borders, border{from: from, to: to})
		}
	}
	for i, b := range top.borders {
		top.borders[i].opposite = top.borderIndex(m, b.to, b.from)
	}
}

// borderIndex returns the number of a directed border, or -1 if there is none.
func (top *topology) borderIndex(m *board.Map, from, to board.Territory) int {
	i, found := slices.BinarySearch(m.Neighbours(from), to)
	if !found {
		return -1
	}
	return top.firstBorder[from] + i
}
