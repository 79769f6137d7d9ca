package board

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAFileOfAnotherKindIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		`<?xml version="1.0"?>` + "\n<luxboard><continent>":      "a map for Lux",
		`<svg><path id="Territory_1" d="M0 0"/></svg>`:           "a map for Warzone",
		`{"territories":[{"id":"1","connectedTo":[2]}]}`:         "a map for Warzone",
		"<game>\n<map><territory name=\"Ural\"/></map>\n</game>": "a map for TripleA",
		"GIF89a\x10\x00":                "a picture",
		"\x89PNG\r\n":                   "a picture",
		"<!DOCTYPE html>\n<title>404":   "a web page",
		"; deck\n[cards]\nInfantry 1\n": "cards file",
		"Dear Ann,":                     "not a map",
	} {
		if _, err := read(content, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestACauseComesBeforeWhatFollowsFromIt(t *testing.T) {
	for _, c := range []struct {
		name  string
		edits []string
		want  string
	}{
		{"vale.map", []string{"1 2 4", "1 x", "2 1 3", "2 3", "4 1 3 2", "4 3"}, "territory numbers only"},
		{"vale.map", []string{"[borders]", "[bordres]"}, `unknown section "bordres"`},
		{"vale.map", []string{"[borders]", "[files]"}, "has no borders"},
		{"isles.map", []string{"[Continents]", ""}, "has no continents"},
		{"isles.map", []string{"[Continents]", "[Continnets]"}, `unknown section "continnets"`},
		{"isles.map", []string{"\nMoor,", "\nRock,1,1,North,Hil\nMoor,"}, `unknown territory "Hil"`},
	} {
		_, err := edited(t, c.name, c.edits...)
		if first, _, _ := strings.Cut(fmt.Sprint(err), "\n"); !strings.Contains(first, c.want) {
			t.Errorf("%q: got %v, want %s first", c.edits, err, c.want)
		}
	}
}

// classicIn writes the classic board in both formats, without a last line end.
func classicIn() (conquest, domination string) {
	m := Classic()
	conquest, domination = "[Continents]\nAll=1\n[Territories]", "[continents]\nAll 1\n[countries]"
	borders := "\n[borders]"
	for t := range Territory(m.Size()) {
		conquest += fmt.Sprintf("\n%s,10,20,All", m.Label(t))
		domination += fmt.Sprintf("\n%d %s 1 10 20", t+1, m.Label(t))
		borders += fmt.Sprint("\n", t+1)
		for _, n := range m.Neighbours(t) {
			conquest += "," + m.Label(n)
			borders += fmt.Sprint(" ", n+1)
		}
	}
	return conquest, domination + borders
}

func TestAFileCutOffInMidRowIsRefused(t *testing.T) {
	conquest, domination := classicIn()
	for _, whole := range []string{conquest, domination} {
		if _, err := read(whole, ""); err != nil {
			t.Fatal(err)
		}
		for end := len(whole) / 2; end < len(whole); end += 3 {
			// So near the end, a cut between two fields leaves what could be a whole map.
			plausible := strings.Count(whole[end:], "\n") < 4 && strings.ContainsAny(whole[end-1:end+1], ", ")
			if plausible || strings.Contains(whole[end-1:end+1], "\n") {
				continue
			}
			_, err := read(whole[:end], "")
			inHeading := strings.Count(whole[:end], "[") > strings.Count(whole[:end], "]")
			if err == nil || !inHeading && !strings.Contains(err.Error(), "cut off") {
				t.Errorf("ending with %q: got %v", whole[end-30:end], err)
			}
		}
	}
}

func TestMisspellingsAreNotTakenForACut(t *testing.T) {
	conquest, _ := classicIn()
	file, err := read(strings.NewReplacer(",Ural,", ",Urals,", ",Peru,", ",Perv,").Replace(conquest), "")
	if err != nil || len(file.Warnings) < 3 {
		t.Errorf("got %+v, %v, want warnings", file, err)
	}
}

func TestNamesComeFromAPropertiesFile(t *testing.T) {
	const names = "#names\nOld_Town = Vieille \\\n  Ville\nMill:Caf\\u00e9\nHigh_Vale=Haut ${x}\nFord=\n0-0-0-1-2-0 =A mission\n"
	for file, want := range map[string]string{
		"m.properties":    "Vieille Ville, Café, Ford, Haut ${x}",
		"M_en.properties": "Vieille Ville, Café, Ford, Haut ${x}",
		"m_fr.properties": "Old Town, Mill, Ford, High Vale",
	} {
		loaded, err := LoadFS(fstest.MapFS{"m.map": {Data: []byte(sample(t, "vale.map"))}, file: {Data: []byte(names)}}, "m.map")
		if err != nil {
			t.Fatal(err)
		}
		if m := loaded.Map; strings.Join([]string{m.Label(0), m.Label(1), m.Label(2), m.ContinentName(0)}, ", ") != want {
			t.Errorf("%s: got %v, want %s", file, m.Spec(), want)
		}
	}
	loaded, err := LoadFS(fstest.MapFS{"m.map": {Data: []byte(sample(t, "isles.map"))}, "m.properties": {Data: []byte(`Hill=\uZZ`)}}, "m.map")
	if err != nil || len(loaded.Warnings) != 1 || !strings.Contains(loaded.Warnings[0], "m.properties") {
		t.Errorf("a damaged file gave %+v, %v", loaded, err)
	}
}
