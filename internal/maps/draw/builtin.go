package draw

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/placenames"
	"github.com/sortie/sortie/internal/text"
)

// builtinSheet returns a built-in map's picture, or nil unless m is one of them in
// all but its name, order, spelling, continents and coordinates.
func builtinSheet(m *board.Map) *sheet {
	for _, name := range board.BuiltinNames() {
		if builtin, err := board.Builtin(name); err == nil {
			if same := match(builtin, m); same != nil {
				return chartedSheet(name, m, same)
			}
		}
	}
	return nil
}

// chartedSheet draws m as a built-in map, for each of whose territories same gives m's.
func chartedSheet(name string, m *board.Map, same []board.Territory) *sheet {
	ids := make([]int, m.Size())
	for there, here := range same {
		ids[here] = there + 1
	}
	grid, err := decodeIndex(atlas.IndexImage(name), ids)
	if err != nil {
		panic(err)
	}
	chart := atlas.ChartOf(name)
	pixel := func(xy []float64) plane.Point { return plane.Pt(xy[0], xy[1]).Times(chart.Zoom) }
	s := &sheet{m: m, grid: grid, blur: 2, counter: unit * chart.Zoom, routes: map[pair]curve{}, titles: map[board.Continent]caption{}}
	for _, r := range chart.Routes {
		s.routes[pairOf(same[r.From], same[r.To])] = curve{pixel(r.Curve[:]), pixel(r.Curve[2:]), pixel(r.Curve[4:])}
	}
	for c := range board.Continent(m.Continents()) {
		if at, placed := chart.Captions[m.ContinentName(c)]; placed && len(m.Members(c)) > 0 {
			s.titles[c] = caption{centre: pixel(at[:]), size: at[2] * chart.Zoom}
		}
	}
	return s
}

// match returns m's territory for each of model's, or nil unless every name has a
// near match and the borders are the very same.
func match(model, m *board.Map) []board.Territory {
	if m.Size() != model.Size() {
		return nil
	}
	labels := placenames.Labels(m)
	var same []board.Territory
	for there := range board.Territory(model.Size()) {
		here := slices.Index(labels, model.Label(there))
		if here < 0 {
			here = slices.Index(labels, text.Closest(model.Label(there), labels))
		}
		if here < 0 || slices.Contains(same, board.Territory(here)) {
			return nil
		}
		same = append(same, board.Territory(here))
	}
	for a := range board.Territory(model.Size()) {
		for b := range board.Territory(model.Size()) {
			if model.Borders(a, b) != m.Borders(same[a], same[b]) {
				return nil
			}
		}
	}
	return same
}
