package board

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sortie/sortie/internal/text"
)

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(mapText, cards string) (*File, error) {
	return LoadFS(fstest.MapFS{"maps/m.map": {Data: []byte(mapText)}, "maps/vale.cards": {Data: []byte(cards)}}, "maps/m.map")
}

// edited reads a sample after replacing, pair by pair, text that it must contain.
func edited(t *testing.T, name string, edits ...string) (*File, error) {
	t.Helper()
	s := sample(t, name)
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(s, edit[0]) {
			t.Fatalf("%s lacks %q", name, edit[0])
		}
		s = strings.Replace(s, edit[0], edit[1], 1)
	}
	return read(s, sample(t, "vale.cards"))
}

func checkLabels(t rapid.TB, m *Map) {
	seen := map[string]bool{"": true, "*": true}
	for i := range Territory(m.Size()) {
		label := m.Label(i)
		if seen[text.Fold(label)] || text.Safe(label) != label || label != strings.TrimSpace(label) ||
			strings.Contains(" "+label, " #") || strings.Contains(label, "->") || strings.Contains(label, "→") {
			t.Fatalf("%s: the label %q is repeated or unusable", m.Name(), label)
		}
		seen[text.Fold(label)] = true
	}
}

func TestBothFormatsAreReadInFull(t *testing.T) {
	square := func(names ...string) []TerritorySpec {
		return []TerritorySpec{
			{names[0], 0, 100, 100, []Territory{1, 3}},
			{names[1], 0, 200, 100, []Territory{0, 2}},
			{names[2], 1, 200, 200, []Territory{1, 3}},
			{names[3], 1, 100, 200, []Territory{0, 1, 2}},
		}
	}
	for name, want := range map[string]Spec{
		"isles.map": {"isles", []ContinentSpec{{"North", 2}, {"Süd", 1}}, square("Harbour", "Hill", "Moor", "Fen"), standardDeck(4), nil},
		"vale.map": {"The Vale", []ContinentSpec{{"High Vale", 2}, {"Low Vale", 1}}, square("Old Town", "Mill", "Ford", "Côte"),
			[]Face{{Artillery, 3}, {Infantry, 0}, {Cavalry, 0}, {Wild, None}}, []Mission{{Continents: []Continent{0, 1}}}},
	} {
		file, err := Load(filepath.Join("testdata", name))
		if err != nil || file.Warnings != nil || !reflect.DeepEqual(file.Map.Spec(), want) {
			t.Errorf("%s: got %+v, %v, want %v", name, file, err, want)
		}
	}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	encode := func(encoder interface{ String(string) (string, error) }) func(string) string {
		return func(s string) string { s, _ = encoder.String(s); return s }
	}
	for variant, change := range map[string]func(string) string{
		"CRLF":                       strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                         strings.NewReplacer("\n", "\r").Replace,
		"no last newline":            strings.TrimSpace,
		"byte-order mark":            func(s string) string { return "\ufeff" + s },
		"DOS end of file":            func(s string) string { return s + "\x1a" },
		"Windows-1252":               encode(charmap.Windows1252.NewEncoder()),
		"UTF-16":                     encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()),
		"padding":                    strings.NewReplacer(",", " , ", "=", "\t= ", " ", " \u00a0\t", "\n", " \n  ").Replace,
		"trailing commas":            strings.NewReplacer("\n", ",,\n").Replace,
		"letter case":                strings.NewReplacer("[c", "[C", "[T", "[t", ",North", ",NORTH", ",Hill", ",hill", "Cannon", "CANNON").Replace,
		"repeats":                    strings.NewReplacer(",Fen\n", ",Fen,Fen\n", "4 1 3 2", "4 1 3\n4 2 3").Replace,
		"singular sections":          strings.NewReplacer("[continents]", "[Continent]", "[Continents]", "[Continent]", "[countries]", "[Country]", "[Territories]", "[Country]").Replace,
		"the other format's section": strings.NewReplacer("[countries]", "[Territories]", "[Territories]", "[Countries]").Replace,
		"spaces in names":            strings.NewReplacer("_", " ").Replace,
	} {
		for _, name := range []string{"isles.map", "vale.map"} {
			want, _ := edited(t, name)
			got, err := read(change(sample(t, name)), change(sample(t, "vale.cards")))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %s: got %+v, %v", name, variant, got, err)
			}
		}
	}
}

