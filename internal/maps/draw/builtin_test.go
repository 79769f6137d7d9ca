package draw

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// distance is from p to the figure's outline.
func (f figure) distance(p plane.Point) float64 {
	least := 1e9
	for _, ring := range f {
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			least = min(least, p.Distance(a.Towards(b, p.Along(a, b))))
		}
	}
	return least
}

// checkLinksEndClearly demands that a route's ends lie on its own territories, and not at a neighbour's edge.
func checkLinksEndClearly(t *testing.T, m *board.Map, g *Geometry) {
	t.Helper()
	var figures []figure
	for _, shape := range g.Territories {
		figures = append(figures, readFigure(shape.Path))
	}
	for _, link := range g.Links {
		if link.Arrow != "" {
			continue
		}
		points := pathPoints(link.Path)
		for _, end := range []plane.Point{points[0], points[len(points)-1]} {
			if !figures[link.From].holds(end) && !figures[link.To].holds(end) {
				t.Errorf("%s: the route from %s to %s ends off their land", m.Name(), m.Label(link.From), m.Label(link.To))
			}
			for other := range board.Territory(m.Size()) {
				if other != link.From && other != link.To && figures[other].distance(end) < unit/4 {
					t.Errorf("%s: the route from %s to %s ends at %s", m.Name(), m.Label(link.From), m.Label(link.To), m.Label(other))
				}
			}
		}
	}
}

func TestEveryBuiltInMapIsLegible(t *testing.T) {
	for _, name := range board.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, _ := board.Builtin(name)
			g := Shapes(m)
			checkTruthful(t, m, g)
			checkLinksEndClearly(t, m, g)
			if len(g.Walls) > 0 {
				t.Errorf("it has %d walls", len(g.Walls))
			}
			for i, shape := range g.Territories {
				if x, y := m.Point(board.Territory(i)); shape.Room < 0.9*unit || (plane.Pt(float64(x), float64(y))).Distance(plane.Pt(shape.X, shape.Y)) > shape.Room {
					t.Errorf("%s has room %g at %g,%g, and coordinates %d,%d", m.Label(board.Territory(i)), shape.Room, shape.X, shape.Y, x, y)
				}
			}
			for c, region := range g.Continents {
				if region.Size < 0.65*unit {
					t.Errorf("%s has no caption", m.ContinentName(board.Continent(c)))
				}
			}
			if chart := atlas.ChartOf(name); chart.Territories != m.Size() || chart.Continents != m.Continents() || chart.About == "" {
				t.Errorf("its chart says %+v", chart.Entry)
			}
			if shapes := strings.Count(string(Thumbnail(m)), ` d="M`); shapes != m.Size() {
				t.Errorf("its thumbnail has %d shapes", shapes)
			}
		})
	}
}

func TestANamesakeOfABuiltInMapIsNotDrawnAsIt(t *testing.T) {
	random, _ := board.Random(20, 1)
	spec := random.Spec()
	spec.Name = "australia"
	if !reflect.DeepEqual(Shapes(remade(t, spec)), Shapes(random)) {
		t.Error("a name changed a map's shapes")
	}
}

func TestACaptionStaysByItsContinent(t *testing.T) {
	m, _ := board.Random(60, 7)
	g, captions := Shapes(m), 0
	for c, region := range g.Continents {
		if region.Size == 0 {
			continue
		}
		captions++
		nearest := func(r Region) float64 {
			land, least, width := readFigure(r.Path), 1e9, titleWidth(m, board.Continent(c))*region.Size
			for share := -0.5; share <= 0.5; share += 0.05 {
				least = min(least, land.distance(plane.Pt(region.X+share*width, region.Y)))
			}
			return least
		}
		own := nearest(region)
		for other, r := range g.Continents {
			if own > 2.5*unit || nearest(r) < own-unit/2 {
				t.Errorf("caption %d is %.0f from its land, and %.0f from continent %d", c, own, nearest(r), other)
			}
		}
	}
	if 2*captions < m.Continents() {
		t.Errorf("only %d of %d continents have a caption", captions, m.Continents())
	}
}
