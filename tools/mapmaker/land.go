package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// land is all that is painted, projected onto a board of some size.
type land struct {
	size   plane.Point
	pieces []piece
	cuts   []cut
	lakes  [][]plane.Point
}

// piece is a country or one of its islands.
type piece struct {
	rings [][]plane.Point
	owner board.Territory
	seeds []seed // if it is shared
}

type seed struct {
	at    plane.Point
	owner board.Territory
}

func project(s sheet, ring []plane.Point) []plane.Point {
	out := make([]plane.Point, len(ring))
	for i, p := range ring {
		out[i] = s(p)
	}
	return out
}

// gather projects the land that a description claims.
func gather(d *description, earth *topology) *land {
	l := &land{size: d.size}
	for _, layer := range []string{"countries", "subunits"} {
		for code, rings := range earth.polygons(layer) {
			middle := centre(rings[0])
			claims := slices.DeleteFunc(slices.Clone(d.claims), func(c claim) bool {
				return !c.area.holds(middle) || !slices.Contains(c.codes, cmp.Or(code, "?"))
			})
			if len(claims) > 0 && (claims[0].territory != raster.Sea || claims[0].seeds != nil) {
				l.pieces = append(l.pieces, share(rings, claims))
			}
		}
	}
	for _, c := range d.cuts {
		c.outline = project(c.sheet, meander(c.outline))
		l.cuts = append(l.cuts, c)
	}
	for _, rings := range earth.polygons("lakes") {
		for _, area := range d.lakes {
			if area.holds(centre(rings[0])) {
				l.lakes = append(l.lakes, project(area.sheet, rings[0]))
			}
		}
	}
	return l
}

// share gives a piece to the first claim or, if that has seeds, to all that have.
func share(rings [][]plane.Point, claims []claim) piece {
	p, s := piece{owner: claims[0].territory}, claims[0].area.sheet
	for _, ring := range rings {
		p.rings = append(p.rings, project(s, ring))
	}
	for _, c := range claims {
		for _, at := range c.seeds {
			if claims[0].seeds != nil {
				p.seeds = append(p.seeds, seed{s(at), c.territory})
			}
		}
	}
	return p
}

// move sends every point somewhere else.
func (l *land) move(to func(plane.Point) plane.Point) {
	for _, p := range l.pieces {
		for i, ring := range p.rings {
			p.rings[i] = project(to, ring)
		}
		for i, s := range p.seeds {
			p.seeds[i].at = to(s.at)
		}
	}
	for i, c := range l.cuts {
		l.cuts[i].outline = project(to, c.outline)
	}
	for i, lake := range l.lakes {
		l.lakes[i] = project(to, lake)
	}
}

// paint returns the land, without its lakes, at zoom pixels to the unit.
func (l *land) paint(zoom float64) *raster.Grid {
	g := raster.New(int(math.Round(l.size.X*zoom)), int(math.Round(l.size.Y*zoom)))
	for _, p := range l.pieces {
		fill(g, zoom, p.rings, func(cell *board.Territory, at plane.Point) { *cell = p.ownerAt(at) })
	}
	for _, c := range l.cuts {
		fill(g, zoom, [][]plane.Point{c.outline}, func(cell *board.Territory, _ plane.Point) {
			if *cell == c.from {
				*cell = c.to
			}
		})
	}
	return g
}

// ownerAt picks the nearest seed, from a place a little astray, so that the lines between seeds wander.
func (p piece) ownerAt(at plane.Point) board.Territory {
	const stray, bend = 19, 46
	if len(p.seeds) == 0 {
		return p.owner
	}
	at = at.Plus(plane.Pt(raster.Noise(at.X/bend, at.Y/bend, 1), raster.Noise(at.X/bend, at.Y/bend, 2)).Times(stray))
	return slices.MinFunc(p.seeds, func(a, b seed) int { return cmp.Compare(a.at.Minus(at).Square(), b.at.Minus(at).Square()) }).owner
}

// meander makes a ruled outline wander as real borders do.
func meander(outline []plane.Point) []plane.Point {
	var ring []plane.Point
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		for t := 0.0; t < 1; t += 0.01 {
			x, y := a.X+t*(b.X-a.X), a.Y+t*(b.Y-a.Y)
			ring = append(ring, plane.Pt(x+2.4*raster.Noise(x/5, y/3, 1), y+1.3*raster.Noise(x/5, y/3, 2)))
		}
	}
	return ring
}

// fill visits each pixel inside rings, by the even-odd rule.
func fill(g *raster.Grid, zoom float64, rings [][]plane.Point, visit func(*board.Territory, plane.Point)) {
	crossings := make([][]float64, g.H)
	for _, ring := range rings {
		for i, a := range ring {
			a, b := a.Times(zoom), ring[(i+1)%len(ring)].Times(zoom)
			for y := max(0, math.Ceil(min(a.Y, b.Y))); y < min(max(a.Y, b.Y), float64(g.H)); y++ {
				crossings[int(y)] = append(crossings[int(y)], a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
			}
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for x := max(0, int(math.Ceil(span[0]))); x < min(g.W, int(math.Ceil(span[1]))); x++ {
				visit(&g.Cells[y*g.W+x], plane.Pt(float64(x), float64(y)).Times(1/zoom))
			}
		}
	}
}
