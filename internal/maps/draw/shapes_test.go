package draw

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/testing/testenv"
)

var (
	world      = sync.OnceValue(func() *Geometry { return Shapes(board.Classic()) })
	pathNumber = regexp.MustCompile(`-?[\d.]+`)
)

func pathPoints(path string) (points []plane.Point) {
	for xy := range slices.Chunk(pathNumber.FindAllString(path, -1), 2) {
		x, _ := strconv.ParseFloat(xy[0], 64)
		y, _ := strconv.ParseFloat(xy[1], 64)
		points = append(points, plane.Pt(x, y))
	}
	return points
}

// figure is an outline read back from its path data, as a browser would.
type figure [][]plane.Point

func readFigure(path string) (f figure) {
	for _, data := range strings.Split(path, "M")[1:] {
		ring := pathPoints(data)
		for i := range ring[1:] {
			ring[i+1] = ring[i+1].Plus(ring[i])
		}
		f = append(f, ring)
	}
	return f
}

func (f figure) holds(p plane.Point) (inside bool) {
	for _, ring := range f {
		for i, a := range ring {
			if b := ring[(i+1)%len(ring)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
	}
	return inside
}

// sharedLengths measures the outline that each two shapes have in common.
func sharedLengths(figures []figure) map[pair]float64 {
	owner, shared := map[[2]plane.Point]board.Territory{}, map[pair]float64{}
	for t, f := range figures {
		for _, ring := range f {
			for i, a := range ring {
				b := ring[(i+1)%len(ring)]
				a, b = plane.Pt(tenth(a.X), tenth(a.Y)), plane.Pt(tenth(b.X), tenth(b.Y))
				if other, ok := owner[[2]plane.Point{b, a}]; ok && other != board.Territory(t) {
					shared[pairOf(other, board.Territory(t))] += a.Distance(b)
				}
				owner[[2]plane.Point{a, b}] = board.Territory(t)
			}
		}
	}
	return shared
}

// checkTruthful demands that a geometry shows every territory and border of its map, and no other.
func checkTruthful(t *testing.T, m *board.Map, g *Geometry) {
	t.Helper()
	if data, err := json.Marshal(g); err != nil || strings.Contains(string(data), "null") || strings.Contains(string(data), "NaN") {
		t.Fatalf("%s: the geometry is not fit for JSON: %v", m.Name(), err)
	}
	var figures []figure
	coast := readFigure(g.Coast)
	for i, shape := range g.Territories {
		centre := plane.Pt(shape.X, shape.Y)
		figures = append(figures, readFigure(shape.Path))
		continent := readFigure(g.Continents[m.ContinentOf(board.Territory(i))].Path)
		if !figures[i].holds(centre) || !continent.holds(centre) || !coast.holds(centre) || shape.X > g.Width || shape.Y > g.Height {
			t.Errorf("%s: the counter of %s is not on its land", m.Name(), m.Label(board.Territory(i)))
		}
	}
	shared, marked := sharedLengths(figures), map[pair]bool{}
	for _, link := range g.Links {
		if marked[pairOf(link.From, link.To)] = true; !m.Borders(link.From, link.To) || (link.Arrow == "") != m.Borders(link.To, link.From) {
			t.Errorf("%s: the link from %s to %s is false", m.Name(), m.Label(link.From), m.Label(link.To))
		}
	}
	for _, wall := range g.Walls {
		if marked[pairOf(wall.A, wall.B)] = true; joined(m, wall.A, wall.B) {
			t.Errorf("%s: a wall bars the border of %s and %s", m.Name(), m.Label(wall.A), m.Label(wall.B))
		}
	}
	for a := range board.Territory(m.Size()) {
		for _, b := range m.Neighbours(a) {
			if !marked[pairOf(a, b)] && (shared[pairOf(a, b)] < unit/5 || !m.Borders(b, a)) {
				t.Errorf("%s: nothing shows the border from %s to %s", m.Name(), m.Label(a), m.Label(b))
			}
		}
	}
	for sides, length := range shared {
		if length > unit && !joined(m, sides[0], sides[1]) && !marked[sides] {
			t.Errorf("%s: %s and %s look like neighbours", m.Name(), m.Label(sides[0]), m.Label(sides[1]))
		}
	}
}

func TestTheWorldIsDrawnAsOnTheBoard(t *testing.T) {
	m, g := board.Classic(), world()
	checkTruthful(t, m, g)
	if len(g.Walls) != 0 || len(g.Links) != 25 {
		t.Errorf("%d walls and %d sea routes, want 0 and 25", len(g.Walls), len(g.Links))
	}
	for i, shape := range g.Territories {
		x, y := m.Point(board.Territory(i))
		if shape.Room < 0.9*unit || math.Hypot(float64(x)-shape.X, float64(y)-shape.Y) > shape.Room {
			t.Errorf("%s has room %g at %g,%g, and coordinates %d,%d", m.Label(board.Territory(i)), shape.Room, shape.X, shape.Y, x, y)
		}
	}
	for _, link := range g.Links {
		name, points := m.Label(link.From)+"–"+m.Label(link.To), pathPoints(link.Path)
		if wraps := strings.Count(link.Path, "M") == 2; wraps != (name == "Alaska–Kamchatka") {
			t.Errorf("%s has the path %s", name, link.Path)
		}
		from, to := readFigure(g.Territories[link.From].Path), readFigure(g.Territories[link.To].Path)
		if a, b := points[0], points[len(points)-1]; !(from.holds(a) && to.holds(b)) && !(from.holds(b) && to.holds(a)) {
			t.Errorf("%s does not end on both shores: %s", name, link.Path)
		}
	}
	if data, _ := json.Marshal(g); len(data) > 130<<10 {
		t.Errorf("the world takes %d bytes", len(data))
	}
}

func remade(t *testing.T, spec board.Spec) *board.Map {
	t.Helper()
	m, err := board.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheWorldIsKnownByItsTerritoriesAndBorders(t *testing.T) {
	spec := board.Classic().Spec()
	spec.Name, spec.Territories[33].Name, spec.Territories[0].X = "mine", "Yatusk", 0
	if !reflect.DeepEqual(Shapes(remade(t, spec)), world()) {
		t.Error("a copy of the classic board is drawn otherwise")
	}
	spec.Territories[0].Neighbours = []board.Territory{1, 2, 12}
	if builtinSheet(remade(t, spec)) != nil {
		t.Error("a board with other borders is drawn as the world")
	}
}

func TestCellsGrowFromAnyCoordinates(t *testing.T) {
	random, _ := board.Random(14, 3)
	for name, place := range map[string]func(i int, t *board.TerritorySpec){
		"as they are":  func(int, *board.TerritorySpec) {},
		"none":         func(_ int, t *board.TerritorySpec) { t.X, t.Y = 0, 0 },
		"some shared":  func(i int, t *board.TerritorySpec) { t.X, t.Y = 50*min(i/3, 2), 50*max(i, 5) },
		"in a line":    func(i int, t *board.TerritorySpec) { t.X, t.Y = -i, 7 },
		"one far away": func(i int, t *board.TerritorySpec) { t.X += 990_000 * (i / 13) },
		"one-way":      func(_ int, t *board.TerritorySpec) { t.Neighbours = t.Neighbours[:1] },
	} {
		spec := random.Spec()
		spec.Name, spec.Continents = name, append(spec.Continents, board.ContinentSpec{Name: "Empty"})
		for i := range spec.Territories {
			place(i, &spec.Territories[i])
		}
		m := remade(t, spec)
		g := Shapes(m)
		checkTruthful(t, m, g)
		checkLinksEndClearly(t, m, g)
		if i := slices.IndexFunc(g.Territories, func(s Shape) bool { return s.Room < 0.7*unit }); i >= 0 {
			t.Errorf("%s: territory %d has room %g", name, i, g.Territories[i].Room)
		}
	}
	lone := remade(t, board.Spec{Continents: []board.ContinentSpec{{}}, Territories: []board.TerritorySpec{{Name: "Rock"}}})
	checkTruthful(t, lone, Shapes(lone))
}

func TestContinentsThatMeetDifferInColour(t *testing.T) {
	m, _ := board.Random(150, 1)
	g := Shapes(m)
	var figures []figure
	for _, region := range g.Continents {
		figures = append(figures, readFigure(region.Path))
	}
	meetings := sharedLengths(figures)
	if len(meetings) == 0 || m.Continents() <= len(Colours().Continents) {
		t.Fatal("this map is too easy to colour")
	}
	for sides := range meetings {
		if g.Continents[sides[0]].Colour == g.Continents[sides[1]].Colour {
			t.Errorf("continents %v share a colour", sides)
		}
	}
}

func TestCommunityMapsAreDrawnTruthfully(t *testing.T) {
	names := []string{"domination/lotr.map", "domination/chutes.map", "conquest/europe.map"}
	if os.Getenv("CI") == "true" {
		for i, row := range testenv.Table(t, testenv.Shared(t, "maps", "manifest.tsv")) {
			if i%10 == 0 {
				names = append(names, row["file"])
			}
		}
	}
	for _, name := range names {
		source, err := mapsource.Open(testenv.Shared(t, "maps", name), "", 0)
		if err != nil {
			t.Fatal(err)
		}
		g, err := ShapesOf(source)
		if err != nil {
			t.Error(err)
		}
		checkTruthful(t, source.Map, g)
		checkLinksEndClearly(t, source.Map, g)
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, name := range append(board.BuiltinNames(), "random:42", "random:420", "random:4096") {
		m, _ := mapsource.Builtin(name, 1)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Shapes(m)
			}
		})
	}
}
