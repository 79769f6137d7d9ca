package testenv

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Cases returns how many cases a costly test tries: all of them in CI, and
// elsewhere few enough to keep `go test ./...` short.
func Cases(quick, inCI int) int {
	if underCI() {
		return inCI
	}
	return quick
}

func underCI() bool { return os.Getenv("CI") == "true" }

// CommunityMaps returns the paths of the community maps: all in CI, and elsewhere every eighth.
func CommunityMaps(t testing.TB) (paths []string) {
	t.Helper()
	maps := Shared(t, "maps")
	for rows := range slices.Chunk(Table(t, filepath.Join(maps, "manifest.tsv")), Cases(8, 1)) {
		paths = append(paths, filepath.Join(maps, rows[0]["file"]))
	}
	return paths
}
