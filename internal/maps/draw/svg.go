package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/text"
)

// Position is who holds what, for [SVG].
type Position struct {
	Heading  string    // such as "Round 3"; may be empty
	Players  []string  // by seat, at most eight
	Holdings []Holding // in map order
	Teams    int       // as in [game.Rules]
	Hidden   []bool    // by seat: fog may hide some of its land; may be nil
	Round    *Round    // that led to it; may be nil
}

// Holding is one territory of a [Position].
type Holding struct {
	Owner           game.Seat
	Armies          int
	Unseen, Capital bool
}

const (
	counterRadius = 0.8 * unit

	seaColour     = "#cfe3ec"
	inkColour     = "#27313b"
	routeColour   = "#2f5169"
	arrowColour   = "#8c1d2f"
	paperColour   = "#fbf8f1"
	emptyColour   = "#f1ede2"
	fogColour     = "#c3c8cd"
	capitalColour = "#ffd23f"
)

// picture is an SVG being written.
type picture struct {
	bytes.Buffer
	m        *board.Map
	g        *Geometry
	position *Position
	palette  Palette
}

// SVG draws a map, with a position on it unless that is nil, and on its artwork
// if it has any. The picture needs no other file, and runs no script.
func SVG(m *board.Map, g *Geometry, position *Position) []byte {
	p := &picture{m: m, g: g, position: position, palette: Colours()}
	legend := p.layOutLegend()
	w, h := g.Width, tenth(g.Height+legend.height)
	shown := max(900/w, 1) // never so small that the names cannot be read
	p.printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g" width="%.0f" height="%.0f" role="img" fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round" font-family="Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif">`,
		w, h, w*shown, h*shown)
	p.printf(`<title>%s</title>`, escape(m.Name()))
	if g.Artwork != nil {
		p.drawArtwork()
	} else {
		p.drawSea()
		p.drawLand()
		p.drawLinks()
		p.drawTitles()
	}
	p.drawMoves()
	p.drawCaptions()
	p.drawCounters()
	p.drawAmounts()
	p.drawLegend(legend)
	p.printf(`</svg>`)
	return p.Bytes()
}

func (p *picture) printf(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func escape(s string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text.Safe(s))) // a Builder never fails
	return b.String()
}

// side returns how the owner of t is shown, if it has one.
func (p *picture) side(t board.Territory) (Side, bool) {
	if !p.isHeld(t) {
		return Side{}, false
	}
	return p.sideOf(p.position.Holdings[t].Owner), true
}

func (p *picture) isHeld(t board.Territory) bool {
	return p.position != nil && p.position.Holdings[t].Owner != game.Nobody
}

func (p *picture) isInFog(t board.Territory) bool {
	return p.position != nil && p.position.Holdings[t].Unseen
}

func (p *picture) sideOf(owner game.Seat) Side {
	if owner == game.Neutral {
		return p.palette.Neutral
	}
	return p.palette.Seats[owner]
}

func (p *picture) continentColour(c board.Continent) string {
	return p.palette.Continents[p.g.Continents[c].Colour]
}

func (p *picture) drawSea() {
	p.printf(`<defs><path id="coast" d="%s"/>`, p.g.Coast)
	for c, region := range p.g.Continents {
		p.printf(`<path id="continent%d" d="%s"/>`, c, region.Path)
	}
	p.printf(`<radialGradient id="sea" r=".75"><stop offset=".3" stop-color="%s"/><stop offset="1" stop-color="#b2cfdf"/></radialGradient></defs>`, seaColour)
	p.printf(`<rect width="%g" height="%g" fill="url(#sea)"/>`, p.g.Width, p.g.Height)
	p.printf(`<g fill="none" stroke="#fff" stroke-opacity=".2">`)
	for _, width := range []int{26, 16, 8} {
		p.printf(`<use href="#coast" stroke-width="%d"/>`, width)
	}
	p.printf(`</g>`)
	if p.position == nil {
		p.printf(`<use href="#coast" y="2" fill="%s" opacity=".25"/>`, routeColour)
		return
	}
	// Owners colour the land, so continents are told by a band along their shores.
	for c := range board.Continent(p.m.Continents()) {
		p.printf(`<use href="#continent%d" fill="none" stroke="%s" stroke-width="8"/>`, c, shade(p.continentColour(c), -0.08))
	}
}

// shows reports whether any territory of the position is of a kind.
func (p *picture) shows(kind func(Holding) bool) bool {
	return p.position != nil && slices.ContainsFunc(p.position.Holdings, kind)
}

func isUnseen(h Holding) bool { return h.Unseen }

// about is a territory's tooltip.
func (p *picture) about(t board.Territory) string {
	about := fmt.Sprintf("%s (%s)", p.m.Label(t), p.m.ContinentName(p.m.ContinentOf(t)))
	if p.isHeld(t) {
		holding := p.position.Holdings[t]
		about += fmt.Sprintf(": %s, %s", p.ownerName(holding.Owner), text.Armies(holding.Armies))
	} else if p.isInFog(t) {
		about += ": unseen"
	}
	return escape(about)
}

func (p *picture) defineFog() {
	if p.shows(isUnseen) {
		p.printf(`<defs><pattern id="fog" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="7" height="7" fill="%s"/><rect width="3" height="7" fill="%s"/></pattern></defs>`,
			fogColour, shade(fogColour, 0.3))
	}
}

func (p *picture) drawLand() {
	p.defineFog()
	p.printf(`<g stroke="%s" stroke-opacity=".5" stroke-width=".8">`, inkColour)
	for t := range board.Territory(p.m.Size()) {
		c := p.m.ContinentOf(t)
		fill := shade(p.continentColour(c), [...]float64{0, 0.2, -0.05, 0.1, 0.3}[t%5])
		if side, held := p.side(t); held {
			fill = side.Land
		} else if p.isInFog(t) {
			fill = "url(#fog)"
		} else if p.position != nil {
			fill = emptyColour
		}
		p.printf(`<path fill="%s" d="%s"><title>%s</title></path>`, fill, p.g.Territories[t].Path, p.about(t))
	}
	p.printf(`</g><use href="#coast" fill="none" stroke="%s" stroke-width="1.4" stroke-opacity=".85"/>`, inkColour)
	p.drawFrontier(p.g.Frontiers)
	for _, wall := range p.g.Walls {
		p.drawWall(wall.Path)
	}
}

func (p *picture) ownerName(owner game.Seat) string {
	if owner == game.Neutral {
		return "neutral"
	}
	return p.position.Players[owner]
}

// shade moves a colour "#rrggbb" part of the way to white or, if negative, to black.
func shade(colour string, share float64) string {
	rgb, _ := strconv.ParseUint(colour[1:], 16, 32)
	out := "#"
	for _, shift := range []int{16, 8, 0} {
		v := float64(rgb >> shift & 0xff)
		out += fmt.Sprintf("%02x", int(v+max(share, 0)*(255-v)+min(share, 0)*v))
	}
	return out
}

// drawFrontier draws an open line, since armies cross it like any border. Only walls are solid.
func (p *picture) drawFrontier(path string) {
	p.printf(`<path d="%s" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="4" stroke-linecap="butt"/>`, path)
	p.printf(`<path d="%s" fill="none" stroke="%s" stroke-opacity=".85" stroke-width="1.4" stroke-dasharray="6 3 .1 3"/>`, path, inkColour)
}

func (p *picture) drawWall(path string) {
	p.printf(`<path d="%s" fill="none" stroke="%s" stroke-width="4"/><path d="%[1]s" fill="none" stroke="%[3]s" stroke-width="1.2" stroke-dasharray="1 4"/>`,
		path, inkColour, paperColour)
}

func (p *picture) drawLinks() {
	p.printf(`<defs><marker id="port" viewBox="-4 -4 8 8" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse"><circle r="2.6" fill="#fff" stroke="%s" stroke-width="1.5"/></marker></defs>`, routeColour)
	for _, link := range p.g.Links {
		p.drawLink(link)
	}
}

