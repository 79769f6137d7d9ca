package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// land is all that is painted, projected onto a board of some size.
type land struct {
	size   point
	pieces []piece
	cuts   []cut
	lakes  [][]point
}

// piece is a country or one of its islands.
type piece struct {
	rings [][]point
	owner board.Territory
	seeds []seed // if it is shared
}

type seed struct {
	at    point
	owner board.Territory
}

func project(s sheet, ring []point) []point {
	out := make([]point, len(ring))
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
func share(rings [][]point, claims []claim) piece {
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
func (l *land) move(to func(point) point) {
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
	g := raster.New(int(math.Round(l.size.x*zoom)), int(math.Round(l.size.y*zoom)))
	for _, p := range l.pieces {
		fill(g, zoom, p.rings, func(cell *board.Territory, at point) { *cell = p.ownerAt(at) })
	}
	for _, c := range l.cuts {
		fill(g, zoom, [][]point{c.outline}, func(cell *board.Territory, _ point) {
			if *cell == c.from {
				*cell = c.to
			}
		})
	}
	return g
}

// ownerAt picks the nearest seed, from a place a little astray, so that the lines between seeds wander.
func (p piece) ownerAt(at point) board.Territory {
	const stray, bend = 19, 46
	if len(p.seeds) == 0 {
		return p.owner
	}
	at = at.plus(point{raster.Noise(at.x/bend, at.y/bend, 1), raster.Noise(at.x/bend, at.y/bend, 2)}.times(stray))
	return slices.MinFunc(p.seeds, func(a, b seed) int { return cmp.Compare(a.at.minus(at).square(), b.at.minus(at).square()) }).owner
}

// meander makes a ruled outline wander as real borders do.
func meander(outline []point) []point {
	var ring []point
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		for t := 0.0; t < 1; t += 0.01 {
			x, y := a.x+t*(b.x-a.x), a.y+t*(b.y-a.y)
			ring = append(ring, point{x + 2.4*raster.Noise(x/5, y/3, 1), y + 1.3*raster.Noise(x/5, y/3, 2)})
		}
	}
	return ring
}

// fill visits each pixel inside rings, by the even-odd rule.
func fill(g *raster.Grid, zoom float64, rings [][]point, visit func(*board.Territory, point)) {
	crossings := make([][]float64, g.H)
	for _, ring := range rings {
		for i, a := range ring {
			a, b := a.times(zoom), ring[(i+1)%len(ring)].times(zoom)
			for y := max(0, math.Ceil(min(a.y, b.y))); y < min(max(a.y, b.y), float64(g.H)); y++ {
				crossings[int(y)] = append(crossings[int(y)], a.x+(y-a.y)/(b.y-a.y)*(b.x-a.x))
			}
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for x := max(0, int(math.Ceil(span[0]))); x < min(g.W, int(math.Ceil(span[1]))); x++ {
				visit(&g.Cells[y*g.W+x], point{float64(x), float64(y)}.times(1/zoom))
			}
		}
	}
}
