package draw

import (
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// berthing is how far, in counters' radii, a link's end keeps from other
// territories, so that it cannot seem to be theirs.
const berthing = 0.55

// alone reports whether no territory but t can be walked to within a distance of p.
func (s *sheet) alone(t board.Territory, p plane.Point, distance float64) bool {
	const directions = 12
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		for _, share := range [...]float64{0.25, 0.5, 0.75, 1} {
			if there := s.at(p.Plus(plane.Pt(cos, sin).Times(share * distance))); there == raster.Sea {
				break
			} else if there != t {
				return false
			}
		}
	}
	return true
}

// firm reports whether p is on t, and will still be when its outline has been smoothed.
func (s *sheet) firm(t board.Territory, p plane.Point) bool {
	step := max(1.5, 0.1*s.counter)
	return !slices.ContainsFunc([]plane.Point{{}, plane.Pt(step, 0), plane.Pt(0, step), plane.Pt(-step, 0), plane.Pt(0, -step)}, func(aside plane.Point) bool { return s.at(p.Plus(aside)) != t })
}

// landing is a point of an outline, at a cost that grows with the nearness of other land.
type landing struct {
	plane.Point
	cost float64
}

func (r *router) landingsOf(t board.Territory) []landing {
	if r.landings[t] == nil {
		for _, p := range r.shores[t] {
			l := landing{Point: p}
			if !r.alone(t, p, berthing*r.counter) {
				l.cost = 3 * r.counter
			} else if !r.alone(t, p, 2*berthing*r.counter) {
				l.cost = r.counter
			}
			r.landings[t] = append(r.landings[t], l)
		}
	}
	return r.landings[t]
}

// shoreFacing returns the landing of t that best faces p: near it, not far from
// t's centre, and not where another link ends.
func (r *router) shoreFacing(t board.Territory, p plane.Point) plane.Point {
	best, least := r.centres[t], math.Inf(1)
	for _, q := range r.landingsOf(t) {
		cost := q.cost + q.Distance(p) + 0.45*q.Distance(r.centres[t])
		for _, port := range r.ports[t] {
			cost += 2 * max(0, r.counter-q.Distance(port))
		}
		if cost < least {
			best, least = q.Point, cost
		}
	}
	return best
}

func (r *router) facingShores(from, to board.Territory) (a, b plane.Point) {
	b = r.centres[from].Towards(r.centres[to], 0.5)
	for range 2 {
		a = r.shoreFacing(from, b)
		b = r.shoreFacing(to, a)
	}
	return a, b
}

// ashore moves a point of t's outline inland, until it is plain whose it is.
func (r *router) ashore(t board.Territory, p plane.Point) plane.Point {
	for _, step := range []float64{0.4, 0.25, 0.6, 0.9, 1.3, 1.8, 2.5} {
		if inland := p.Advanced(r.centres[t], step*r.counter); r.firm(t, inland) && r.alone(t, inland, berthing*r.counter) {
			return inland
		}
	}
	return r.centres[t].Advanced(p, r.besideCounter(t))
}

// clearOfOthers moves the end of a link that was drawn by hand, if it is too near another territory.
func (r *router) clearOfOthers(p plane.Point) plane.Point {
	if t := r.at(p); t != raster.Sea && !r.alone(t, p, berthing*r.counter) {
		return r.ashore(t, p)
	}
	return p
}

// besideCounter is how far from t's centre a link over land ends.
func (r *router) besideCounter(t board.Territory) float64 {
	return max(0, min(1.35*r.counter, r.rooms[t]-1.1*berthing*r.counter))
}
