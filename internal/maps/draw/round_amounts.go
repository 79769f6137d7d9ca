package draw

import (
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/text"
)

// drawAmounts puts the number of each deployment and column where it covers least of the counters, names and other numbers.
func (p *picture) drawAmounts() {
	events := p.events(game.EventPlace, game.EventMarch)
	if len(events) == 0 {
		return
	}
	names, taken := p.captionBoxes(), p.arrowheads()
	for t := range p.m.Size() {
		if p.isHeld(board.Territory(t)) {
			taken = append(taken, plane.BoxAround(p.centre(board.Territory(t)), 2*counterRadius, 2*counterRadius))
		}
		if p.position.Holdings[t].Capital {
			taken = append(taken, plane.BoxAround(p.centre(board.Territory(t)).Plus(plane.Pt(1.1, -0.9).Times(counterRadius)), counterRadius, counterRadius))
		}
	}
	for _, e := range p.events(game.EventClash) {
		taken = append(taken, plane.BoxAround(p.meeting(e), counterRadius, counterRadius))
	}
	for _, e := range events {
		label, spots := text.Number(e.Amount), p.spots(e)
		if e.Kind == game.EventPlace {
			label = "+" + label
		}
		best, least := plane.Box{}, math.Inf(1)
		for rank, spot := range spots {
			candidate, cost := plane.BoxAround(spot, badgeWidth(label), badgeHeight), 4*float64(rank)
			for _, b := range taken {
				cost += 3 * b.Overlap(candidate)
			}
			for _, b := range names {
				cost += b.Overlap(candidate)
			}
			if cost < least {
				best, least = candidate, cost
			}
		}
		taken = append(taken, best)
		p.drawBadge(best.Centre(), label, p.sideOf(e.Seat).Colour)
	}
}

// spots lists where an event's number may stand, the best first.
func (p *picture) spots(e game.Event) (spots []plane.Point) {
	if e.Kind == game.EventPlace {
		for _, way := range []plane.Point{plane.Pt(-1.35, -0.95), plane.Pt(1.35, -0.95), plane.Pt(-1.7, 0), plane.Pt(1.7, 0), plane.Pt(0, -1.5), plane.Pt(-1.35, 0.95), plane.Pt(1.35, 0.95)} {
			spots = append(spots, p.centre(e.To).Plus(way.Times(counterRadius)))
		}
		return spots
	}
	for _, share := range []float64{0.45, 0.35, 0.55, 0.25, 0.65, 0.12} {
		for _, way := range p.ways(e) {
			spots = append(spots, way.at(share))
		}
	}
	return spots
}

const badgeSize, badgeHeight = 9.5, 13.0

func badgeWidth(label string) float64 { return max(badgeHeight, badgeSize*textWidth(label)+5) }

func (p *picture) drawBadge(at plane.Point, label, colour string) {
	width := badgeWidth(label)
	p.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%g" rx="%g" fill="#fff" stroke="%s" stroke-width="1.8"/>`,
		at.X-width/2, at.Y-badgeHeight/2, width, badgeHeight, badgeHeight/2, shade(colour, -0.15))
	p.printf(`<text x="%.1f" y="%.1f" font-size="%g" font-weight="700" text-anchor="middle" fill="%s">%s</text>`, at.X, at.Y+middle*badgeSize, badgeSize, darkInk, label)
}
