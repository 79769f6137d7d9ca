package board

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestTheClassicBoardIsThePublishedOne(t *testing.T) {
	m, rows := Classic(), testenv.Table(t, "testdata/classic.tsv")
	if m.Size() != len(rows) {
		t.Fatalf("%d territories, want %d", m.Size(), len(rows))
	}
	for i, row := range rows {
		var neighbours []string
		for _, n := range m.Neighbours(Territory(i)) {
			neighbours = append(neighbours, m.Label(n))
		}
		slices.Sort(neighbours)
		got := map[string]string{
			"territory":  m.Label(Territory(i)),
			"continent":  m.ContinentName(m.ContinentOf(Territory(i))),
			"neighbours": strings.Join(neighbours, ","),
		}
		if !reflect.DeepEqual(got, row) {
			t.Errorf("territory %d is %v, want %v", i, got, row)
		}
	}
	want := []ContinentSpec{{"North America", 5}, {"South America", 2}, {"Europe", 5}, {"Africa", 3}, {"Asia", 7}, {"Australia", 2}}
	if got := m.Spec().Continents; !slices.Equal(got, want) {
		t.Errorf("the continents are %v, want %v", got, want)
	}
	if m.DeckSize() != 44 || m.Face(4) != (Face{Cavalry, 4}) || m.Face(43) != (Face{Wild, None}) {
		t.Errorf("the deck is %v", m.Spec().Cards)
	}
}

func TestASpecSharesNothingWithItsMap(t *testing.T) {
	spec := Classic().Spec()
	m, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	spec.Territories[0].Neighbours[0], spec.Continents[0].Bonus, spec.Cards[0].Symbol = 41, 99, Wild
	if !reflect.DeepEqual(m.Spec(), Classic().Spec()) || Classic().Borders(0, 41) {
		t.Error("changing a spec changed a map")
	}
}

func TestNewRefusesASpecThatMakesNoSense(t *testing.T) {
	for want, spoil := range map[string]func(*Spec){
		"no territories":        func(s *Spec) { s.Territories = nil },
		"the limit is 4096":     func(s *Spec) { s.Territories = make([]TerritorySpec, 4097) },
		"a name of its own":     func(s *Spec) { s.Territories[1].Name = "Alaska" },
		"control character":     func(s *Spec) { s.Continents[1].Name = "\x1b[2J" },
		"does not exist":        func(s *Spec) { s.Territories[1].Continent = 6 },
		"not another territory": func(s *Spec) { s.Territories[1].Neighbours[0] = 1 },
		"lies at":               func(s *Spec) { s.Territories[1].Y = -2_000_000 },
		"has a bonus of":        func(s *Spec) { s.Continents[1].Bonus = 2_000_000 },
		"unknown symbol":        func(s *Spec) { s.Cards[0].Territory = 42 },
	} {
		spec := Classic().Spec()
		spoil(&spec)
		if _, err := New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
