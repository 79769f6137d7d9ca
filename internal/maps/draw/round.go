package draw

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// Round is the simultaneous round that led to a [Position], as its viewer was told it.
type Round struct {
	Events  []game.Event
	Incomes map[game.Seat]int // in the coming round, for the seats whose income is known
}

const (
	battleColour          = "#e0301e"
	headLength, headWidth = 9.5, 5.0 // of an arrow
)

// events returns the round's events of some kinds, if the picture has a round.
func (p *picture) events(kinds ...game.EventKind) []game.Event {
	if p.position == nil || p.position.Round == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.position.Round.Events), func(e game.Event) bool { return !slices.Contains(kinds, e.Kind) })
}

func (p *picture) centre(t board.Territory) plane.Point {
	return plane.Pt(p.g.Territories[t].X, p.g.Territories[t].Y)
}

// drawMoves draws the round's columns and battles, which go under the names and counters.
func (p *picture) drawMoves() {
	for _, e := range p.events(game.EventBattle) {
		if p.isHeld(e.To) {
			p.drawBurst(p.centre(e.To), 1.85*counterRadius)
		} else { // its name stands where the counter would
			p.drawBurst(p.centre(e.To).Minus(plane.Pt(0, 1.3*counterRadius)), 0.7*counterRadius)
		}
	}
	columns, names := p.events(game.EventMarch), []plane.Box(nil)
	if len(columns) > 0 {
		names = p.captionBoxes()
	}
	for _, e := range columns {
		ways := p.ways(e)
		ways[len(ways)-1] = shortOf(names, ways[len(ways)-1])
		for i, way := range ways {
			p.drawColumn(way, p.sideOf(e.Seat).Colour, e.Other != game.Nobody, i == len(ways)-1)
		}
	}
	for _, e := range p.events(game.EventClash) {
		p.drawBurst(p.meeting(e), 0.7*counterRadius)
	}
}

// meeting is where two columns clash: between their arrows.
func (p *picture) meeting(e game.Event) plane.Point {
	way := p.ways(e)[0]
	return way.from.Towards(way.to, 0.5)
}

// ways returns a column's line: two if it leaves by one edge of the map and comes
// back by the other, and a short one if fog hides one of its ends.
func (p *picture) ways(e game.Event) []curve {
	from, to := e.From, e.To
	const gap, bend, stub = 1.25 * counterRadius, 0.16, 4.2 * counterRadius
	between := func(a, b plane.Point, before, after float64) curve {
		c := bent(a, b, max(bend, min(0.6, 2200/math.Pow(a.Distance(b), 2.3))))
		return curve{a.Advanced(c.control, before), c.control, b.Advanced(c.control, after)}
	}
	switch {
	case from == board.None:
		return []curve{between(p.centre(to).Advanced(p.fanned(e, to), stub), p.centre(to), 0, gap)}
	case to == board.None:
		return []curve{between(p.centre(from), p.centre(from).Advanced(p.fanned(e, from), stub), gap, 0)}
	}
	a, b := p.centre(from), p.centre(to)
	if beyond, wraps := p.acrossTheEdge(from, to); wraps {
		edge := plane.Pt(min(max(beyond.X, 2), p.g.Width-2), (a.Y+b.Y)/2)
		return []curve{between(a, edge, gap, 0), between(plane.Pt(p.g.Width-edge.X, edge.Y), b, 0, gap)}
	}
	return []curve{between(a, b, gap, gap)}
}

// acrossTheEdge returns where to would be if the map were repeated beside itself, if that is the way to it.
func (p *picture) acrossTheEdge(from, to board.Territory) (plane.Point, bool) {
	a, b := p.centre(from), p.centre(to)
	wraps := math.Abs(a.X-b.X) > p.g.Width/2 && slices.ContainsFunc(p.g.Links, func(l Link) bool {
		return pairOf(l.From, l.To) == pairOf(from, to) && strings.Count(l.Path, "M") > 1
	})
	if wraps {
		b.X += math.Copysign(p.g.Width, a.X-b.X)
	}
	return b, wraps
}

