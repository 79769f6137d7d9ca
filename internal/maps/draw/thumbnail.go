package draw

import (
	"fmt"

	"github.com/sortie/sortie/board"
)

// Thumbnail draws a built-in map small, as SVG without sea, routes or names. It
// takes a fraction of the time of [Shapes].
func Thumbnail(m *board.Map) []byte {
	const shrink = 5
	s := builtinSheet(m)
	s.grid = s.grid.Resample(s.grid.W/shrink, s.grid.H/shrink, func(x, y int) (int, int) { return x * shrink, y * shrink })
	s.counter /= shrink
	s.arcs = trace(s.grid, 1)
	s.findCentres()
	s.findContacts()
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" fill-rule="evenodd" stroke="%s" stroke-opacity=".5" stroke-linejoin="round">`,
		s.grid.W, s.grid.H, inkColour)
	colours := s.colourContinents()
	for t, path := range outlines(s.arcs, m.Size(), func(t board.Territory) int { return int(t) }, 1) {
		svg = fmt.Appendf(svg, `<path fill="%s" d="%s"/>`, Colours().Continents[colours[m.ContinentOf(board.Territory(t))]], path)
	}
	return append(svg, "</svg>"...)
}
