package positionfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/testing/testenv"
)

const sample = `# A round.
map: classic
combat: coalition
players: Ann, Bob, Cy

[position]
Alaska: Ann 5
Kamchatka: Bob 3
Japan: Cy 2
Western Australia: neutral 1000
Eastern United States: Ann 1

[orders Ann]
7 Alaska -> Kamchatka
3 -> Alaska

[orders Cy]
1 Japan -> Kamchatka for Ann
`

func input(path, content string) Input { return Input{Path: path, Data: []byte(content)} }

func mustParse(t *testing.T, in Input, orders ...Input) *File {
	t.Helper()
	file, err := Parse(in, orders...)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// nextRound resolves a file's round and returns the next file.
func nextRound(t *testing.T, file *File) string {
	t.Helper()
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		t.Fatal(err)
	}
	for s := range game.Seat(len(file.Players)) {
		_ = g.Apply(s, game.Seal()) // refused for those who are out
	}
	var next bytes.Buffer
	file.WriteRound(&next, g.View(game.Nobody))
	return next.String()
}

func holdings(file string) []string {
	lines := slices.DeleteFunc(strings.Split(file, "\n"), func(l string) bool { return l == "" || l[0] == '#' })
	return slices.Sorted(slices.Values(lines[slices.Index(lines, "[position]")+1:]))
}

