package server

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestRoutesAreOnlyAdded(t *testing.T) {
	testenv.Promised(t, "http.txt", slices.Collect(maps.Keys(new(Server).routes())))
}

func TestEveryRouteIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "http-api.md"))
	if err != nil {
		t.Fatal(err)
	}
	for pattern := range new(Server).routes() {
		route := strings.Replace(pattern, "/api/v1", "", 1)
		if !regexp.MustCompile(regexp.QuoteMeta(route) + `[^\w/]`).Match(manual) {
			t.Errorf("docs/http-api.md does not name %s", route)
		}
	}
}
