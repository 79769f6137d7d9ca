package replaycmd

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// withoutNewFields drops from a JSON value the fields that an older one lacks.
func withoutNewFields(now, old any) any {
	switch now := now.(type) {
	case map[string]any:
		old, _ := old.(map[string]any)
		for name := range now {
			if was, had := old[name]; had {
				withoutNewFields(now[name], was)
			} else {
				delete(now, name)
			}
		}
	case []any:
		old, _ := old.([]any)
		for i := range min(len(now), len(old)) {
			withoutNewFields(now[i], old[i])
		}
	}
	return now
}

func TestADataSetOfVersionOneOnlyGainsFields(t *testing.T) {
	var printed bytes.Buffer
	cmd := New()
	cmd.SetArgs([]string{"testdata/game.jsonl", "--json"})
	cmd.SetOut(&printed)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile("testdata/decisions-1.json")
	if err != nil {
		t.Fatal(err)
	}
	var sets [2]any
	for i, data := range [][]byte{stored, printed.Bytes()} {
		if err := json.Unmarshal(data, &sets[i]); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(sets[0], withoutNewFields(sets[1], sets[0])); diff != "" {
		t.Error(diff)
	}
}
