package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// seedling is what a territory grows from: a site, with an arm stretched
// halfway to each neighbour that it is to touch.
type seedling struct {
	site   plane.Point
	hands  []plane.Point
	radius float64
}

// grownSheet makes land for a map that has only coordinates. Neighbours touch
// where there is room for it, and water runs between all that are not neighbours.
func grownSheet(m *board.Map) *sheet {
	const margin, mostPixels, longestSide = 2.1, 4_000_000, 12_000
	sites := placeSites(m)
	frame := plane.Bounds(sites).Padded(margin+0.4, margin)
	size := frame.Size()
	spacing := min(72, math.Sqrt(min(mostPixels, 900_000+4000*float64(m.Size()))/(size.X*size.Y)), longestSide/max(size.X, size.Y))
	for t := range sites {
		sites[t] = sites[t].Minus(frame.Low).Times(spacing)
	}
	g := raster.New(int(size.X*spacing), int(size.Y*spacing))
	return &sheet{m: m, grid: grow(m, g, sites, spacing), blur: 2}
}

// grow makes land around sites that lie about spacing pixels apart in an empty grid.
func grow(m *board.Map, g *raster.Grid, sites []plane.Point, spacing float64) *raster.Grid {
	plant(g, seedlings(m, sites, spacing), spacing)

	area := int(spacing * spacing)
	g.Close(int(spacing / 9))
	g.Despeckle(area/4, area/8)
	g.Part(max(1, int(spacing/17)), func(a, b board.Territory) bool { return !joined(m, a, b) })
	g.Open(int(spacing / 14))
	g = roughen(g, spacing)
	g.Despeckle(area/4, 0)
	ensureLand(g, sites, int(spacing/3))
	return g
}

func seedlings(m *board.Map, sites []plane.Point, spacing float64) []seedling {
	all, nearest := make([]seedling, len(sites)), nearestDistances(sites)
	for _, ends := range landBorders(m, sites, nearest, spacing) {
		middle := sites[ends[0]].Towards(sites[ends[1]], 0.5)
		for _, t := range ends {
			all[t].hands = append(all[t].hands, middle)
		}
	}
	for t, site := range sites {
		reach := min(nearest[t], 1.5*spacing) / 2
		for _, hand := range all[t].hands {
			reach += site.Distance(hand)
		}
		all[t].site = site
		all[t].radius = min(max(1.28*reach/float64(1+len(all[t].hands)), 0.62*spacing), 1.3*spacing)
	}
	return all
}

// landBorders picks, shortest first, the borders that can be drawn as shared
// outline: not too long, past no other territory's site, and across no other such border.
func landBorders(m *board.Map, sites []plane.Point, nearest []float64, spacing float64) []pair {
	span := func(ends pair) float64 { return sites[ends[0]].Distance(sites[ends[1]]) }
	var candidates, chosen []pair
	for a, borders := range eitherWay(m) {
		for _, b := range borders {
			ends, stretch := pair{board.Territory(a), b}, 2.9
			if m.ContinentOf(ends[0]) != m.ContinentOf(b) {
				stretch = 1.9
			}
			if local := (nearest[a] + nearest[b] + spacing) / 3; ends[0] < b && span(ends) < stretch*min(local, 2*spacing) {
				candidates = append(candidates, ends)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b pair) int { return cmp.Compare(span(a), span(b)) })
	for _, ends := range candidates[:min(len(candidates), 5*len(sites))] {
		a, b := sites[ends[0]], sites[ends[1]]
		inTheWay := func(p plane.Point) bool {
			const widestAngle = -0.6 // as a cosine
			toA, toB := a.Minus(p), b.Minus(p)
			return toA.Dot(toB) < 0 && toA.Unit().Dot(toB.Unit()) < widestAngle
		}
		crosses := func(other pair) bool {
			c, d := sites[other[0]], sites[other[1]]
			return side(a, b, c)*side(a, b, d) < -1e-3 && side(c, d, a)*side(c, d, b) < -1e-3
		}
		if !slices.ContainsFunc(sites, inTheWay) && !slices.ContainsFunc(chosen, crosses) {
			chosen = append(chosen, ends)
		}
	}
	return chosen
}

// side is positive for a point on one side of the line from a to b, and negative on the other.
func side(a, b, p plane.Point) float64 { return b.Minus(a).Turned().Dot(p.Minus(a)) }

// plant gives each pixel to the nearest seedling that reaches it. Seedlings
// reach further in some parts of the map than in others, which makes capes and bays.
func plant(g *raster.Grid, all []seedling, spacing float64) {
	const swell, taper = 0.45, 0.3
	nearest, tide := make([]float32, len(g.Cells)), make([]float32, len(g.Cells))
	for t, s := range all {
		reach := s.radius * (1 + swell)
		area := plane.Bounds(append(s.hands, s.site)).Padded(reach, reach)
		for y := max(0, int(area.Low.Y)); y < min(g.H, int(area.High.Y)); y++ {
			for x := max(0, int(area.Low.X)); x < min(g.W, int(area.High.X)); x++ {
				p, i := plane.Pt(float64(x), float64(y)), y*g.W+x
				distance := p.Distance(s.site)
				for _, hand := range s.hands {
					if share := p.Along(s.site, hand); share > 0 {
						distance = min(distance, p.Distance(s.site.Towards(hand, share))+share*taper*s.radius)
					}
				}
				if distance > reach || g.Cells[i] != raster.Sea && float32(distance) >= nearest[i] {
					continue
				}
				if tide[i] == 0 {
					tide[i] = float32(1 + swell*raster.Noise(p.X/spacing*1.1, p.Y/spacing*1.1, 0))
				}
				if distance < s.radius*float64(tide[i]) {
					g.Cells[i], nearest[i] = board.Territory(t), float32(distance)
				}
			}
		}
	}
}

// roughen bends every straight line, so that borders wander and channels wind.
func roughen(g *raster.Grid, spacing float64) *raster.Grid {
	const step = 3 // the noise is costly, and smooth enough to be sampled this far apart
	columns := g.W/step + 2
	shifts := make([]plane.Point, columns*(g.H/step+2))
	for i := range shifts {
		u, v := float64(i%columns)*step*1.5/spacing, float64(i/columns)*step*1.5/spacing
		shifts[i] = plane.Pt(raster.Noise(u, v, 1), raster.Noise(u, v, 2)).Times(0.2 * spacing)
	}
	return g.Resample(g.W, g.H, func(x, y int) (int, int) {
		i, u, v := y/step*columns+x/step, float64(x%step)/step, float64(y%step)/step
		shift := shifts[i].Towards(shifts[i+1], u).Towards(shifts[i+columns].Towards(shifts[i+columns+1], u), v)
		return x + int(math.Round(shift.X)), y + int(math.Round(shift.Y))
	})
}