func (p *picture) drawLink(link Link) {
	if link.Arrow == "" {
		p.printf(`<path d="%s" fill="none" stroke="%s" stroke-width="1.5" stroke-dasharray="3.5 3.5" marker-start="url(#port)" marker-end="url(#port)" opacity="%g"/>`,
			link.Path, routeColour, link.Opacity)
		return
	}
	p.printf(`<g opacity="%g"><path d="%s" fill="none" stroke="%s" stroke-width="1.6"/><path d="%s" fill="%[3]s"/></g>`,
		link.Opacity, link.Path, arrowColour, link.Arrow)
}

// middle is how far below the middle of a line of text its baseline lies, in heights of its letters.
const middle = 0.35

func (p *picture) drawTitles() {
	p.printf(`<g text-anchor="middle" font-weight="700">`)
	for c := range board.Continent(p.m.Continents()) {
		if r := p.g.Continents[c]; r.Size > 0 {
			p.printf(`<text x="%g" y="%.1f" font-size="%g" letter-spacing="%.1f" fill="%s">%s <tspan fill="%s">%s</tspan></text>`,
				r.X, r.Y+middle*r.Size, r.Size, titleSpacing*r.Size, shade(p.continentColour(c), -0.5),
				escape(strings.ToUpper(p.m.ContinentName(c))), inkColour, bonusText(p.m, c))
		}
	}
	p.printf(`</g>`)
}

