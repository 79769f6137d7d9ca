package tournament

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

func TestAFileOfFormatOneReadsTheSameHoweverItIsTyped(t *testing.T) {
	want := File{
		Seed: "spring", Games: 120, Tables: []int{2, 3},
		Entrants: []Line{{Text: "aggressive"}, {Text: "bold = defensive:ratio=1.5,margin=1"}, {Text: "random"}},
		Maps:     []Line{{Text: "classic"}, {Text: "random:20:7"}},
		Common:   RuleSet{Options: wire.Rules{"max-rounds": "60"}},
		Rules:    []RuleSet{{"with dice", wire.Rules{"cards": "fixed"}}, {"sealed orders", wire.Rules{"mode": "simultaneous"}}},
	}
	fixture := string(must(os.ReadFile("testdata/tournament-v1.txt")))
	for _, habit := range [][]string{
		{},
		{"\n", "\r\n", "# Every", "\ufeff# Every"},
		{"\n", "  # a note\n\t"},
		{": ", "\u00a0=\u00a0"},
		{"games", "GAMES", "[players]", "[ Players ]", "max-rounds", "Max Rounds", "fixed", "Fixed", "2, 3", "2 3"},
	} {
		got, err := ReadFile(tempFile(t, []byte(strings.NewReplacer(habit...).Replace(fixture))))
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Line{}, "Place")); err != nil || diff != "" {
			t.Errorf("with %q: error %v\n%s", habit, err, diff)
		}
	}
}

func TestMistakesInAFileAreNamedWithTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"gmaes: 10":                   `cup:1: unknown setting "gmaes"; did you mean "games"?`,
		"\ngames: 1.000":              `cup:2: games must be a whole number`,
		"games: 5\ngames: 6":          `cup:2: "games" is set twice`,
		"tables: 2, 9":                `cup:1: a table seats 2 to 8 players, not "9"`,
		"[player]":                    `cup:1: unknown section "player"`,
		"[rules a]\ncombat: rognly":   `cup:2: unknown combat "rognly"`,
		"[rules a]\n[rules a]":        `cup:2: two rule sets are named "a"`,
		"players: a, b":               `cup:1: players go one a line under the heading [players]`,
		"aggressive":                  `cup:1: expected a setting`,
		"[players]\nrandom":           `cup: a tournament needs two or more players`,
		"[players]\ngames: 10":        `cup:2: games must come before the first section`,
		"format: 3\nnovelty: 1":       `cup:1: this file has format 3 and this Sortie reads up to 2; use a newer Sortie`,
		"games: x\ntables: y":         "not \"x\"\ncup:2: a table",
		`{"format":"sortie-results",`: `--resume cup`,
	} {
		if _, err := parseFile("cup", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %s", content, err, want)
		}
	}
}

func TestANameComesBeforeAnyColon(t *testing.T) {
	for typed, want := range map[string]Entrant{
		"defensive:ratio=3":         {"", "defensive:ratio=3"},
		"shy = defensive:ratio=3":   {"shy", "defensive:ratio=3"},
		"exec:python3 bot.py --n=2": {"", "exec:python3 bot.py --n=2"},
	} {
		if got := ParseEntrant(typed); got != want {
			t.Errorf("%s: %+v", typed, got)
		}
	}
}

func FuzzTournamentFile(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/tournament-v1.txt")))
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := parseFile("cup", text.Decode(content))
		if err != nil && !strings.HasPrefix(err.Error(), "cup") || err == nil && (len(file.Entrants) < 2 || file.Games > MaxGames) {
			t.Errorf("file %+v, error %v", file, err)
		}
	})
}
