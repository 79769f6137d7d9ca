package testenv

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Promised compares what is offered today, one feature a line, with the record
// api/NAME. A recorded line may never go. A new one must be recorded, which
// RECORD_API=1 does, so that every promise is made on purpose.
func Promised(t *testing.T, name string, offered []string) {
	t.Helper()
	path := filepath.Join(Root(), "api", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(offered, line) {
			t.Errorf("an incompatible change breaks this promise: %s", line)
		}
	}
	recording := os.Getenv("RECORD_API") == "1"
	for _, line := range offered {
		if !slices.Contains(recorded, line) {
			if recorded = append(recorded, line); !recording {
				t.Errorf("new, and never to be withdrawn; if that is meant, run again with RECORD_API=1: %s", line)
			}
		}
	}
	if slices.Sort(recorded); recording {
		if err := os.WriteFile(path, []byte(strings.Join(recorded, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