// fanned turns [picture.towardsFog] aside, so that several players' columns at one territory do not hide each other.
func (p *picture) fanned(column game.Event, seen board.Territory) plane.Point {
	const apart = 0.7 // radians
	var seats []game.Seat
	for _, e := range p.events(game.EventMarch) {
		if e.From == column.From && e.To == column.To && !slices.Contains(seats, e.Seat) {
			seats = append(seats, e.Seat)
		}
	}
	sin, cos := math.Sincos(apart * (float64(slices.Index(seats, column.Seat)) - float64(len(seats)-1)/2))
	way := p.towardsFog(seen).Minus(p.centre(seen))
	return p.centre(seen).Plus(way.Times(cos)).Plus(way.Turned().Times(sin))
}

// towardsFog is a point amid a territory's unseen neighbours, which singles out none of them.
func (p *picture) towardsFog(t board.Territory) plane.Point {
	here := p.centre(t)
	var sum plane.Point
	for other := range board.Territory(p.m.Size()) {
		if joined(p.m, t, other) && p.isInFog(other) {
			there, _ := p.acrossTheEdge(t, other)
			sum = sum.Plus(there.Minus(here).Unit())
		}
	}
	if sum.Length() < 0.01 {
		sum = plane.Pt(0, -1)
	}
	return here.Plus(sum)
}

func (p *picture) drawColumn(way curve, colour string, supports, headed bool) {
	head := ""
	if headed {
		tip := way.to
		way.to = tip.Advanced(way.control, 0.7*headLength)
		base := tip.Advanced(way.control, headLength)
		aside := tip.Minus(base).Unit().Turned().Times(headWidth)
		left, right := base.Plus(aside), base.Minus(aside)
		head = fmt.Sprintf(`<path d="M%.1f %.1fL%.1f %.1f %.1f %.1fz" fill="%s" stroke="%s" stroke-width="1"/>`, tip.X, tip.Y, left.X, left.Y, right.X, right.Y, colour, darkInk)
	}
	line := fmt.Sprintf(`<path d="M%.1f %.1fQ%.1f %.1f %.1f %.1f" fill="none"`, way.from.X, way.from.Y, way.control.X, way.control.Y, way.to.X, way.to.Y)
	if supports {
		line += ` stroke-dasharray="1 6.5"`
	}
	p.printf(`%s stroke="%s" stroke-width="5"/>%[1]s stroke="%[3]s" stroke-width="3.2"/>%s`, line, darkInk, colour, head)
}

// arrowheads is what names and numbers must not hide, since it tells which way a column went.
func (p *picture) arrowheads() (heads []plane.Box) {
	for _, e := range p.events(game.EventMarch) {
		ways := p.ways(e)
		heads = append(heads, headOf(ways[len(ways)-1]))
	}
	return heads
}

func headOf(way curve) plane.Box {
	return plane.BoxAround(way.to.Advanced(way.control, headLength/2), headLength, headLength)
}

// shortOf ends an arrow before a name that could not give way to its head, if it is long enough.
func shortOf(names []plane.Box, way curve) curve {
	for short := way; short.to.Distance(short.control) > 2*headLength; short.to = short.to.Advanced(short.control, 2) {
		if !slices.ContainsFunc(names, func(name plane.Box) bool { return name.Overlap(headOf(short)) > headLength }) {
			return short
		}
	}
	return way
}

func (p *picture) captionBoxes() (boxes []plane.Box) {
	for _, c := range setCaptions(p.m, p.g, p.isHeld, p.arrowheads()...) {
		boxes = append(boxes, c.box())
	}
	return boxes
}

func (p *picture) drawBurst(at plane.Point, radius float64) {
	const rays = 12
	outline := ""
	for i := range 2 * rays {
		sin, cos := math.Sincos(float64(i) * math.Pi / rays)
		corner := at.Plus(plane.Pt(cos, sin).Times(radius * [2]float64{1, 0.7}[i%2]))
		outline += fmt.Sprintf("%.1f %.1f ", corner.X, corner.Y)
	}
	p.printf(`<path d="M%sz" fill="%s" stroke="#fff" stroke-width="1"/>`, outline, battleColour)
}
