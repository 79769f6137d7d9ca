package draw

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/text"
)

// legend is the strip below the map. It is laid out in units of its own, so
// that it stays legible under a map of any size.
type legend struct {
	zoom, height float64
	entries      []entry
}

type entry struct {
	name, detail string
	icon         func() // draws around the origin; nil for none
	at           plane.Point
}

const legendSize, legendRow, legendMargin, iconWidth = 13.0, 26.0, 18.0, 30.0

func (p *picture) layOutLegend() legend {
	l := legend{zoom: min(max(1, min(p.g.Width/1500, 3), p.g.Width/3000), p.g.Width/600)}
	y := 0.0
	for _, group := range [][]entry{append(p.heading(), p.keys()...), p.sideEntries(), p.outcomes(), p.untitledContinents()} {
		x := p.g.Width / l.zoom // full, so that a group begins a row
		for _, e := range group {
			e.name = clipped(e.name, 40)
			width := legendSize * (1.04*textWidth(e.name) + 0.95*textWidth(" "+e.detail))
			if e.icon != nil {
				width += iconWidth
			}
			if x+width > p.g.Width/l.zoom-legendMargin {
				x, y = legendMargin, y+legendRow
			}
			e.at, x = plane.Pt(x, y-4), x+width+legendMargin
			l.entries = append(l.entries, e)
		}
	}
	l.height = (y + legendMargin) * l.zoom
	return l
}

func (p *picture) heading() []entry {
	detail := text.Count(p.m.Size(), "territory", "territories")
	if p.position != nil && p.position.Heading != "" {
		detail = p.position.Heading
	}
	return []entry{{name: p.m.Name(), detail: detail}}
}

// lineKeys explains the kinds of line that the map has.
func (p *picture) lineKeys() (keys []entry) {
	if p.g.Artwork != nil {
		return nil
	}
	const sample = "M-10 0H10"
	if slices.ContainsFunc(p.g.Links, func(l Link) bool { return l.Arrow == "" }) {
		keys = append(keys, entry{detail: "route", icon: func() { p.drawLink(Link{Path: sample, Opacity: 1}) }})
	}
	if slices.ContainsFunc(p.g.Links, func(l Link) bool { return l.Arrow != "" }) {
		keys = append(keys, entry{detail: "one way", icon: func() { p.drawLink(Link{Path: sample, Arrow: "M13 0L3 4.3 5 0 3-4.3z", Opacity: 1}) }})
	}
	if p.g.Frontiers != "" {
		keys = append(keys, entry{detail: "continents meet", icon: func() {
			p.printf(`<rect x="-10" y="-7" width="20" height="14" rx="4" fill="%s"/>`, p.continentColour(0))
			p.drawFrontier(sample)
		}})
	}
	if len(p.g.Walls) > 0 {
		keys = append(keys, entry{detail: "no crossing", icon: func() { p.drawWall(sample) }})
	}
	return keys
}

// keys explains the marks that the picture has.
func (p *picture) keys() []entry {
	keys := p.lineKeys()
	if p.shows(isUnseen) {
		keys = append(keys, entry{detail: "unseen", icon: func() {
			p.printf(`<rect x="-6" y="-7" width="18" height="14" rx="4" fill="url(#fog)" stroke="%s"/>`, inkColour)
		}})
	}
	if p.shows(func(h Holding) bool { return h.Capital }) {
		keys = append(keys, entry{detail: "capital", icon: func() { p.drawStar(plane.Pt(3, 0), 8) }})
	}
	return append(keys, p.roundKeys()...)
}

func (p *picture) sideEntries() []entry {
	if p.position == nil {
		return nil
	}
	territories, armies := map[game.Seat]int{}, map[game.Seat]int{}
	for _, h := range p.position.Holdings {
		territories[h.Owner]++
		armies[h.Owner] += h.Armies
	}
	var entries []entry
	add := func(owner game.Seat) {
		detail := fmt.Sprintf("%s, %s", text.Count(territories[owner], "territory", "territories"), text.Armies(armies[owner]))
		if hidden := p.position.Hidden; owner == game.Neutral && p.shows(isUnseen) || int(owner) < len(hidden) && hidden[owner] {
			detail += " in sight"
		}
		if teams := (game.Rules{Teams: p.position.Teams}); teams.Teams > 0 && owner != game.Neutral {
			detail = fmt.Sprintf("(team %d) %s", teams.Team(owner)+1, detail)
		}
		entries = append(entries, entry{
			name:   p.ownerName(owner),
			detail: detail + p.income(owner),
			icon:   func() { p.drawCounter(p.sideOf(owner), plane.Pt(3, 0), 7.5, "") },
		})
	}
	for seat := range p.position.Players {
		add(game.Seat(seat))
	}
	if territories[game.Neutral] > 0 {
		add(game.Neutral)
	}
	return entries
}

// untitledContinents lists those whose names found no room on the map.
func (p *picture) untitledContinents() []entry {
	var entries []entry
	for c := range board.Continent(p.m.Continents()) {
		if p.g.Artwork == nil && p.g.Continents[c].Size == 0 && len(p.m.Members(c)) > 0 {
			entries = append(entries, entry{
				name:   p.m.ContinentName(c),
				detail: fmt.Sprintf("%s (with %s)", bonusText(p.m, c), p.m.Label(p.m.Members(c)[0])),
				icon: func() {
					p.printf(`<rect x="-6" y="-7" width="18" height="14" rx="4" fill="%s" stroke="%s"/>`, p.continentColour(c), inkColour)
				},
			})
		}
	}
	return entries
}

func (p *picture) drawLegend(l legend) {
	p.printf(`<rect y="%g" width="%g" height="%.1f" fill="%s"/>`, p.g.Height, p.g.Width, l.height, paperColour)
	p.printf(`<g transform="translate(0 %g) scale(%.3f)" font-size="%g" fill="%s">`, p.g.Height, l.zoom, legendSize, inkColour)
	for _, e := range l.entries {
		if e.icon != nil {
			p.printf(`<g transform="translate(%.1f %.1f)">`, e.at.X+10, e.at.Y)
			e.icon()
			p.printf(`</g>`)
			e.at.X += iconWidth
		}
		p.printf(`<text x="%.1f" y="%.1f"><tspan font-weight="700">%s</tspan> %s</text>`, e.at.X, e.at.Y+middle*legendSize, escape(e.name), escape(e.detail))
	}
	p.printf(`</g>`)
}
