//go:build release

// Package compat_test builds the first release from the repository's history
// and plays it against the present code, both ways. What the release stored
// must open here, and a game that uses only its options must be its game, byte
// for byte. The tests drive the two binaries as their users do.
package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

const releasedCommit = "21f22715cd5c12b2c03a00c385196dc5486f034c"

// scratch holds the present binary.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "sortie-compat"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// sortie is one of the two binaries.
type sortie struct{ name, path string }

// both returns the two binaries, and lets the test run beside the others.
func both(t *testing.T) (released, present sortie) {
	t.Helper()
	t.Parallel()
	if !historyHasRelease() {
		testenv.Missing(t, "the released commit "+releasedCommit+" in this clone's history")
	}
	released, err := buildReleased()
	if err == nil {
		present, err = buildPresent()
	}
	if err != nil {
		t.Fatal(err)
	}
	return released, present
}

var historyHasRelease = sync.OnceValue(func() bool {
	return runIn(testenv.Root(), "git", "cat-file", "-e", releasedCommit+"^{commit}") == nil
})

var buildPresent = sync.OnceValues(func() (sortie, error) {
	s := sortie{"present", filepath.Join(scratch, "sortie")}
	return s, build(testenv.Root(), s.path)
})

// buildReleased keeps its binary in the user's cache folder, under the commit.
var buildReleased = sync.OnceValues(func() (sortie, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return sortie{}, err
	}
	folder := filepath.Join(cache, "sortie-ci", "release-"+releasedCommit)
	s := sortie{"released", filepath.Join(folder, "sortie")}
	if _, err := os.Stat(s.path); err == nil {
		return s, nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return s, err
	}
	source, err := os.MkdirTemp(folder, "source")
	if err != nil {
		return s, err
	}
	defer os.RemoveAll(source)
	archive, built := filepath.Join(source, "source.tar"), filepath.Join(source, "sortie")
	if err := runIn(testenv.Root(), "git", "archive", "--output", archive, releasedCommit); err != nil {
		return s, err
	}
	if err := runIn(source, "tar", "xf", archive); err != nil {
		return s, err
	}
	if err := build(source, built); err != nil {
		return s, err
	}
	return s, os.Rename(built, s.path) // so that an interrupted build leaves no half binary
})

func build(source, binary string) error {
	return runIn(source, "go", "build", "-buildvcs=false", "-o", binary, "./cmd/sortie")
}

func runIn(dir string, command ...string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	return nil
}

// command works in dir, which also stands in for the user's folders.
func (s sortie) command(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), s.path, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "HOME="+dir, "XDG_CACHE_HOME=", "XDG_DATA_HOME=", "XDG_STATE_HOME=", "XDG_CONFIG_HOME=")
	return cmd
}

// feed runs a command that must succeed, with that standard input.
func (s sortie) feed(t *testing.T, dir, input string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := s.command(t, dir, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); err != nil {
		t.Fatalf("the %s sortie %s: %v\n%s\n%s", s.name, strings.Join(args, " "), err, ending(out.String()), ending(errs.String()))
	}
	return out.String(), errs.String()
}

// run returns the output of a command that must succeed.
func (s sortie) run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	stdout, _ := s.feed(t, dir, "", args...)
	return stdout
}

// verify checks that a record is of a finished game whose dice follow from its key.
func (s sortie) verify(t *testing.T, path string, flags ...string) {
	t.Helper()
	told := s.run(t, filepath.Dir(path), append([]string{"replay", path, "--verify"}, flags...)...)
	if !strings.Contains(told, "Verified: every position follows from the moves, and every roll") {
		t.Errorf("the %s sortie does not verify %s:\n%s", s.name, filepath.Base(path), ending(told))
	}
}

func ending(text string) string { return text[max(0, len(text)-1000):] }

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, dir, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// sameBytes shows the first place where two texts differ.
func sameBytes(t *testing.T, what, released, present string) {
	t.Helper()
	if released == "" {
		t.Errorf("%s: the release wrote nothing to compare", what)
	}
	if released == present {
		return
	}
	at := 0
	for at < min(len(released), len(present)) && released[at] == present[at] {
		at++
	}
	near := func(s string) string { return s[max(0, at-80):min(len(s), at+80)] }
	t.Errorf("%s differs in line %d\nreleased: %q\npresent:  %q", what, strings.Count(released[:at], "\n")+1, near(released), near(present))
}

// sameFields checks that the present JSON has every field of the released one,
// with the same value. It may have more, and the ignored ones may differ.
func sameFields(t *testing.T, what, released, present string, ignored ...string) {
	t.Helper()
	if lost := difference("", decode[any](t, released), decode[any](t, present), ignored); lost != "" {
		t.Errorf("%s: %s", what, lost)
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, ending(text))
	}
	return value
}

func difference(path string, released, present any, ignored []string) string {
	switch released := released.(type) {
	case map[string]any:
		present, _ := present.(map[string]any)
		for name, value := range released {
			kept, found := present[name]
			if !found {
				return fmt.Sprintf("%s.%s is gone", path, name)
			}
			if lost := difference(path+"."+name, value, kept, ignored); lost != "" && !slices.Contains(ignored, name) {
				return lost
			}
		}
	case []any:
		list, isList := present.([]any)
		if !isList || len(list) != len(released) {
			return fmt.Sprintf("%s was a list of %d and is %.200s", path, len(released), fmt.Sprint(present))
		}
		for i, value := range released {
			if lost := difference(fmt.Sprintf("%s[%d]", path, i), value, list[i], ignored); lost != "" {
				return lost
			}
		}
	case float64:
		// A sum of fractions may differ in its last digit.
		if number, ok := present.(float64); !ok || math.Abs(number-released) > 1e-14*math.Abs(released) {
			return fmt.Sprintf("%s was %v and is %v", path, released, present)
		}
	default:
		if released != present {
			return fmt.Sprintf("%s was %v and is %v", path, released, present)
		}
	}
	return ""
}
