// Package raster shapes grids in which each pixel belongs to a territory or to the sea.
package raster

import (
	"image"
	"image/color"

	"github.com/sortie/sortie/board"
)

// Sea is the owner of a pixel that is in no territory.
const Sea = board.None

// Grid gives each pixel's territory, row by row. Its sides are below 16,000.
type Grid struct {
	W, H  int
	Cells []board.Territory
}

// New returns a grid of open sea.
func New(w, h int) *Grid {
	g := &Grid{w, h, make([]board.Territory, w*h)}
	for i := range g.Cells {
		g.Cells[i] = Sea
	}
	return g
}

// FromImage reads an index image: owners gives the territory for each value of the blue channel.
func FromImage(img image.Image, owners *[256]board.Territory) *Grid {
	owner := func(c color.Color) board.Territory { return owners[color.NRGBAModel.Convert(c).(color.NRGBA).B] }
	box := img.Bounds()
	at := func(x, y int) board.Territory { return owner(img.At(x, y)) }
	if paletted, ok := img.(*image.Paletted); ok {
		var byIndex [256]board.Territory
		for i, c := range paletted.Palette {
			byIndex[i] = owner(c)
		}
		at = func(x, y int) board.Territory { return byIndex[paletted.ColorIndexAt(x, y)] }
	}
	g := New(box.Dx(), box.Dy())
	for y := range g.H {
		for x := range g.W {
			g.Cells[y*g.W+x] = at(box.Min.X+x, box.Min.Y+y)
		}
	}
	return g
}

// At returns a pixel's territory. All beyond the grid is sea.
func (g *Grid) At(x, y int) board.Territory {
	if uint(x) >= uint(g.W) || uint(y) >= uint(g.H) {
		return Sea
	}
	return g.Cells[y*g.W+x]
}

// Resample returns a grid of w by h whose pixels are those of g that source names.
func (g *Grid) Resample(w, h int, source func(x, y int) (int, int)) *Grid {
	out := &Grid{w, h, make([]board.Territory, w*h)}
	for y := range h {
		for x := range w {
			out.Cells[y*w+x] = g.At(source(x, y))
		}
	}
	return out
}

// Disc calls visit with each pixel of the grid within radius of x, y.
func (g *Grid) Disc(x, y, radius int, visit func(cell *board.Territory)) {
	for v := max(0, y-radius); v <= min(g.H-1, y+radius); v++ {
		for u := max(0, x-radius); u <= min(g.W-1, x+radius); u++ {
			if (u-x)*(u-x)+(v-y)*(v-y) <= radius*radius+radius {
				visit(&g.Cells[v*g.W+u])
			}
		}
	}
}

// Offset leads from one pixel to another.
type Offset struct{ X, Y int16 }

// Square returns the offset's length, squared.
func (o Offset) Square() int { return int(o.X)*int(o.X) + int(o.Y)*int(o.Y) }

// Nearest returns, for each pixel, the way to the nearest pixel that is a
// target. If there is none, every way leads far outside the grid.
func (g *Grid) Nearest(isTarget func(i int) bool) []Offset {
	const far = 16000
	ways := make([]Offset, len(g.Cells))
	for i := range ways {
		if !isTarget(i) {
			ways[i] = Offset{far, far}
		}
	}
	// Danielsson's method: one sweep down and one up, each pixel learning from the last.
	for _, dy := range []int{-1, 1} {
		for n := range g.H {
			y := n
			if dy > 0 {
				y = g.H - 1 - n
			}
			row := ways[y*g.W:][:g.W]
			if n > 0 {
				for x, way := range ways[(y+dy)*g.W:][:g.W] {
					keepNearer(&row[x], Offset{way.X, way.Y + int16(dy)})
				}
			}
			for x := 1; x < g.W; x++ {
				keepNearer(&row[x], Offset{row[x-1].X - 1, row[x-1].Y})
			}
			for x := g.W - 2; x >= 0; x-- {
				keepNearer(&row[x], Offset{row[x+1].X + 1, row[x+1].Y})
			}
		}
	}
	return ways
}

func keepNearer(way *Offset, other Offset) {
	if other.Square() < way.Square() {
		*way = other
	}
}
