package main

import (
	"math"

	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// sketchZoom is the resolution at which land is measured.
const sketchZoom = 0.4

// layOut fits the land to the board, and evens out its territories.
func (l *land) layOut(d *description) {
	const steps = 10
	l.move(func(p plane.Point) plane.Point { return plane.Pt(p.X*d.widening, p.Y) })
	all := plane.EmptyBox()
	for _, p := range l.pieces {
		for _, at := range p.rings[0] {
			all = all.With(at)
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

// painted returns the extent of the land, without its specks.
func (l *land) painted() plane.Box {
	g, b := l.paint(sketchZoom), plane.EmptyBox()
	g.Despeckle(12, 0)
	for i, t := range g.Cells {
		if t != raster.Sea {
			b = b.With(plane.Pt(float64(i%g.W), float64(i/g.W)).Times(1 / sketchZoom))
		}
	}
	return b
}

// fitTo makes a box as large as fits within a size, and the board that box with its margins.
func (l *land) fitTo(b plane.Box, size plane.Point, margins [4]float64) {
	span := b.Size()
	k := min(size.X/span.X, size.Y/span.Y)
	l.move(func(p plane.Point) plane.Point { return p.Minus(b.Low).Times(k).Plus(plane.Pt(margins[0], margins[1])) })
	l.size = plane.Pt(math.Round(span.X*k+margins[0]+margins[2]), math.Round(span.Y*k+margins[1]+margins[3]))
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
func swelling(g *raster.Grid, wanted []float64) func(plane.Point) plane.Point {
	const stride, mesh, softness, pace = 4, 6, 7.0, 0.45 // lengths are in pixels
	type spring struct {
		at   plane.Point
		flow float64
	}
	var springs []spring
	has := sizes(g, len(wanted))
	for y := 0; y < g.H; y += stride {
		for x := 0; x < g.W; x += stride {
			if t := g.At(x, y); t != raster.Sea {
				growth := pace * min(max(wanted[t]-has[t], -0.4), 0.4)
				springs = append(springs, spring{plane.Pt(float64(x), float64(y)), growth * stride * stride / math.Pi})
			}
		}
	}
	columns, rows := g.W/mesh+2, g.H/mesh+2
	shifts := make([]plane.Point, columns*rows)
	for i := range shifts {
		node := plane.Pt(float64(i%columns), float64(i/columns)).Times(mesh)
		for _, s := range springs {
			away := node.Minus(s.at)
			shifts[i] = shifts[i].Plus(away.Times(s.flow / (away.Square() + softness*softness) / sketchZoom))
		}
	}
	return func(p plane.Point) plane.Point {
		x, u := math.Modf(min(max(p.X*sketchZoom/mesh, 0), float64(columns)-1.001))
		y, v := math.Modf(min(max(p.Y*sketchZoom/mesh, 0), float64(rows)-1.001))
		across := func(i int) plane.Point { return shifts[i].Times(1 - u).Plus(shifts[i+1].Times(u)) }
		i := int(y)*columns + int(x)
		return p.Plus(across(i).Times(1 - v)).Plus(across(i + columns).Times(v))
	}
}
