package game

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

// topology is a map in the forms that the rules read fastest. It never changes.
type topology struct {
	chart *ground.Chart
	// Simultaneous rounds number the directed borders, by source and then target.
	borders     []border
	firstBorder []int
	incoming    [][]int
}

type border struct {
	from, to board.Territory
	opposite int // the same border the other way, or -1
}

func newTopology(m *board.Map, rules Rules) topology {
	top := topology{chart: ground.ChartOf(m)}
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
