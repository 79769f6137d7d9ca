package main

import (
	"math"

	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// sketchZoom is the resolution at which land is measured.
const sketchZoom = 0.4

// layOut fits the land to the board, and evens out its territories.
func (l *land) layOut(d *description) {
	const steps = 10
	l.move(func(p point) point { return point{p.x * d.widening, p.y} })
	all := emptyBox()
	for _, p := range l.pieces {
		for _, at := range p.rings[0] {
			all.add(at)
		}
	}
	spare := [4]float64{100, 100, 100, 100}
	l.fitTo(all, d.fit, spare)
	for range 2 { // seeds may leave out much of a piece
		l.fitTo(l.painted(), d.fit, spare)
	}
	wanted := sizes(l.paint(sketchZoom), len(d.spec.Territories))
	for t := range wanted {
		wanted[t] *= 1 - d.evenness
	}
	for range steps {
		l.move(swelling(l.paint(sketchZoom), wanted))
		l.fitTo(l.painted(), d.fit, spare)
	}
	l.fitTo(l.painted(), d.fit, d.margins)
}

type box struct{ low, high point }

func emptyBox() box { return box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}} }

func (b *box) add(p point) {
	*b = box{point{min(b.low.x, p.x), min(b.low.y, p.y)}, point{max(b.high.x, p.x), max(b.high.y, p.y)}}
}

// painted returns the extent of the land, without its specks.
func (l *land) painted() box {
	g, b := l.paint(sketchZoom), emptyBox()
	g.Despeckle(12, 0)
	for i, t := range g.Cells {
		if t != raster.Sea {
			b.add(point{float64(i % g.W), float64(i / g.W)}.times(1 / sketchZoom))
		}
	}
	return b
}

// fitTo makes a box as large as fits within a size, and the board that box with its margins.
func (l *land) fitTo(b box, size point, margins [4]float64) {
	span := b.high.minus(b.low)
	k := min(size.x/span.x, size.y/span.y)
	l.move(func(p point) point { return p.minus(b.low).times(k).plus(point{margins[0], margins[1]}) })
	l.size = point{math.Round(span.x*k + margins[0] + margins[2]), math.Round(span.y*k + margins[1] + margins[3])}
}

// sizes says how large each territory looks, as a logarithm less their mean. It
// counts both area and width, since a counter needs both.
func sizes(g *raster.Grid, count int) []float64 {
	areas, sizes, mean := make([]float64, count), make([]float64, count), 0.0
	for _, t := range g.Cells {
		if t != raster.Sea {
			areas[t]++
		}
	}
	for t, heart := range g.Hearts(count) {
		sizes[t] = (math.Log(areas[t]+1)/2 + math.Log(heart.Room+0.5)) / 2
		mean += sizes[t] / float64(count)
	}
	for t := range sizes {
		sizes[t] -= mean
	}
	return sizes
}

// swelling returns a smooth motion that takes each territory part of the way to
// its wanted size: land that is too small is a spring, and land too large a drain.
func swelling(g *raster.Grid, wanted []float64) func(point) point {
	const stride, mesh, softness, pace = 4, 6, 7.0, 0.45 // lengths are in pixels
	type spring struct {
		at   point
		flow float64
	}
	var springs []spring
	has := sizes(g, len(wanted))
	for y := 0; y < g.H; y += stride {
		for x := 0; x < g.W; x += stride {
			if t := g.At(x, y); t != raster.Sea {
				growth := pace * min(max(wanted[t]-has[t], -0.4), 0.4)
				springs = append(springs, spring{point{float64(x), float64(y)}, growth * stride * stride / math.Pi})
			}
		}
	}
	columns, rows := g.W/mesh+2, g.H/mesh+2
	shifts := make([]point, columns*rows)
	for i := range shifts {
		node := point{float64(i % columns), float64(i / columns)}.times(mesh)
		for _, s := range springs {
			away := node.minus(s.at)
			shifts[i] = shifts[i].plus(away.times(s.flow / (away.square() + softness*softness) / sketchZoom))
		}
	}
	return func(p point) point {
		x, u := math.Modf(min(max(p.x*sketchZoom/mesh, 0), float64(columns)-1.001))
		y, v := math.Modf(min(max(p.y*sketchZoom/mesh, 0), float64(rows)-1.001))
		across := func(i int) point { return shifts[i].times(1 - u).plus(shifts[i+1].times(u)) }
		i := int(y)*columns + int(x)
		return p.plus(across(i).times(1 - v)).plus(across(i + columns).times(v))
	}
}
