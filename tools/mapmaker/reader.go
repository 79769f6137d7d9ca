package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// reader reads a description's lines, and keeps the first fault.
type reader struct {
	description
	fault error
}

func readDescription(name, content string) (*description, error) {
	r := &reader{description: description{widening: 1, sheets: map[string]sheet{}, thickened: map[board.Territory]int{}}}
	r.spec.Name, r.chart.Captions = name, map[string][3]float64{}
	lines := strings.Split(content, "\n")
	for i := range lines {
		lines[i], _, _ = strings.Cut(lines[i], "#")
	}
	for i := 0; i < len(lines); i++ {
		number, line := i+1, lines[i]
		for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1], " "); i++ {
			line += lines[i+1]
		}
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			r.readLine(line)
		}
		if r.fault != nil {
			return nil, fmt.Errorf("%s.txt:%d: %w", name, number, r.fault)
		}
	}
	if len(r.claims) == 0 || r.size == (plane.Point{}) && r.fit == (plane.Point{}) {
		return nil, fmt.Errorf("%s.txt: a map needs territories, and a line \"fit\" or \"size\"", name)
	}
	return &r.description, nil
}

func (r *reader) failf(format string, args ...any) {
	if r.fault == nil {
		r.fault = fmt.Errorf(format, args...)
	}
}

func (r *reader) readLine(line string) {
	line, places, _ := strings.Cut(line, " @ ")
	word, rest, _ := strings.Cut(line, " ")
	first, others, _ := strings.Cut(rest, " ")
	switch word {
	case "title":
		r.chart.Title = rest
	case "about":
		r.chart.About = rest
	case "players":
		n := r.numbers(rest, 2)
		r.chart.Players = [2]int{int(n[0]), int(n[1])}
	case "given":
		if m, err := board.Builtin(rest); err == nil {
			r.spec, r.given = m.Spec(), true
		} else {
			r.fault = err
		}
	case "size":
		r.size = r.point(rest)
	case "fit":
		r.fit = r.point(rest)
	case "margins":
		r.margins = [4]float64(r.numbers(rest, 4))
	case "widen":
		r.widening = r.numbers(rest, 1)[0]
	case "even":
		r.evenness = r.numbers(rest, 1)[0]
	case "globe":
		r.sheets[first] = globe(r.point(others))
	case "inset":
		n := r.numbers(others, 5)
		r.sheets[first] = inset(r.sheet(), plane.Pt(n[0], n[1]), plane.Pt(n[2], n[3]), n[4])
	case "pins":
		r.readPins(first, others)
	case "in":
		r.here = r.area(rest)
	case "continent":
		r.spec.Continents = append(r.spec.Continents, board.ContinentSpec{Name: others, Bonus: int(r.numbers(first, 1)[0])})
	case "cut":
		from, to := r.ends(rest)
		r.cuts = append(r.cuts, cut{from, to, r.sheet(), r.points(places)})
	case "thicken":
		r.thickened[r.territory(others)] = int(r.numbers(first, 1)[0])
	case "lakes":
		r.lakes = append(r.lakes, r.area(rest))
	case "route":
		r.routes = append(r.routes, pairOf(r.ends(rest)))
	case "apart":
		r.apart = append(r.apart, pairOf(r.ends(rest)))
	case "line":
		from, to := r.ends(rest)
		r.chart.Routes = append(r.chart.Routes, atlas.Route{From: from, To: to, Curve: [6]float64(r.numbers(places, 6))})
	case "caption":
		r.continent(rest)
		r.chart.Captions[rest] = [3]float64(r.numbers(places, 3))
	case "mission":
		var mission board.Mission
		for name := range strings.SplitSeq(rest, ", ") {
			mission.Continents = append(mission.Continents, r.continent(name))
		}
		r.spec.Missions = append(r.spec.Missions, mission)
	default:
		r.readClaim(line, r.points(places))
	}
}

func (r *reader) readPins(name, list string) {
	var pins []pin
	for field := range strings.FieldsSeq(list) {
		n := r.numbers(field, 4)
		pins = append(pins, pin{plane.Pt(n[0], n[1]), plane.Pt(n[2], n[3])})
	}
	if r.fault == nil {
		r.sheets[name], r.fault = stretch(pins)
	}
}

func (r *reader) readClaim(line string, seeds []plane.Point) {
	name, codes, found := strings.Cut(line, ": ")
	if !found {
		r.failf("%q is neither a setting nor \"Territory: CODES\"", line)
		return
	}
	c := claim{territory: raster.Sea, area: r.here, seeds: seeds}
	codes, where, found := strings.Cut(codes, " in ")
	if c.codes = strings.Fields(codes); found {
		c.area = r.area(where)
	} else {
		r.sheet()
	}
	if name != "-" {
		if r.find(name) < 0 && !r.given && len(r.spec.Continents) > 0 {
			r.spec.Territories = append(r.spec.Territories, board.TerritorySpec{Name: name, Continent: board.Continent(len(r.spec.Continents) - 1)})
		}
		c.territory = r.territory(name)
	}
	r.claims = append(r.claims, c)
}

// numbers always returns count numbers, which commas, spaces or "=" separate.
func (r *reader) numbers(s string, count int) []float64 {
	fields := strings.FieldsFunc(s, func(c rune) bool { return strings.ContainsRune(", =", c) })
	numbers := make([]float64, count)
	for i, field := range fields[:min(count, len(fields))] {
		var err error
		if numbers[i], err = strconv.ParseFloat(field, 64); err != nil {
			r.failf("%q is not a number", field)
		}
	}
	if len(fields) != count {
		r.failf("expected %d numbers, not %q", count, s)
	}
	return numbers
}

func (r *reader) point(s string) plane.Point {
	n := r.numbers(s, 2)
	return plane.Pt(n[0], n[1])
}

func (r *reader) points(s string) (points []plane.Point) {
	for field := range strings.FieldsSeq(s) {
		points = append(points, r.point(field))
	}
	return points
}

// sheet returns the sheet of the last line "in".
func (r *reader) sheet() sheet {
	if r.here.sheet == nil && r.fault == nil {
		r.fault = errors.New("a line \"in SHEET BOX\" must come before this")
	}
	return r.here.sheet
}

func (r *reader) area(s string) area {
	name, box, _ := strings.Cut(s, " ")
	if r.sheets[name] == nil {
		r.failf("there is no sheet %q", name)
	}
	n := r.numbers(box, 4)
	return area{r.sheets[name], n[0], n[1], n[2], n[3]}
}

func (d *description) find(name string) int {
	return slices.IndexFunc(d.spec.Territories, func(t board.TerritorySpec) bool { return t.Name == name })
}

func (r *reader) territory(name string) board.Territory {
	t := r.find(name)
	if t < 0 {
		r.failf("there is no territory %q", name)
	}
	return board.Territory(t)
}

func (r *reader) ends(s string) (from, to board.Territory) {
	a, b, _ := strings.Cut(s, " - ")
	return r.territory(a), r.territory(b)
}

func (r *reader) continent(name string) board.Continent {
	c := slices.IndexFunc(r.spec.Continents, func(c board.ContinentSpec) bool { return c.Name == name })
	if c < 0 {
		r.failf("there is no continent %q", name)
	}
	return board.Continent(c)
}