func TestOdditiesAreMendedWithAWarning(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"isles.map", "Moor,Hill\n", "Moor,Hil\n", `:12: the border from "Fen" to the unknown territory "Hil" is dropped; did you mean "Hill"?`},
		{"isles.map", "Moor,Hill\n", "Moor,Fen\n", `:12: the border from "Fen" to itself is dropped`},
		{"isles.map", "Süd,Hill,Fen", "Süd", `:11: one-way borders leave no route from "Moor" to "Harbour"`},
		{"isles.map", "Hill,200,100", "Hill,200,", `:10: territory "Hill" has no usable coordinates`},
		{"isles.map", "Hill,200,100", "Hill,NaN,1e99", `:10: territory "Hill" has no usable coordinates`},
		{"isles.map", "Hill,200,100", "Hill", `:10: territory "Hill" has no usable coordinates`},
		{"isles.map", "Süd=1", "Süd=1\nVoid=9", `:7: continent "Void" has no territories`},
		{"isles.map", "[Map]", "[Mop]", `:1: the unknown section "mop" is ignored; did you mean "map"?`},
		{"vale.map", "Mill 1 200 100", "Mill 1", `:13: territory "Mill" has no usable coordinates`},
		{"vale.map", "4 1 3 2", "4 1 3 9", `:21: the border from "Côte" to the unknown territory number 9`},
		{"vale.map", "4 1 3 2", "4 1 3\n9 1", `:22: the borders of the unknown territory number 9`},
		{"vale.map", "Vale.cards", "lost.cards", `:5: the cards file "lost.cards" is not in the map's folder`},
		{"vale.map", "Vale.cards", "../maps/vale.cards", `:5: the cards file "../maps/vale.cards" is not in`},
		{"vale.map", "Vale.cards", "m.map", `:5: the cards file "m.map" has no cards`},
	} {
		file, err := edited(t, c.name, c.old, c.new)
		if err != nil || len(file.Warnings) != 1 || !strings.HasPrefix(file.Warnings[0], "maps/m.map"+c.want) {
			t.Errorf("%q: got %+v, %v, want the warning %s", c.new, file, err, c.want)
		}
	}
}

