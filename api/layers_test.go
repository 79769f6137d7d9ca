package api_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers is the design, from the bottom up. A package may import the layers
// below its own, and the packages before it in its part; the other parts of its
// layer are closed to it. Packages that match one pattern cannot import each other.
var layers = []layer{
	{"helpers that know nothing of the game", []part{
		{"internal/text", "internal/jsonl", "internal/wholefile", "internal/mailtext"},
		{"internal/apportion"},
		{"internal/filelock"},
		{"internal/rating"},
	}},
	{"the rules", []part{
		{"board", "internal/ground", "combat", "odds", "game"},
	}},
	{"what is said of a game, and kept beside it", []part{
		{"internal/ruleset", "internal/wire"},
		{"internal/narrate"},
		{"internal/table/roundcap", "internal/table/seating"},
		{"internal/table/lastseen"},
		{"internal/maps/atlas", "internal/maps/mapsource"},
		{"internal/maps/placenames"},
	}},
	{"strategies and their table", []part{
		{"bot"},
	}},
	{"the rest of the library", []part{
		{"bot/bottest"},
		{"record", "internal/expert/eval", "internal/expert/search", "internal/expert/exploit", "internal/coach", "bot/expert"},
		{"arena"},
	}},
	{"players, positions and pictures", []part{
		{"internal/extbot/sandbox", "internal/extbot/folder", "internal/extbot/protocol", "internal/extbot/process", "internal/extbot/check", "internal/extbot/remote", "internal/extbot/starter", "internal/table/roster"},
		{"internal/table/recording"},
		{"internal/ordertext", "internal/positionfile"},
		{"internal/maps/draw/plane", "internal/maps/draw/paint", "internal/maps/draw/raster", "internal/maps/draw"},
	}},
	{"many games", []part{
		{"internal/tournament", "internal/league", "internal/tournament/report", "internal/tournament/cluster"},
		{"internal/learn/layout", "internal/learn/episode", "internal/learn"},
	}},
	{"the places where people play and watch", []part{
		{"internal/terminal"},
		{"internal/postal"},
		{
			"internal/server/apierror", "internal/server/limit", "internal/server/store", "internal/server/page",
			"internal/server/boards", "internal/server/timeline", "internal/server/hosted", "internal/server/rooms",
			"internal/server/vault", "internal/server/delivery", "internal/server/notices",
			"internal/server/study", "internal/server/reviews", "internal/server/leaguesite", "internal/server",
		},
	}},
	{"the command line", []part{
		{"internal/cli/cmdline", "internal/cli/*cmd", "internal/cli", "cmd/sortie"},
	}},
	{"tests, tools and examples, which the product never imports", []part{
		{"internal/testing/testenv", "internal/testing/baseline", "internal/testing/twins", "internal/server/apitest", "internal/server/pushtest"},
		{"api", "docs", "tools/*", "examples/*"},
	}},
}

type layer struct {
	name  string
	parts []part
}

// part lists packages by their paths in the module, or by patterns of [path.Match].
type part []string

// place is where a package stands in layers.
type place struct{ layer, part, rank int }

func placeOf(name string) (_ place, listed bool) {
	for l, layer := range layers {
		for p, part := range layer.parts {
			for rank, pattern := range part {
				if matches, _ := path.Match(pattern, name); matches {
					return place{l, p, rank}, true
				}
			}
		}
	}
	return place{}, false
}

// objection says why a package may not have these imports, or is "".
func objection(name string, imports ...string) string {
	from, listed := placeOf(name)
	if !listed {
		return name + " is in no layer: give it its place in api/layers_test.go"
	}
	for _, imported := range imports {
		switch to, listed := placeOf(imported); {
		case !listed || to.layer < from.layer: // an unlisted package has an objection of its own
		case to.layer > from.layer:
			return name + " imports " + imported + " from a higher layer: " + layers[to.layer].name
		case to.part != from.part:
			return name + " imports " + imported + " from another part of its layer: " + layers[to.layer].name
		case to.rank >= from.rank:
			return name + " imports " + imported + ", which does not come before it"
		}
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	dependOnSources(t)
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, module+"...")
	if err != nil || packages.PrintErrors(all) > 0 || len(all) == 0 {
		t.Fatal("the packages do not load: ", err)
	}
	for _, pkg := range all {
		var imports []string
		for _, imported := range slices.Sorted(maps.Keys(pkg.Imports)) {
			if name, ours := strings.CutPrefix(imported, module); ours {
				imports = append(imports, name)
			}
		}
		if why := objection(strings.TrimPrefix(pkg.PkgPath, module), imports...); why != "" {
			t.Error(why)
		}
	}
}

func TestTheLayersRefuseWhatTheDesignForbids(t *testing.T) {
	for _, c := range []struct{ name, imported, want string }{
		{"internal/newcomer", "game", "in no layer"},
		{"game", "internal/wire", "a higher layer"},
		{"internal/server", "internal/testing/testenv", "a higher layer"},
		{"internal/terminal", "internal/server/store", "another part"},
		{"board", "game", "does not come before"},
		{"internal/cli/simcmd", "internal/cli/botcmd", "does not come before"},
	} {
		if got := objection(c.name, c.imported); !strings.Contains(got, c.want) {
			t.Errorf("%s imports %s: got %q, want %q", c.name, c.imported, got, c.want)
		}
	}
}
