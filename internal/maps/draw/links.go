package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// maxLinks bounds the work and the size of a drawing; the longest links beyond it are left out.
const maxLinks = 20_000

// router finds a line for each link.
type router struct {
	*sheet
	shores   [][]plane.Point // the points of each territory's outline
	landings [][]landing     // the same with their costs, once asked for
	ports    [][]plane.Point // where links end in each territory so far
}

// links returns the links, and the lines of those that keep to the sea.
func (s *sheet) links() (links []Link, lanes []curve) {
	r := router{s, make([][]plane.Point, s.m.Size()), make([][]landing, s.m.Size()), make([][]plane.Point, s.m.Size())}
	for _, a := range s.arcs {
		for _, t := range [2]board.Territory{a.left, a.right} {
			if t != raster.Sea {
				r.shores[t] = append(r.shores[t], a.points...)
			}
		}
	}
	links = s.neededLinks()
	var bySea, overland []*Link
	for i := range links {
		link := &links[i]
		curves, open := r.route(link.From, link.To)
		if !open {
			overland = append(overland, link)
		} else if !s.touch(link.From, link.To) {
			bySea, lanes = append(bySea, link), append(lanes, curves...)
		}
		line := pen{scale: s.scale()}
		for _, c := range curves {
			line.curve(c)
		}
		link.Path = line.String()
		if !s.m.Borders(link.To, link.From) {
			link.Arrow = s.arrowhead(curves[len(curves)-1])
		}
	}
	fade(bySea, float64(s.m.Size()))
	fade(overland, 0.3*float64(s.m.Size()))
	return links, lanes
}

// fade makes links fainter the more of them there are beyond what the eye can follow.
func fade(links []*Link, bearable float64) {
	for _, link := range links {
		link.Opacity = math.Round(100*min(1, max(0.1, math.Pow(bearable/float64(len(links)), 0.6)))) / 100
	}
}

func (s *sheet) neededLinks() []Link {
	var needed [][2]board.Territory
	for from := range board.Territory(s.m.Size()) {
		for _, to := range s.m.Neighbours(from) {
			if !s.m.Borders(to, from) || from < to && !s.touch(from, to) {
				needed = append(needed, [2]board.Territory{from, to})
			}
		}
	}
	if len(needed) > maxLinks {
		span := func(ends [2]board.Territory) float64 { return s.centres[ends[0]].Distance(s.centres[ends[1]]) }
		slices.SortFunc(needed, func(a, b [2]board.Territory) int { return cmp.Compare(span(a), span(b)) })
		needed = needed[:maxLinks]
	}
	links := make([]Link, len(needed))
	for i, ends := range needed {
		links[i] = Link{From: ends[0], To: ends[1], Opacity: 1}
	}
	return links
}

// route returns a link's line, and whether it stays clear of other territories.
func (r *router) route(from, to board.Territory) (curves []curve, open bool) {
	if c, given := r.routes[pairOf(from, to)]; given {
		return []curve{{r.clearOfOthers(c.from), c.control, r.clearOfOthers(c.to)}}, true
	}
	if r.touch(from, to) {
		return []curve{r.stepAcross(from, to)}, true
	}
	halves, inTheWay := r.roundTheEdge(from, to)
	if inTheWay == 0 {
		return halves, true
	}
	if c, found := r.bySea(from, to); found {
		r.ports[from], r.ports[to] = append(r.ports[from], c.from), append(r.ports[to], c.to)
		return []curve{c}, true
	}
	across := r.overland(from, to)
	if inTheWay < r.obstacles(across, from, to) && across.from.Distance(across.to) > 30*r.counter {
		return halves, false
	}
	return []curve{across}, false
}

// bySea looks for a bow between facing shores, and then for a wider one round what lies between.
func (r *router) bySea(from, to board.Territory) (_ curve, found bool) {
	bends := []float64{0.12, -0.12, 0.3, -0.3, 0.5, -0.5}
	a, b := r.facingShores(from, to)
	a, b = r.ashore(from, a), r.ashore(to, b)
	for _, bend := range bends {
		if c := bent(a, b, bend); r.obstacles(c, from, to) == 0 {
			return c, true
		}
	}
	for _, bend := range bends[2:] {
		offshore := bent(r.centres[from], r.centres[to], bend).control
		if r.at(offshore) != raster.Sea {
			continue
		}
		c := curve{r.ashore(from, r.shoreFacing(from, offshore)), offshore, r.ashore(to, r.shoreFacing(to, offshore))}
		if r.obstacles(c, from, to) == 0 {
			return c, true
		}
	}
	return curve{}, false
}