func TestFaultsAreRefusedWithTheirLines(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"isles.map", "200,Süd", "200,Sud", `:11: territory "Moor" is in the unknown continent "Sud"; did you mean "Süd"?`},
		{"isles.map", "North=2", "North", `:5: continent "North" has no bonus`},
		{"isles.map", "North=2", "North=2.5", `:5: the bonus of continent "North" must be a whole number`},
		{"isles.map", "Süd=1", "Süd=1\nNorth=1", `:7: continent "North" is repeated from line 5`},
		{"isles.map", "\nMoor,", "\nHill,1,1,North\nMoor,", `:11: territory "Hill" is repeated from line 10`},
		{"isles.map", "\nMoor,", "\n,1,1,North\nMoor,", `:11: the territory has no name`},
		{"isles.map", "\nMoor,", "\nRock,1,1,North\nMoor,", `:11: the map is in separate pieces: no border joins "Rock"`},
		{"isles.map", "[Territories]\n", "", `:8: expected NAME=BONUS; a territory belongs under [Territories]`},
		{"isles.map", "[Territories]", "[Territories]\n[Later]", `:8: the map has no territories`},
		{"vale.map", "Mill 1", "Mill 3", `:13: territory "Mill" is in the unknown continent "3"`},
		{"vale.map", "Vale 2 red", "Vale red", `:8: the bonus of continent "High Vale" must be`},
		{"vale.map", "3 Ford", "2 Ford", `:14: territory number 2 is repeated from line 13`},
		{"vale.map", "3 Ford", "Ford", `:14: expected ID NAME CONTINENT X Y`},
		{"vale.map", "3 2 4", "3 2 four", `:20: a border row holds territory numbers only, not "four"`},
	} {
		if _, err := edited(t, c.name, c.old, c.new); err == nil || !strings.Contains(err.Error(), "maps/m.map"+c.want) {
			t.Errorf("%q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestARefusalListsEveryProblem(t *testing.T) {
	_, err := edited(t, "isles.map", "North=2", "North=", "200,Süd", "200,Nowhere", "Moor,Hill\n", "Moor,Fen\n")
	if err == nil || strings.Count(err.Error(), "\n") != 2 || !strings.Contains(err.Error(), ":12: warning: ") {
		t.Errorf("got %v, want two faults and a warning", err)
	}
}

func TestATerritoryWithoutCoordinatesLiesAmidItsNeighbours(t *testing.T) {
	file, err := edited(t, "vale.map", "Old_Town 1 100 100", "Old_Town 1")
	if err != nil {
		t.Fatal(err)
	}
	if x, y := file.Map.Point(0); x != 150 || y != 150 {
		t.Errorf("it lies at %d,%d", x, y)
	}
}

func TestAnExactNameComesBeforeOneInAnotherCase(t *testing.T) {
	file, err := read("[Continents]\nC=1\n[Territories]\nab,1,1,c,AB\nAB,2,2,C,ab,x\nX,3,3,C,AB", "")
	if err != nil || !file.Map.Borders(2, 1) || file.Map.Borders(2, 0) || file.Map.Label(1) != "AB (2)" {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestTheNumberIsADominationTerritorysIdentity(t *testing.T) {
	file, err := read("[files]\ncrd vale.cards\n[continents]\n7 -1\n[countries]\n30 Area 51 1 5 5\n10 7 1 9 9\n[borders]\n10 30\n30 10",
		"[cards]\nCannon 10\nCanon 30\nInfantry 2")
	if err != nil {
		t.Fatal(err)
	}
	m := file.Map
	if m.Label(0) != "Area 51" || m.Label(1) != "7" || m.Bonus(0) != -1 || !slices.Equal(file.IDs, []int{30, 10}) ||
		!slices.Equal(m.Spec().Cards, []Face{{Artillery, 1}}) {
		t.Errorf("got %v with the numbers %v", m.Spec(), file.IDs)
	}
	if len(file.Warnings) != 2 || !strings.Contains(file.Warnings[0], `vale.cards:3: the card with the unknown symbol "Canon"`) {
		t.Errorf("the warnings are %q", file.Warnings)
	}
}

func TestLabelsCanBeToldApartPrintedAndWrittenInAPositionFile(t *testing.T) {
	got := labels([]string{"Rio", "río", "Rio (2)", "RIO", "#1", "a->b", "\x1b[31mRed", "_", "*", "B5:6"}, "Territory")
	want := []string{"Rio", "río (3)", "Rio (2)", "RIO (4)", "＃1", "a-›b", "\ufffd[31mRed", "Territory 8", "Territory 9", "B5:6"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASymbolicLinkDoesNotLeadOutOfTheMapsFolder(t *testing.T) {
	dir := t.TempDir()
	outside, _ := filepath.Abs("testdata/vale.cards")
	if err := os.Symlink(outside, filepath.Join(dir, "vale.cards")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := os.WriteFile(filepath.Join(dir, "m.map"), []byte(sample(t, "vale.map")), 0o666); err != nil {
		t.Fatal(err)
	}
	if file, err := Load(filepath.Join(dir, "m.map")); err != nil || len(file.Warnings) != 1 || file.Map.DeckSize() != 6 {
		t.Errorf("got %+v, %v, want the standard deck and a warning", file, err)
	}
}

func TestTheLimitsAreReachedButNotPassed(t *testing.T) {
	ring := func(n int) string {
		var b strings.Builder
		b.WriteString("[Continents]\nC=1\n[Territories]\n")
		for i := range n {
			fmt.Fprintf(&b, "t%d,%d,0,C,t%d\n", i, i, (i+1)%n)
		}
		return b.String()
	}
	full := ring(maxTerritories)
	full += strings.Repeat(" ", maxFileSize-len(full))
	if file, err := read(full, ""); err != nil || file.Map.Size() != maxTerritories {
		t.Errorf("a map at both limits: %v", err)
	}
	for want, mapText := range map[string]string{
		"m.map:4100: too many territories: the limit is 4,096": ring(maxTerritories + 1),
		"too large: the limit is 8 MiB":                        full + " ",
		"m.map: and 500 more":                                  ring(2) + strings.Repeat("t0,0,0,C\n", 1500),
		"m.map: warning: and 199,000 more":                     ring(2) + strings.Repeat("x", 1<<20) + ",0,0,C" + strings.Repeat(",y", 200_000) + "\n",
		"too many cards":                                       sample(t, "vale.map"),
	} {
		if _, err := read(mapText, "[cards]\n"+strings.Repeat("wildcard\n", maxCards+1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample(f, "isles.map"), "")
	f.Add(sample(f, "vale.map"), sample(f, "vale.cards"))
	f.Add(sample(f, "vale.map"), "[cards]\nwildcard\n[missions]\n2 0 0 0 0 0 Destroy\n0 3 2 0 0 0\n0 0 0 1 * 0 x\n9 99 -1 * * *\n0 0 0 1 1 7\n")
	f.Add("[countries]\n1 _ 1\n2 * 1\n[continents]\n_ 0\n[borders]\n1 2", "")
	f.Fuzz(func(t *testing.T, mapText, cards string) {
		file, err := read(mapText, cards)
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				if !strings.HasPrefix(line, "maps/m.map:") || text.Safe(line) != line {
					t.Fatalf("the refusal has the line %q", line)
				}
			}
			return
		}
		checkLabels(t, file.Map)
		if again, err := New(file.Map.Spec()); err != nil || !reflect.DeepEqual(again, file.Map) {
			t.Fatalf("the map does not come back from its spec: %v", err)
		}
	})
}
