package draw

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/text"
)

// Shapes returns the geometry of a map that has no index image: a built-in
// map's, if it has that map's territories and borders, and otherwise cells grown
// from its coordinates. The result is the caller's own.
func Shapes(m *board.Map) *Geometry {
	if s := builtinSheet(m); s != nil {
		return s.geometry()
	}
	return grownSheet(m).geometry()
}

// ShapesOf is [Shapes], but gives a map with an index image its true shapes, and
// fits one with a picture to that. If an image cannot be used, the error says why
// and the geometry is still good.
func ShapesOf(source *mapsource.Source) (*Geometry, error) {
	art, artErr := readArtwork(source)
	s, indexErr := readIndex(source)
	if s == nil && art != nil {
		s = paintedSheet(source.Map, art.image)
	}
	if s == nil {
		return Shapes(source.Map), errors.Join(indexErr, artErr)
	}
	s.keepPlaces = art != nil
	g := s.geometry()
	if art != nil {
		g.Artwork = art.placed(s)
	}
	return g, errors.Join(indexErr, artErr)
}

// ImageWarnings words the error of [ShapesOf]: a warning for each image that cannot be used.
func ImageWarnings(err error) (warnings []string) {
	if err == nil {
		return nil
	}
	for fault := range strings.Lines(err.Error()) {
		warnings = append(warnings, strings.TrimSpace(fault)+"; the map is drawn without it")
	}
	return warnings
}

// CheckImages returns the error that [ShapesOf] would, without tracing any shape.
func CheckImages(source *mapsource.Source) error {
	_, artErr := readArtwork(source)
	_, indexErr := readIndex(source)
	return errors.Join(indexErr, artErr)
}

// readIndex returns nil for a map without an index image that can be used.
func readIndex(source *mapsource.Source) (*sheet, error) {
	data, err := source.ReadIndexImage()
	if err != nil || source.IndexImage == "" {
		return nil, err
	}
	grid, err := decodeIndex(data, source.IDs)
	if err == nil {
		err = checkIndex(grid, source.Map.Size())
	}
	if err != nil {
		return nil, text.FileError(source.IndexImage, err)
	}
	return indexSheet(source.Map, grid), nil
}

// unit is Geometry.Unit. Maps are scaled to suit it, not it to them.
const unit = 16

// sheet is a map on its way from a grid to a geometry. It measures in pixels of the grid.
type sheet struct {
	m    *board.Map
	grid *raster.Grid // in which every territory has a pixel
	blur int          // the size of the steps in its outlines

	// These may be given; otherwise they are worked out.
	counter float64        // the radius of an army counter
	routes  map[pair]curve // sea routes drawn by hand
	titles  map[board.Continent]caption

	// A sheet made from an image has that in frame, at zoom pixels to each of its own.
	frame      plane.Box
	zoom       float64
	traced     bool // its shapes are the image's own
	keepPlaces bool // counters stay where the map's author put them

	arcs     []arc
	centres  []plane.Point // where each territory's counter goes
	rooms    []float64     // and how far its edge is from there
	contacts map[pair]contact
}

// pair is two territories, the lower first.
type pair [2]board.Territory

func pairOf(a, b board.Territory) pair { return pair{min(a, b), max(a, b)} }

// contact is where two shapes touch.
type contact struct {
	length  float64
	longest arc
}

func joined(m *board.Map, a, b board.Territory) bool { return m.Borders(a, b) || m.Borders(b, a) }

func (s *sheet) scale() float64 { return unit / s.counter }

func (s *sheet) at(p plane.Point) board.Territory {
	return s.grid.At(int(math.Floor(p.X)), int(math.Floor(p.Y)))
}

