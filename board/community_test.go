package board

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestEveryCommunityMapHasTheCountsInItsManifest(t *testing.T) {
	rows := testenv.Table(t, testenv.Shared(t, "maps", "manifest.tsv"))
	if len(rows) < 305 {
		t.Fatalf("the manifest lists %d maps", len(rows))
	}
	for _, row := range rows {
		file, err := Load(testenv.Shared(t, "maps", row["file"]))
		if err != nil {
			t.Error(err)
			continue
		}
		checkLabels(t, file.Map)
		for column, got := range counts(file.Map) {
			if want := row[column]; want != "" && strconv.Itoa(got) != want {
				t.Errorf("%s: %s is %d, want %s", row["file"], column, got, want)
			}
		}
		warned := slices.ContainsFunc(file.Warnings, func(w string) bool { return strings.Contains(w, "no route") })
		if warned != (row["strongly_connected"] == "no") {
			t.Errorf("%s: strongly connected is %q, and the warnings are %q", row["file"], row["strongly_connected"], file.Warnings)
		}
	}
}

func counts(m *Map) map[string]int {
	n := map[string]int{"territories": m.Size(), "continents": m.Continents(), "one_way": 0, "wild_cards": 0}
	for t := range Territory(m.Size()) {
		for _, other := range m.Neighbours(t) {
			if n["borders"]++; !m.Borders(other, t) {
				n["one_way"]++
			}
		}
	}
	for _, c := range m.Spec().Continents {
		n["bonus"] += c.Bonus
	}
	for _, face := range m.Spec().Cards {
		if face.Symbol == Wild {
			n["wild_cards"]++
		} else {
			n["territory_cards"]++
		}
	}
	return n
}

func TestDamagedCommunityMapsWarnOrAreRefusedWithALine(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "maps", "damaged"), "*", "*.map"))
	if len(paths) < 15 {
		t.Fatalf("found %d damaged maps", len(paths))
	}
	hasLine := regexp.MustCompile(`^.*\.map:\d+: `).MatchString
	for _, path := range paths {
		file, err := Load(path)
		if filepath.Base(filepath.Dir(path)) == "refuse" {
			if err == nil || !hasLine(err.Error()) {
				t.Errorf("%s: got %v, want a refusal with a line", path, err)
			}
		} else if err != nil || !slices.ContainsFunc(file.Warnings, hasLine) {
			t.Errorf("%s: got %v, %v, want a warning with a line", path, file, err)
		}
	}
}