func TestRoundVectorsWhateverThePlayersAreCalled(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*rounds/*.txt")
	if len(paths) == 0 {
		t.Fatal("no vectors")
	}
	for _, path := range paths {
		before, _ := os.ReadFile(path)
		after, _ := os.ReadFile(strings.TrimSuffix(path, ".txt") + ".want")
		for _, rename := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("Ann", "Zoë for Peru", "Bob", "Al 7", "Cy", "Ann")} {
			next := nextRound(t, mustParse(t, input(path, rename.Replace(string(before)))))
			if got, want := holdings(next), holdings(rename.Replace(string(after))); !slices.Equal(got, want) {
				t.Errorf("%s:\ngot  %q\nwant %q", path, got, want)
			}
			if again := mustParse(t, input("next", next)); again.Start.Round != 2 {
				t.Errorf("%s: the next file is for round %d", path, again.Start.Round)
			}
		}
	}
}

func TestAFileReadsTheSameHoweverItIsTypedOrSaved(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	utf16LE := func(s string) (encoded string) {
		for _, unit := range utf16.Encode([]rune(s)) {
			encoded += string([]byte{byte(unit), byte(unit >> 8)})
		}
		return encoded
	}
	want := mustParse(t, input("sample", sample))
	for name, content := range map[string]string{
		"upper case": strings.ToUpper(sample), "lower case": strings.ToLower(sample),
		"CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"), "byte-order mark": "\ufeff" + sample,
		"UTF-16": utf16LE("\ufeff" + replace("->", "→")), "UTF-16 without a mark": utf16LE(sample),
		"Windows-1252": replace(" ", "\xa0"), "non-breaking spaces": replace(" ", "\u00a0"), "tabs": replace(" ", "\t"),
		"wide spacing":   replace(" ", "   ", ":", " : ", "[", " [ ", "]", " ] ", ",", " , "),
		"no spacing":     replace(" -> ", "->", ": ", ":", ", ", ","),
		"a dash":         replace("->", "–>"),
		"comments":       replace("\n", "  # why\n"),
		"thousands":      replace("1000", "1,000"),
		"abbreviations":  replace("Western Australia", "w aus", "Eastern United States", "EUS", "Kamchatka", "kam"),
		"orders in part": replace("7 Alaska -> Kamchatka\n", "") + "[orders ann]\n7 Alaska -> Kamchatka",
	} {
		if got, err := Parse(input(name, content)); err != nil || !reflect.DeepEqual(got.Start, want.Start) || got.Rules != want.Rules {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEachProblemIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"map: classic", "mpa: classic", `f:2: unknown header line "mpa"; did you mean "map"?`},
		{"map: classic", "version: 3", "f:2: the file has format version 3, newer"},
		{"map: classic", "map: nowhere.map", "f:2: nowhere.map"},
		{"map: classic", "combat: rognlie", "f:3: combat is given twice: it is on line 2 too"},
		{"map: classic", "Hello all", `f:2: "Hello all" is no header line`},
		{"map: classic", "cards: fixed", "f:2: cards fixed does not go with mode simultaneous"},
		{"map: classic", "round: 0", "f:2: round must be from 1 to"},
		{"coalition", "dice", `f:3: combat dice needs a line like "turn: Ann attack"`},
		{"coalition", "rognlie", "f:18: Cy: support needs combat coalition"},
		{"combat: coalition", "turn: Ann attack", "f:13: orders are only for a simultaneous game"},
		{"combat: coalition", "turn: Di attack", `f:3: unknown player "Di"`},
		{"players: Ann, Bob, Cy", "", "f: the players are missing"},
		{"Bob, Cy", "Bob, ANN", `f:4: two players are called "ANN"`},
		{"Ann, Bob, Cy", "Ann Bob Cy", "f:4: a game takes 2 to 8 players, not 1; put commas"},
		{"Bob, Cy", "Bob, C\x1by", "f:4: \"C\\x1by\" cannot be a player's name"},
		{"[position]", "[positon]", `f:6: unknown section "[positon]"`},
		{"Alaska: Ann 5", "Alsaka: Ann 5", `f:7: unknown territory "Alsaka"; did you mean "Alaska"?`},
		{"Alaska: Ann 5", "Al: Ann 5", `f:7: territory "Al" is ambiguous: it could be Alaska or Alberta`},
		{"Alaska: Ann 5", "Japan: Ann 5", "f:9: Japan is listed twice: it is on line 7 too"},
		{"Ann 5", "Anne 5", `f:7: Alaska: unknown player "Anne"`},
		{"Ann 5", "Ann 0", `f:7: Alaska: armies must be from 1 to 1,000,000,000, not 0`},
		{"Ann 5", "Ann 1000000001", "f:7: Alaska: armies must be from 1 to 1,000,000,000, not 1000000001"},
		{"Ann 5", "Ann 99999999999999999999", "f:7: Alaska: armies must be from 1 to 1,000,000,000, not 9999"},
		{"Ann 5", "Ann 1.5", "f:7: Alaska: armies must be a whole number"},
		{"7 Alaska", "8 Alaska", "f:14: Ann: overdraft of 1"},
		{"7 Alaska", "-7 Alaska", "f:14: Ann: the amount must be from 1 to 1,000,000,000, not -7"},
		{"7 Alaska -> Kamchatka", "7 Alaska Kamchatka", "f:14: Ann: \"7 Alaska Kamchatka\" is no order"},
		{"7 Alaska -> Kamchatka", "7 Alaska -> Japan", "f:14: Ann: there is no border"},
		{"3 -> Alaska", "4 -> Alaska", "f:15: Ann: 4 is more than the income"},
		{"for Ann", "for Cy", "f:18: Cy: you cannot support yourself"},
		{"for Ann", "for neutral", "f:18: Cy: support must be for another player"},
		{"[orders Cy]", "[orders Di]", `f:17: unknown player "Di"`},
	} {
		_, err := Parse(input("f", strings.Replace(sample, c.old, c.new, 1)))
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestAPlayersOwnFileHoldsTheirOrdersAlone(t *testing.T) {
	bare, _, _ := strings.Cut(sample, "[orders Ann]")
	cy := input("mail.txt", "round: 1\n[orders Cy]\n1 Japan -> Kamchatka for Ann")
	got := mustParse(t, input("f", bare), cy, input("in/ann.txt", "7 Alaska -> Kamchatka\n3 -> Alaska"))
	if want := mustParse(t, input("f", sample)); !reflect.DeepEqual(got.Start, want.Start) {
		t.Errorf("got %+v", got.Start.Seats)
	}
	for want, orders := range map[string][]Input{
		"mail.txt:2: Bob's file may hold only [orders Bob]": {{Path: cy.Path, Data: cy.Data, Player: "Bob"}},
		"mail.txt: Cy already has orders in mail.txt":       {cy, cy},
		"x.txt: whose orders are these":                     {input("x.txt", "3 -> Alaska")},
		"ann.txt:1: Ann: these orders are for round 2":      {input("ann.txt", "round: 2")},
	} {
		if _, err := Parse(input("f", bare), orders...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryVersionHasAFixture(t *testing.T) {
	for version := 1; version <= formatVersion; version++ {
		if must(filepath.Glob(fmt.Sprintf("testdata/v%d-*.txt", version))) == nil {
			t.Errorf("format version %d has no fixture", version)
		}
	}
}

func TestVersion1FixtureOfATurnPositionStillOpens(t *testing.T) {
	in, err := Open("testdata/v1-turns.txt", nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.New(mustParse(t, in).Config(game.Key{}))
	if err != nil {
		t.Fatal(err)
	}
	v := g.View(g.Next())
	got := fmt.Sprint(v.Seat(), v.Phase(), v.Round(), v.SetsTraded(), v.Conquered(), v.Hand(), v.HandSize(0), v.Territories(0), v.Owner(1), v.Rules().Cards)
	if want := "1 attack 7 3 true [0 3 42] 4 38 -1 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestOversizedInputIsRefusedWithoutReadingOn(t *testing.T) {
	if _, err := Open("-", endless{}); !strings.Contains(fmt.Sprint(err), "the limit is 4 MiB") {
		t.Errorf("got %v", err)
	}
	_, err := Parse(input("f", sample+strings.Repeat("nonsense\n", testenv.Cases(2*maxProblems, 100_000))))
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != maxProblems+1 {
		t.Errorf("%d lines of problems", len(lines))
	}
}

func TestEveryCommunityMapsNamesSurviveTheFile(t *testing.T) {
	for _, path := range testenv.CommunityMaps(t) {
		file := mustParse(t, input("f", "map: "+path+"\nplayers: Ann, Bob\n[position]\n*: Bob 99"))
		file.Start.Owners[0] = 0
		var orders []game.Action
		for from := range board.Territory(file.Map.Size()) {
			if near := file.Map.Neighbours(from); from > 0 && len(near) > 0 {
				orders = append(orders, game.Send(from, near[0], 1))
			}
		}
		next := bytes.NewBufferString(nextRound(t, file))
		file.WriteOrders(next, 1, orders)
		if again := mustParse(t, input(path, next.String())); !slices.Equal(again.Start.Owners, file.Start.Owners) || !slices.Equal(again.Start.Seats[1].Orders, orders) {
			t.Errorf("%s reads back otherwise", path)
		}
	}
}

func FuzzParse(f *testing.F) {
	turns, _ := os.ReadFile("testdata/v1-turns.txt")
	f.Add(sample, "[orders Bob]\n2 Kamchatka -> Japan")
	f.Add(string(turns), "")
	f.Add(string(must(os.ReadFile("testdata/v2-view.txt"))), "")
	f.Add(strings.Replace(sample, "Cy\n", "Cy, Di\nteams: 2\ngoal: share\nshare: 60\nsealed: Cy\nout: [Di]\n", 1), "")
	f.Add(string(turnWith("goal: missions", "[missions]\nAnn: destroy Bob (or 9 territories with 2 armies)\nBob: Europe and any\nCy: unknown").Data), "")
	f.Add(string(turnWith("turn: Ann setup", "[reserves]\nAnn: 3").Data), "")
	f.Add(string(turnWith("turn: Bob capital\ngoal: capitals\nmode: simultaneous", "[capitals]\nAnn: Alaska").Data), "")
	f.Add(string(turnWith("turn: Ann place\nto-place: 2\nmay-trade: yes", "[hands]\nAnn: Peru (cavalry), wild").Data), "")
	f.Add(string(turnWith("goal: share\nresult: won by Bob", "").Data), "")
	classic, _ := mapsource.Open("classic", "", 0)
	f.Fuzz(func(t *testing.T, content, orders string) {
		var files []Input
		if orders != "" {
			files = append(files, input("f", orders))
		}
		file, err := parse(input("f", content), files, func(string) (*mapsource.Source, error) { return classic, nil })
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), "f:"):
			t.Errorf("the error names no place: %v", err)
		case err == nil && file.Rules.Mode == game.Turns:
			var written bytes.Buffer
			file.MapName = "classic"
			file.WriteGame(&written, must(game.New(file.Config(game.Key{}))))
			if _, err := Parse(input("again", written.String())); err != nil {
				t.Errorf("it does not read back: %v", err)
			}
		case err == nil:
			file.MapName = "classic"
			if _, err := Parse(input("next", nextRound(t, file))); err != nil && !strings.Contains(err.Error(), "from 1 to 1,000,000,000") {
				t.Errorf("the next round does not read back: %v", err)
			}
		}
	})
}
