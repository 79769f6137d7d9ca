package main

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// description is a file of the folder maps. README.md explains its lines.
type description struct {
	chart atlas.Chart
	spec  board.Spec // without borders and coordinates, unless it is given
	given bool

	size     plane.Point // of the board, if the land is not to be fitted
	fit      plane.Point
	margins  [4]float64 // west, north, east, south
	evenness float64
	widening float64

	sheets    map[string]sheet
	here      area // where claims lie that do not say
	claims    []claim
	cuts      []cut
	lakes     []area
	thickened map[board.Territory]int
	routes    []pair
	apart     []pair
}

// pair is two territories, the lower first.
type pair [2]board.Territory

func pairOf(a, b board.Territory) pair { return pair{min(a, b), max(a, b)} }

// area is a box of longitudes and latitudes on one sheet.
type area struct {
	sheet                    sheet
	west, south, east, north float64
}

func (a area) holds(p plane.Point) bool {
	return a.west <= p.X && p.X <= a.east && a.south <= p.Y && p.Y <= a.north
}

// claim gives a territory those pieces of some countries whose middles lie in an
// area. Claims with seeds share a piece, each taking what is nearest.
type claim struct {
	territory board.Territory // the sea, for land that is left out
	codes     []string
	area      area
	seeds     []plane.Point
}

// cut moves the part of one territory that lies within an outline to another.
type cut struct {
	from, to board.Territory
	sheet    sheet
	outline  []plane.Point
}
