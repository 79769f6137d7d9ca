package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// Lengths of shared outline, in units of the board: less than a corner is no
// border, and a border is made at least plain enough for anybody to see.
const corner, plain = 4, 17

// generalise thickens the land, drops what is too fine to see, opens the straits and paints the lakes.
func generalise(d *description, l *land, zoom float64) *raster.Grid {
	g := l.paint(zoom)
	g.Despeckle(60, 0)
	g.Grow(func(t board.Territory) int { return cmp.Or(d.thickened[t], 1) })
	g.Close(2)
	g.Part(4, func(a, b board.Territory) bool {
		return slices.Contains(d.routes, pairOf(a, b)) || slices.Contains(d.apart, pairOf(a, b)) ||
			d.given && !slices.Contains(d.spec.Territories[a].Neighbours, b)
	})
	g.Open(2)
	g.Despeckle(230, 350)
	for _, lake := range l.lakes {
		fill(g, zoom, [][]plane.Point{lake}, func(cell *board.Territory, _ plane.Point) { *cell = raster.Sea })
	}
	g.Close(1)
	g.Despeckle(230, 120)
	return g
}

// contacts returns the pixels along which each two territories touch.
func contacts(g *raster.Grid) map[pair][]plane.Point {
	found := map[pair][]plane.Point{}
	for i, a := range g.Cells {
		x, y := i%g.W, i/g.W
		for _, b := range [2]board.Territory{g.At(x+1, y), g.At(x, y+1)} {
			if a != b && a != raster.Sea && b != raster.Sea {
				found[pairOf(a, b)] = append(found[pairOf(a, b)], plane.Pt(float64(x), float64(y)))
			}
		}
	}
	return found
}

func inOrder(touching map[pair][]plane.Point) []pair {
	return slices.SortedFunc(maps.Keys(touching), func(a, b pair) int { return slices.Compare(a[:], b[:]) })
}

// widenBorders lets territories that barely touch take a little from those beside them.
func widenBorders(g *raster.Grid, zoom float64) {
	touching := contacts(g)
	for _, sides := range inOrder(touching) {
		if length := float64(len(touching[sides])) / zoom; length >= corner && length < plain {
			widen(g, sides, centre(touching[sides]), int(0.55*plain*zoom))
		}
	}
	g.Despeckle(230, 0)
}

// widen gives the land near a place to the nearer of two territories, tapering away from them.
func widen(g *raster.Grid, sides pair, at plane.Point, radius int) {
	left, top, side := int(at.X)-3*radius, int(at.Y)-3*radius, 6*radius
	near := g.Resample(side, side, func(x, y int) (int, int) { return left + x, top + y })
	for i, way := range near.Nearest(func(i int) bool { return slices.Contains(sides[:], near.Cells[i]) }) {
		x, y := i%side, i/side
		reach := 0.55 * float64(radius) * max(0, 1-plane.Pt(float64(x-side/2), float64(y-side/2)).Square()/float64(6*radius*radius))
		if near.Cells[i] != raster.Sea && float64(way.Square()) <= reach*reach {
			g.Cells[(top+y)*g.W+left+x] = near.At(x+int(way.X), y+int(way.Y))
		}
	}
}

// survey completes a description's map with the places and borders of its picture.
// It returns the borders that are still hard to see.
func survey(d *description, g *raster.Grid, zoom float64) (faint []pair) {
	territories, touching := d.spec.Territories, contacts(g)
	for t, heart := range g.Hearts(len(territories)) {
		territories[t].X, territories[t].Y = int(float64(heart.X)/zoom), int(float64(heart.Y)/zoom)
	}
	borders := slices.Clone(d.routes)
	for _, sides := range inOrder(touching) {
		if length := float64(len(touching[sides])) / zoom; length >= corner {
			if borders = append(borders, sides); length < 0.7*plain {
				faint = append(faint, sides)
			}
		}
	}
	for _, sides := range borders {
		for i, t := range sides {
			territories[t].Neighbours = append(territories[t].Neighbours, sides[1-i])
		}
	}
	return faint
}
