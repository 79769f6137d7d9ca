package board

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
)

// released has a digest of every built-in map. Add to it, but never change a line:
// position files, tournament files and servers know these maps by name alone.
var released = map[string]string{
	"classic":       "d98a483751b2aa51",
	"europe":        "43bee81a6a5d8394",
	"usa":           "b3445fb9bbded321",
	"africa":        "f116b83920124687",
	"asia":          "bef64c52ceb2170a",
	"south-america": "b7f290c298a50d91",
	"australia":     "f89cfeed0f27e8b0",
	"world":         "7d7cef2bc589c2b5",
}

func digest(m *Map) string {
	h := sha256.New()
	for c := range Continent(m.Continents()) {
		fmt.Fprintln(h, m.ContinentName(c), m.Bonus(c))
	}
	for t := range Territory(m.Size()) {
		x, y := m.Point(t)
		fmt.Fprintln(h, m.Label(t), m.ContinentOf(t), x, y, m.Neighbours(t))
	}
	for c := range Card(m.DeckSize()) {
		fmt.Fprintln(h, m.Face(c).Symbol, m.Face(c).Territory)
	}
	own, _ := m.Missions()
	for _, mission := range own {
		fmt.Fprintln(h, mission.Destroy, mission.Territories, mission.Armies, mission.Continents, mission.OtherContinents)
	}
	return fmt.Sprintf("%.8x", h.Sum(nil))
}

func TestANameAlwaysMeansTheSameMap(t *testing.T) {
	if len(released) != len(BuiltinNames()) {
		t.Errorf("%d maps have a digest, of %d", len(released), len(BuiltinNames()))
	}
	for name, want := range released {
		if m, err := Builtin(name); err != nil {
			t.Error(err)
		} else if digest(m) != want || m.Name() != name {
			t.Errorf("%s has changed: it is called %s, and its digest is %s", name, m.Name(), digest(m))
		}
	}
}

func TestBuiltInMapsAreSound(t *testing.T) {
	for _, name := range BuiltinNames()[1:] {
		file, err := LoadFS(builtinFiles, "builtin/"+name+".map")
		if err != nil || file.Warnings != nil {
			t.Fatalf("%s: got %+v, %v", name, file, err)
		}
		m := file.Map
		checkLabels(t, m)
		borders := make(graph, m.Size())
		for each := range Territory(m.Size()) {
			if borders[each] = m.Neighbours(each); !slices.Equal(m.Incoming(each), borders[each]) {
				t.Errorf("%s: %s has a one-way border", name, m.Label(each))
			}
		}
		for c := range Continent(m.Continents()) {
			outside := make([]bool, m.Size())
			for each := range Territory(m.Size()) {
				outside[each] = m.ContinentOf(each) != c
			}
			if members := m.Members(c); len(borders.walk(outside, members[0])) != len(members) {
				t.Errorf("%s: %s is in pieces", name, m.ContinentName(c))
			}
		}
		if own, _ := m.Missions(); len(own) < maxPlayers {
			t.Errorf("%s has %d missions", name, len(own))
		}
	}
}