func (p *picture) drawCaptions() {
	p.printf(`<g text-anchor="middle" font-weight="600" fill="%s" stroke="#fff" stroke-opacity=".6" stroke-width="2.2" paint-order="stroke" pointer-events="none">`, inkColour)
	for _, c := range setCaptions(p.m, p.g, p.isHeld, p.arrowheads()...) {
		for i, line := range c.lines {
			y := c.centre.Y + ((float64(i)-float64(len(c.lines)-1)/2)*lineHeight+middle)*c.size
			p.printf(`<text x="%g" y="%.1f" font-size="%.1f">%s</text>`, c.centre.X, y, c.size, escape(line))
		}
	}
	p.printf(`</g>`)
}

func (p *picture) drawCounters() {
	for t, shape := range p.g.Territories {
		if side, held := p.side(board.Territory(t)); held {
			p.drawCounter(side, plane.Pt(shape.X, shape.Y), counterRadius, strconv.Itoa(p.position.Holdings[t].Armies))
		}
		if p.position != nil && p.position.Holdings[t].Capital {
			p.drawStar(plane.Pt(shape.X+1.1*counterRadius, shape.Y-0.9*counterRadius), 0.75*counterRadius)
		}
	}
}

func (p *picture) drawStar(at plane.Point, radius float64) {
	p.printf(`<path transform="translate(%.1f %.1f) scale(%.1f)" d="M0-1L.29-.4.95-.31.48.15.59.81 0 .5-.59.81-.48.15-.95-.31-.29-.4z" fill="%s" stroke="%s" stroke-width=".12" pointer-events="none"/>`,
		at.X, at.Y, radius, capitalColour, darkInk)
}

func (p *picture) drawCounter(side Side, at plane.Point, radius float64, number string) {
	p.printf(`<g transform="translate(%.1f %.1f)" pointer-events="none"><g transform="scale(%.1f)"><path d="%s" stroke="#fff" stroke-width=".3"/><path d="%[4]s" fill="%s" stroke="%s" stroke-width=".09"/></g>`,
		at.X, at.Y, radius, side.Path, side.Colour, darkInk)
	if number != "" {
		size := radius * min(1.15, 1.65/textWidth(number))
		p.printf(`<text y="%.1f" font-size="%.1f" font-weight="700" text-anchor="middle" fill="%s">%s</text>`, middle*size, size, side.Ink, number)
	}
	p.printf(`</g>`)
}
