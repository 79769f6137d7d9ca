package draw

import (
	"image"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// arc is a stretch of outline with the same two owners on its sides. Both draw
// the very same points, so no gap can open between them.
type arc struct {
	left, right board.Territory
	points      []plane.Point // first and last are equal in an island's
	length      float64
}

func (a arc) inland() bool { return a.left != raster.Sea && a.right != raster.Sea }

// headings are east, south, west and north: each is a right turn from the last.
var headings = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// tracer walks the cracks between pixels, from corner to corner.
type tracer struct {
	grid   *raster.Grid
	walked []uint8 // for each corner, a bit for each heading
}

// trace returns all the outlines of a grid, with the steps of its pixels
// smoothed over about as many pixels as blur.
func trace(g *raster.Grid, blur int) []arc {
	t := tracer{g, make([]uint8, (g.W+1)*(g.H+1))}
	var arcs []arc
	var others []image.Point
	start := func(corner image.Point) {
		for heading := range headings {
			if left, right := t.sides(corner, heading); left != right && t.walked[t.index(corner)]&(1<<heading) == 0 {
				points := t.walk(corner, heading)
				arcs = append(arcs, arc{left, right, simplify(smooth(points, blur*blur)), float64(len(points) - 2)})
			}
		}
	}
	for y := range g.H + 1 {
		for x := range g.W + 1 {
			if here := g.At(x, y); here == g.At(x-1, y) && here == g.At(x, y-1) && here == g.At(x-1, y-1) {
				continue
			}
			if corner := image.Pt(x, y); t.isJunction(corner) {
				start(corner)
			} else {
				others = append(others, corner)
			}
		}
	}
	for _, corner := range others {
		start(corner) // what is still unwalked is a loop without junctions
	}
	return arcs
}

func (t *tracer) index(corner image.Point) int { return corner.Y*(t.grid.W+1) + corner.X }

// sides returns the owners left and right of the crack that leaves a corner.
func (t *tracer) sides(corner image.Point, heading int) (left, right board.Territory) {
	pixels := [5]image.Point{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}, {0, -1}}
	l, r := corner.Add(pixels[heading]), corner.Add(pixels[heading+1])
	return t.grid.At(l.X, l.Y), t.grid.At(r.X, r.Y)
}

func (t *tracer) isJunction(corner image.Point) bool {
	cracks := 0
	for heading := range headings {
		if left, right := t.sides(corner, heading); left != right {
			cracks++
		}
	}
	return cracks > 2
}

// walk follows a crack to the next junction, or round to its start. It returns
// both ends, and the middle of every step between.
func (t *tracer) walk(start image.Point, heading int) []plane.Point {
	exact := func(corner image.Point) plane.Point { return plane.Pt(float64(corner.X), float64(corner.Y)) }
	points := []plane.Point{exact(start)}
	for at := start; ; {
		next := at.Add(headings[heading])
		t.walked[t.index(at)] |= 1 << heading
		t.walked[t.index(next)] |= 1 << ((heading + 2) % 4)
		points = append(points, exact(at).Towards(exact(next), 0.5))
		at = next
		if at == start || t.isJunction(at) {
			return append(points, exact(at))
		}
		for _, turn := range [3]int{0, 1, 3} {
			if left, right := t.sides(at, (heading+turn)%4); left != right {
				heading = (heading + turn) % 4
				break
			}
		}
	}
}

// smooth averages each point with those beside it, but not so often that a small shape shrinks away.
func smooth(points []plane.Point, passes int) []plane.Point {
	for range min(passes, len(points)/4) {
		before := points[0]
		for i := 1; i < len(points)-1; i++ {
			before, points[i] = points[i], points[i].Towards(before.Towards(points[i+1], 0.5), 0.5)
		}
	}
	return points
}

// simplify drops the points that the line would pass close to anyway (Douglas and Peucker).
func simplify(points []plane.Point) []plane.Point {
	const tolerance = 0.55 // pixels
	kept := []plane.Point{points[0]}
	for ends, from := []int{len(points) - 1}, 0; len(ends) > 0; {
		to := ends[len(ends)-1]
		worst, furthest := 0, tolerance
		for i := from + 1; i < to; i++ {
			p := points[i]
			if d := p.Distance(points[from].Towards(points[to], p.Along(points[from], points[to]))); d > furthest {
				worst, furthest = i, d
			}
		}
		if worst > 0 {
			ends = append(ends, worst)
		} else {
			kept, from, ends = append(kept, points[to]), to, ends[:len(ends)-1]
		}
	}
	return kept
}

// outlines joins arcs into the closed outlines of count groups of territories.
func outlines(arcs []arc, count int, groupOf func(board.Territory) int, scale float64) []string {
	group := func(t board.Territory) int {
		if t == raster.Sea {
			return -1
		}
		return groupOf(t)
	}
	pieces := make([][][]plane.Point, count) // each runs with its group on the left
	for _, a := range arcs {
		left, right := group(a.left), group(a.right)
		if left != right && left >= 0 {
			pieces[left] = append(pieces[left], a.points)
		}
		if left != right && right >= 0 {
			backwards := slices.Clone(a.points)
			slices.Reverse(backwards)
			pieces[right] = append(pieces[right], backwards)
		}
	}
	paths := make([]string, count)
	for i := range paths {
		paths[i] = joinRings(pieces[i], scale)
	}
	return paths
}

func joinRings(pieces [][]plane.Point, scale float64) string {
	leaving := map[plane.Point][][]plane.Point{}
	for _, piece := range pieces {
		leaving[piece[0]] = append(leaving[piece[0]], piece)
	}
	p := pen{scale: scale}
	for _, piece := range pieces {
		var ring []plane.Point
		for at := piece[0]; len(leaving[at]) > 0; {
			next := leaving[at][0]
			leaving[at] = leaving[at][1:]
			ring, at = append(ring, next[:len(next)-1]...), next[len(next)-1]
		}
		if len(ring) > 2 {
			p.ring(ring)
		}
	}
	return p.String()
}
