package board

import (
	"slices"
	"strings"
	"testing"
)

func TestMissionRowsAreReadOrDroppedWithTheReason(t *testing.T) {
	for row, want := range map[string]any{
		"0\t0 0\t1 2 0\tBoth vales.": Mission{Continents: []Continent{0, 1}},
		"0 0 0 2 * 0":                Mission{Continents: []Continent{1}, OtherContinents: 1},
		"0 0 0 1 1 0":                Mission{Continents: []Continent{0}},
		"0 3 2 0 0 0 Hold three":     Mission{Territories: 3, Armies: 2},
		"0 3 0 0 0 0":                Mission{Territories: 3, Armies: 1},
		"2 2 1 0 0 0 Destroy":        Mission{Destroy: 2, Territories: 2, Armies: 1},
		"2 0 0 0 0 0":                Mission{Destroy: 2, Territories: 3, Armies: 1},
		"9 2 1 0 0 0":                "names player 9",
		"0 5 1 0 0 0":                "asks for 5 territories, and the map has 4",
		"0 0 0 3 0 0":                "one that the map lacks",
		"0 0 0 1 * *":                "2 other continents",
		"0 0 0 0 0 0":                "asks for no territories",
		"Conquer the world":          "six numbers",
	} {
		file, err := read(sample(t, "vale.map"), "[cards]\nwildcard\n[missions]\n"+row)
		if err != nil {
			t.Fatal(err)
		}
		own, _ := file.Map.Missions()
		warnings := strings.Join(file.Warnings, "\n")
		if mission, sound := want.(Mission); sound && !slices.EqualFunc(own, []Mission{mission}, Mission.Equal) {
			t.Errorf("%q: got %+v and %s", row, own, warnings)
		} else if !sound && (own != nil || !strings.Contains(warnings, "vale.cards:4: ") || !strings.Contains(warnings, want.(string))) {
			t.Errorf("%q: got %+v and %s", row, own, warnings)
		}
	}
}

func TestADeckIsMadeToFitAnyMap(t *testing.T) {
	pairs := 0
	for _, size := range []int{6, 12, 30, 42, 84, 300} {
		m, err := Random(size, 1)
		if err != nil {
			t.Fatal(err)
		}
		_, made := m.Missions()
		if made = slices.Clone(made); len(made) < 10 || len(made) > 16 {
			t.Fatalf("%d territories: %d missions", size, len(made))
		}
		for i, mission := range made {
			held := 0
			for _, c := range mission.Continents {
				held, pairs = held+len(m.Members(c)), pairs+1
			}
			classic := map[int]int{1: 24, 2: 18}[mission.Armies]
			if m.CheckMission(mission) != nil || slices.ContainsFunc(made[:i], mission.Equal) ||
				held > 0 && (100*held < 30*size || 100*held > 45*size) || mission.Territories != (classic*size+41)/42 {
				t.Errorf("%d territories: %+v is unsound, repeated or of the wrong size", size, mission)
			}
		}
	}
	if pairs == 0 {
		t.Error("no mission names a continent")
	}
}
