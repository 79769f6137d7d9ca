package main

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
)

// squares has two countries side by side, and a small island off the second.
const squares = `{"transform": {"scale": [1, 1], "translate": [0, 0]},
"arcs": [[[0,0],[8,0],[0,8],[-8,0],[0,-8]], [[8,0],[8,0],[0,8],[-8,0],[0,-8]], [[19,3],[1,0],[0,1],[-1,0],[0,-1]]],
"objects": {"countries": {"geometries": [
	{"type": "Polygon", "id": "AAA", "arcs": [[0]]}, {"type": "MultiPolygon", "id": "BBB", "arcs": [[[1]], [[2]]]}]}}}`

const sample = `fit 240 160
margins 20 20 20 20
even 0.8
globe main 10,4
in main 0,0,30,30
continent 2 West
North: AAA @ 4,6
South: AAA
    @ 4,2 # shares the country
continent 1 Far East
Isle: BBB in main 18,0,30,30
Main Land: BBB
route Isle - Main Land
mission West, Far East
`

func TestADescriptionBecomesAMap(t *testing.T) {
	var earth topology
	d, err := readDescription("sample", sample)
	if err != nil || json.Unmarshal([]byte(squares), &earth) != nil {
		t.Fatal(err)
	}
	files, err := makeMap(d, &earth)
	if err != nil {
		t.Fatal(err)
	}
	written := fstest.MapFS{}
	for path, data := range files {
		written[path] = &fstest.MapFile{Data: data}
	}
	file, err := board.LoadFS(written, "board/builtin/sample.map")
	if err != nil || file.Warnings != nil {
		t.Fatal(file, err)
	}
	m := file.Map
	for each, want := range [][]board.Territory{{1, 3}, {0, 3}, {3}, {0, 1, 2}} {
		if got := m.Neighbours(board.Territory(each)); !slices.Equal(got, want) {
			t.Errorf("%s borders %v, want %v", m.Label(board.Territory(each)), got, want)
		}
	}
	if own, _ := m.Missions(); m.Label(3) != "Main Land" || !slices.Equal(own[0].Continents, []board.Continent{0, 1}) {
		t.Errorf("the map is %v", m.Spec())
	}
	uneven := gather(d, &earth)
	d.evenness = 0
	uneven.layOut(d)
	even := gather(d, &earth)
	d.evenness = 0.8
	even.layOut(d)
	if before, after := sizes(uneven.paint(1), 4)[2], sizes(even.paint(1), 4)[2]; after < before+0.5 {
		t.Errorf("the island's size went from %.2f to %.2f", before, after)
	}
}

func TestAFaultInADescriptionIsGivenItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"even 0.8", "even much", `:3: "much" is not a number`},
		{"even 0.8", "evn 0.8", ":3: \"evn 0.8\" is neither"},
		{"in main 0,0,30,30", "in world 0,0,30,30", `:5: there is no sheet "world"`},
		{"in main 0,0,30,30", "", `:7: a line "in SHEET BOX" must come`},
		{"route Isle", "route Island", `:13: there is no territory "Island"`},
		{"globe main 10,4", "pins main 0,0=0,0", ":4: a sheet needs three pins"},
	} {
		if _, err := readDescription("sample", strings.Replace(sample, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestEveryBuiltInMapIsAsDescribed(t *testing.T) {
	for _, name := range board.BuiltinNames() {
		content, err := os.ReadFile("maps/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		d, err := readDescription(name, string(content))
		if err != nil {
			t.Fatal(err)
		}
		m, _ := board.Builtin(name)
		chart := atlas.ChartOf(name)
		same := func(a, b board.TerritorySpec) bool { return a.Name == b.Name && a.Continent == b.Continent }
		if !slices.Equal(d.spec.Continents, m.Spec().Continents) || !slices.EqualFunc(d.spec.Territories, m.Spec().Territories, same) ||
			d.chart.About != chart.About || !reflect.DeepEqual(d.chart.Routes, chart.Routes) {
			t.Errorf("%s was not made from its description", name)
		}
	}
}

func TestEveryBuiltInMapCanBePlayedToItsEnd(t *testing.T) {
	for _, name := range board.BuiltinNames() {
		m, _ := board.Builtin(name)
		b, err := measure(m, 2, 4)
		if err != nil || b.finished != 2 || slices.Max(b.opened) == 0 {
			t.Errorf("%s: got %v, %v", name, b, err)
		}
	}
}
