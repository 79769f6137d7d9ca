package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSameRunGivesTheSameWeightsOnAnyNumberOfWorkers(t *testing.T) {
	for _, family := range familyNames {
		var drafts [][]byte
		for _, workers := range []string{"1", "3"} {
			dir := t.TempDir()
			weights, draft := filepath.Join(dir, "weights.json"), filepath.Join(dir, "draft.json")
			args := strings.Fields("-generations 2 -games 4 -effort 4 -trials 0 -family " + family + " -workers " + workers)
			if err := tune(append(args, "-weights", weights, "-draft", draft), io.Discard); err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(weights); err == nil {
				t.Error("weights that passed no test were kept")
			}
			data, err := os.ReadFile(draft)
			if err != nil {
				t.Fatal(err)
			}
			drafts = append(drafts, data)
		}
		if !bytes.Equal(drafts[0], drafts[1]) {
			t.Errorf("%s: the weights depend on the workers", family)
		}
	}
}
