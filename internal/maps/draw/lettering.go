package draw

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// textWidth estimates the width of s in a sans-serif face, in heights of its letters.
func textWidth(s string) (width float64) {
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,:;'!|()-ijlIftr", r):
			width += 0.35
		case r >= 0x2e80 || strings.ContainsRune("mwMW", r):
			width += 0.95
		case unicode.IsUpper(r):
			width += 0.72
		default:
			width += 0.6
		}
	}
	return width
}

func bonusText(m *board.Map, c board.Continent) string { return fmt.Sprintf("%+d", m.Bonus(c)) }

const titleSpacing = 0.08 // between letters

// titleWidth is [textWidth] for a continent's name, in spaced capitals, and its bonus.
func titleWidth(m *board.Map, c board.Continent) float64 {
	title := strings.ToUpper(m.ContinentName(c)) + "  " + bonusText(m, c)
	return textWidth(title) + titleSpacing*float64(len([]rune(title)))
}

// caption is a territory's name as it is set on the map.
type caption struct {
	lines  []string
	centre plane.Point
	size   float64
}

const lineHeight = 1.08

func (c caption) box() plane.Box {
	width := 0.0
	for _, line := range c.lines {
		width = max(width, textWidth(line))
	}
	return plane.BoxAround(c.centre, width*c.size, float64(len(c.lines))*lineHeight*c.size)
}

// wrap breaks a long name into the two most even lines, and cuts off what is still too long.
func wrap(name string) []string {
	const short, most = 5.5, 24
	lines, widest := []string{name}, textWidth(name)
	if widest > short {
		for i, r := range name {
			if (r == ' ' || r == '-' || r == '/') && i > 1 && i < len(name)-2 {
				above, below := strings.TrimSpace(name[:i+1]), name[i+1:]
				if w := max(textWidth(above), textWidth(below)); w < widest {
					lines, widest = []string{above, below}, w
				}
			}
		}
	}
	for i, line := range lines {
		lines[i] = clipped(line, most)
	}
	return lines
}

// clipped returns at most so many letters, of which an ellipsis is one.
func clipped(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return s
}

// setCaptions places every name where it covers least of the counters, the marks and the
// names before it. hasCounter says which territories show one.
func setCaptions(m *board.Map, g *Geometry, hasCounter func(board.Territory) bool, marks ...plane.Box) []caption {
	taken := slices.Clone(marks)
	for t, shape := range g.Territories {
		if hasCounter(board.Territory(t)) {
			taken = append(taken, plane.BoxAround(plane.Pt(shape.X, shape.Y), 2*counterRadius, 2.1*counterRadius))
		}
	}
	captions := make([]caption, m.Size())
	for t, shape := range g.Territories {
		centre, lines := plane.Pt(shape.X, shape.Y), wrap(m.Label(board.Territory(t)))
		var near []plane.Box
		for _, b := range taken {
			if b.Overlap(plane.BoxAround(centre, 14*unit, 8*unit)) > 0 {
				near = append(near, b)
			}
		}
		size, gap, drops := 0.74*unit, 0.0, []float64{0, 0.6, -0.6}
		if hasCounter(board.Territory(t)) {
			size, gap, drops = 0.62*unit, 1.15*counterRadius, []float64{1, -1}
		}
		least := math.Inf(1)
		for shrunk, share := range []float64{1, 0.92, 0.85} {
			for rank, drop := range drops {
				c := caption{lines, centre, size * share}
				c.centre.Y += drop * (gap + c.box().Size().Y/2)
				overhang := max(0, c.box().Size().X-2.7*shape.Room)
				cost := 9*float64(shrunk) + 8*float64(rank) + 1.5*overhang
				for _, b := range near {
					cost += b.Overlap(c.box().Padded(1, 0))
				}
				if cost < least {
					captions[t], least = c, cost
				}
			}
		}
		taken = append(taken, captions[t].box())
	}
	return captions
}
