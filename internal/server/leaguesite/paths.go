package leaguesite

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	root = `(?:file://)?(?:/|~/|…/|[A-Za-z]:[\\/]+|\\\\)`
	// Between quotes or brackets, a folder's name may have spaces in it.
	enclosed = `(["'(])` + root + `[^\s"'()<>/\\][^\n"'()<>]*[\\/]`
	bare     = `(^|[^\pL\pN_./\\)\]~…-])` + root + `(?:[^\s"'()<>,;:/\\]+[\\/]+)+`
)

var enclosedFolders, bareFolders = regexp.MustCompile(enclosed), regexp.MustCompile(bare)

// withoutPaths leaves of each absolute path in a text only its last name. A
// traceback names the interpreter's files too, and may come from a worker with other folders.
func withoutPaths(s, dir string) string {
	if !strings.ContainsAny(s, `/\`) {
		return s
	}
	abs, _ := filepath.Abs(dir)
	resolved, _ := filepath.EvalSymlinks(abs)
	home, _ := os.UserHomeDir()
	for _, known := range []string{resolved, abs, home} {
		if len(known) > 1 {
			s = strings.ReplaceAll(s, known, "…")
		}
	}
	return bareFolders.ReplaceAllString(enclosedFolders.ReplaceAllString(s, "$1…/"), "$1…/")
}
