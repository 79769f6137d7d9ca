// Package testenv finds what some tests need beyond Go. Where it is absent the
// test is skipped with a notice, or fails if CI=true.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// packageDir is where `go test` started the test, which may since have moved.
var packageDir, _ = os.Getwd()

// Root returns the top folder of the checkout.
func Root() string {
	for dir := packageDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	panic("the test was started outside the checkout, in " + packageDir)
}

// Shared returns a path inside the folder "shared" beside the checkout, which
// holds community maps that are not ours to distribute.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		Missing(t, path)
	}
	return path
}

// Program returns the path of the first of the named programs on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}

// Missing ends a test that cannot run without the thing named.
func Missing(t testing.TB, what string) {
	t.Helper()
	if underCI() {
		t.Fatalf("%s is missing, and CI skips nothing", what)
	}
	t.Skipf("skipped: %s is missing", what)
}