func (s *sheet) geometry() *Geometry {
	s.arcs = trace(s.grid, s.blur)
	s.findCentres()
	s.findContacts()
	if s.counter == 0 {
		// Most territories hold a whole counter; the smallest quarter may be overhung a little.
		s.counter = max(2, 0.64*slices.Sorted(slices.Values(s.rooms))[len(s.rooms)/4])
	}
	if s.keepPlaces {
		s.moveCentresToPlaces()
	}
	k := s.scale()
	g := &Geometry{
		Width: tenth(float64(s.grid.W) * k), Height: tenth(float64(s.grid.H) * k), Unit: unit,
		Coast:     outlines(s.arcs, 1, func(board.Territory) int { return 0 }, k)[0],
		Frontiers: s.frontiers(), Walls: s.walls(),
	}
	for t, path := range outlines(s.arcs, s.m.Size(), func(t board.Territory) int { return int(t) }, k) {
		g.Territories = append(g.Territories, Shape{path, tenth(s.centres[t].X * k), tenth(s.centres[t].Y * k), tenth(s.rooms[t] * k)})
	}
	var lanes []curve
	g.Links, lanes = s.links()
	g.Continents = s.regions(lanes)
	return g
}

func (s *sheet) findCentres() {
	for _, heart := range s.grid.Hearts(s.m.Size()) {
		s.centres, s.rooms = append(s.centres, plane.Pt(float64(heart.X)+0.5, float64(heart.Y)+0.5)), append(s.rooms, heart.Room)
	}
}

// place returns where a territory's coordinates lie on a sheet made from an image.
func (s *sheet) place(t board.Territory) plane.Point {
	x, y := s.m.Point(t)
	return s.frame.Low.Plus(plane.Pt(float64(x), float64(y)).Times(s.zoom))
}

// moveCentresToPlaces leaves alone a territory whose coordinates are not well inside it.
func (s *sheet) moveCentresToPlaces() {
	depths := s.grid.Depths()
	for t := range board.Territory(s.m.Size()) {
		if p := s.place(t); s.at(p) == t {
			room := math.Sqrt(float64(depths[int(p.Y)*s.grid.W+int(p.X)].Square())) + 0.5
			if room > min(0.6*s.counter, 0.5*s.rooms[t]) {
				s.centres[t], s.rooms[t] = p, room
			}
		}
	}
}

func (s *sheet) findContacts() {
	s.contacts = map[pair]contact{}
	for _, a := range s.arcs {
		if a.inland() {
			c := s.contacts[pairOf(a.left, a.right)]
			c.length += a.length
			if a.length > c.longest.length {
				c.longest = a
			}
			s.contacts[pairOf(a.left, a.right)] = c
		}
	}
}

// touch reports whether two shapes share enough outline for anyone to see it.
func (s *sheet) touch(a, b board.Territory) bool {
	return s.contacts[pairOf(a, b)].length >= 0.45*s.counter
}

func (s *sheet) frontiers() string {
	p := pen{scale: s.scale()}
	for _, a := range s.arcs {
		if a.inland() && s.m.ContinentOf(a.left) != s.m.ContinentOf(a.right) {
			p.line(a.points)
		}
	}
	return p.String()
}

func (s *sheet) walls() []Wall {
	walls := []Wall{}
	for _, a := range s.arcs {
		if a.inland() && !joined(s.m, a.left, a.right) && s.touch(a.left, a.right) {
			p, sides := pen{scale: s.scale()}, pairOf(a.left, a.right)
			p.line(a.points)
			walls = append(walls, Wall{sides[0], sides[1], p.String()})
		}
	}
	return walls
}

// ensureLand gives a disc to each territory that has no pixel, as near to its site as can be.
func ensureLand(g *raster.Grid, sites []plane.Point, radius int) {
	areas := make([]int, len(sites))
	for _, t := range g.Cells {
		if t != raster.Sea {
			areas[t]++
		}
	}
	for t, site := range sites {
		if areas[t] > 0 {
			continue
		}
		take := func(cell *board.Territory) {
			if *cell == raster.Sea || areas[*cell] > 1 {
				if *cell != raster.Sea {
					areas[*cell]--
				}
				*cell = board.Territory(t)
				areas[t]++
			}
		}
		for r := radius; areas[t] == 0; r++ {
			g.Disc(min(max(int(site.X), 0), g.W-1), min(max(int(site.Y), 0), g.H-1), r, take)
		}
	}
}
