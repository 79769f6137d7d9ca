package board

import (
	"cmp"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/sortie/sortie/internal/text"
)

// draft is a map while it is being read: what both formats fill in, and the
// checks that they share.
type draft struct {
	report
	beside      folder
	deckReport  report
	title       string
	heading     int // the line under which the territories stand
	continents  []draftContinent
	territories []draftTerritory
	cards       []Face
	missions    []missionRow
	ids         []int
	indexImage  string
	picture     string
	abandoned   bool // a limit was passed or the file is cut off, so reading stops
	borderless  bool // and that is already reported
}

type draftContinent struct {
	ContinentSpec
	line int
}

type draftTerritory struct {
	TerritorySpec
	line   int
	placed bool // it has coordinates
}

const noContinent Continent = -1

func newDraftTerritory(line int, name, x, y string) draftTerritory {
	px, okX := coordinate(x)
	py, okY := coordinate(y)
	if !okX || !okY {
		px, py = 0, 0
	}
	return draftTerritory{TerritorySpec{Name: name, Continent: noContinent, X: px, Y: py}, line, okX && okY}
}

func coordinate(s string) (int, bool) {
	v, err := strconv.ParseFloat(s, 64)
	if err != nil || !(math.Abs(v) <= maxCoordinate) {
		return 0, false
	}
	return int(math.Round(v)), true
}

// quoted names a territory in a message, at a cost that its name's length cannot raise.
func (d *draft) quoted(t int) string {
	name := d.territories[t].Name
	return text.Quote(name[:min(len(name), utf8.UTFMax*maxName)])
}

// requireContinents reports the cause ahead of every territory's "unknown continent".
func (d *draft) requireContinents(doc document) {
	if d.heading > 0 && !doc.hasRows("continents") {
		d.fault(d.heading, "the map has no continents: they belong under [continents]")
	}
}

func (d *draft) addContinent(line int, name, bonus string) {
	n, err := strconv.Atoi(bonus)
	switch {
	case bonus == "":
		d.fault(line, "continent %s has no bonus", text.Quote(name))
	case err != nil || n < -maxBonus || n > maxBonus:
		d.fault(line, "the bonus of continent %s must be a whole number up to %s either way, not %s",
			text.Quote(name), text.Number(maxBonus), text.Quote(bonus))
	}
	d.continents = append(d.continents, draftContinent{ContinentSpec{name, n}, line})
	d.limit(line, len(d.continents), "continents")
}

func (d *draft) addTerritory(t draftTerritory) {
	d.territories = append(d.territories, t)
	d.limit(t.line, len(d.territories), "territories")
}

func (d *draft) limit(line, count int, things string) {
	if count > maxTerritories {
		d.abandoned = true
		d.fault(line, "too many %s: the limit is %s", things, text.Number(maxTerritories))
	}
}

func (d *draft) addBorder(line, from, to int) {
	if from == to {
		d.drop(line, "the border from %s to itself is dropped", d.quoted(from))
		return
	}
	d.territories[from].Neighbours = append(d.territories[from].Neighbours, Territory(to))
}

// finish checks the map as a whole, mends what can be mended, and makes it.
func (d *draft) finish() (*File, error) {
	switch {
	case d.abandoned, d.borderless:
	case len(d.territories) == 0:
		d.fault(d.heading, "the map has no territories")
	default:
		out, in := d.borders()
		if either := merge(out, in); d.checkOnePiece(either) {
			d.checkReach(out, in)
			d.placeByNeighbours(either)
		}
		d.checkContinents()
	}
	if err := d.refusal(); err != nil {
		return nil, err
	}
	m, err := New(d.spec())
	if err != nil {
		return nil, text.FileError(d.path, err)
	}
	warnings := append(d.warnings.lines(d.path, ""), d.deckReport.warnings.lines(d.deckReport.path, "")...)
	return &File{Map: m, Warnings: warnings, IndexImage: d.indexImage, IDs: d.ids, Picture: d.picture}, nil
}

func (d *draft) checkContinents() {
	inhabited := map[Continent]bool{}
	for _, t := range d.territories {
		inhabited[t.Continent] = true
	}
	for i, c := range d.continents {
		if !inhabited[Continent(i)] {
			d.warn(c.line, "continent %s has no territories, and pays nothing", text.Quote(c.Name))
		}
	}
}

// placeByNeighbours puts each territory that lacks coordinates amid those of its
// neighbours that have some. If none has any, all stay at the origin.
func (d *draft) placeByNeighbours(borders graph) {
	var placed []Territory
	for i, t := range d.territories {
		if t.placed {
			placed = append(placed, Territory(i))
		} else {
			d.warn(t.line, "territory %s has no usable coordinates, and is placed by its neighbours", d.quoted(i))
		}
	}
	for _, i := range borders.walk(make([]bool, len(borders)), placed...)[len(placed):] {
		var x, y, count int64
		for _, n := range borders[i] {
			if other := d.territories[n]; other.placed {
				x, y, count = x+int64(other.X), y+int64(other.Y), count+1
			}
		}
		if count == 1 {
			const aside = 30
			x = min(x+aside, maxCoordinate)
		}
		t := &d.territories[i]
		t.X, t.Y, t.placed = int(x/count), int(y/count), true
	}
}

func (d *draft) spec() Spec {
	spec := Spec{Name: cmp.Or(tidy(d.title), "map"), Cards: d.cards}
	var names []string
	for _, c := range d.continents {
		names = append(names, c.Name)
	}
	for i, label := range labels(names, "Continent") {
		spec.Continents = append(spec.Continents, ContinentSpec{label, d.continents[i].Bonus})
	}
	names = nil
	for _, t := range d.territories {
		names = append(names, t.Name)
		spec.Territories = append(spec.Territories, t.TerritorySpec)
	}
	for i, label := range labels(names, "Territory") {
		spec.Territories[i].Name = label
	}
	spec.Missions = d.readMissions(spec)
	return spec
}