// stepAcross is a short line over the middle of the outline that two shapes share.
func (r *router) stepAcross(from, to board.Territory) curve {
	shared := r.contacts[pairOf(from, to)].longest
	before, after := partWay(shared.points, 0.3), partWay(shared.points, 0.7)
	middle, rightwards := partWay(shared.points, 0.5), after.Minus(before).Turned().Unit().Times(0.6*r.counter)
	if shared.left != from {
		rightwards = rightwards.Times(-1)
	}
	return bent(middle.Minus(rightwards), middle.Plus(rightwards), 0)
}

// partWay returns the point that lies a share of the way along a line.
func partWay(line []plane.Point, share float64) plane.Point {
	left := 0.0
	for i := range line[1:] {
		left += share * line[i].Distance(line[i+1])
	}
	for i := range line[1:] {
		step := line[i].Distance(line[i+1])
		if left < step {
			return line[i].Towards(line[i+1], left/step)
		}
		left -= step
	}
	return line[len(line)-1]
}

// roundTheEdge returns the two halves of a link between opposite edges of the
// map, which leave and enter it level with each other, and the obstacles on
// them: infinite if it is no such link.
func (r *router) roundTheEdge(from, to board.Territory) ([]curve, float64) {
	a, b := r.centres[from], r.centres[to]
	w, h, middle := float64(r.grid.W), float64(r.grid.H), a.Towards(b, 0.5)
	var exit, entry plane.Point
	switch dx, dy := math.Abs(a.X-b.X), math.Abs(a.Y-b.Y); {
	case dx > 0.62*w && dy < 0.4*h:
		exit, entry = plane.Pt(0, middle.Y), plane.Pt(w, middle.Y)
	case dy > 0.7*h && dx < 0.15*w:
		exit, entry = plane.Pt(middle.X, 0), plane.Pt(middle.X, h)
	default:
		return nil, math.Inf(1)
	}
	if b.Distance(exit) < a.Distance(exit) {
		exit, entry = entry, exit
	}
	out := bent(r.ashore(from, r.shoreFacing(from, exit)), exit, 0)
	back := bent(entry, r.ashore(to, r.shoreFacing(to, entry)), 0)
	return []curve{out, back}, r.obstacles(out, from, to) + r.obstacles(back, from, to)
}

// obstacles weighs what a link's line runs over: other land a little, other
// counters and the outside of the map much more.
func (r *router) obstacles(c curve, from, to board.Territory) (weight float64) {
	steps := min(8+int(3*c.from.Distance(c.to)/r.counter), 120)
	for i := range steps {
		p := c.at((float64(i) + 0.5) / float64(steps))
		switch t := r.at(p); {
		case p.X < 0 || p.Y < 0 || p.X > float64(r.grid.W) || p.Y > float64(r.grid.H):
			weight += 30
		case t == raster.Sea || t == from || t == to:
		case p.Distance(r.centres[t]) < 1.3*r.counter:
			weight += 8
		default:
			weight++
		}
	}
	return weight
}

// overland joins two counters by the bow that hides least.
func (r *router) overland(from, to board.Territory) curve {
	var best curve
	least := math.Inf(1)
	for _, bend := range []float64{0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5} {
		c := bent(r.centres[from], r.centres[to], bend)
		c.from, c.to = c.from.Advanced(c.control, r.besideCounter(from)), c.to.Advanced(c.control, r.besideCounter(to))
		if cost := (1 + r.obstacles(c, from, to)) * (1 + math.Abs(bend)); cost < least {
			best, least = c, cost
		}
	}
	return best
}

func (s *sheet) arrowhead(c curve) string {
	ahead := c.to.Minus(c.control).Unit().Times(0.3 * s.counter)
	base, aside := c.to.Minus(ahead.Times(1.4)), ahead.Turned().Times(0.9)
	p := pen{scale: s.scale()}
	p.ring([]plane.Point{c.to.Plus(ahead.Times(0.6)), base.Plus(aside), c.to.Minus(ahead), base.Minus(aside)})
	return p.String()
}
