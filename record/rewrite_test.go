package record_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/record"
)

func rewritten(t *testing.T, data []byte, change func(*record.Entry)) []byte {
	r := must(record.Read(bytes.NewReader(data)))
	for i := range r.Entries {
		change(&r.Entries[i])
	}
	var out bytes.Buffer
	if err := r.Rewrite(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestPrintsAddedAndTakenOutLeaveEveryFixtureAsItWas(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/v[123]-*.jsonl")) {
		original := must(os.ReadFile(path))
		printed := rewritten(t, original, func(e *record.Entry) { e.Printed = "one\ttwo\n\x1b[2Jthree\n" })
		first := must(record.Read(bytes.NewReader(printed))).Entries[0]
		if !bytes.Contains(printed, []byte(`"version":4`)) || first.Printed != "one    two\n\ufffd[2Jthree\n" {
			t.Errorf("%s: read %q from %.60s", path, first.Printed, printed)
		}
		if plain := rewritten(t, printed, func(e *record.Entry) { e.Printed = "" }); !bytes.Equal(plain, original) {
			t.Errorf("%s has changed", path)
		}
	}
}

func TestARecordWithPrintsStillOpens(t *testing.T) {
	data := must(os.ReadFile("testdata/v4-printed.jsonl"))
	r := must(record.Read(bytes.NewReader(data)))
	if err := r.Verify(); err != nil || r.Entries[0].Printed != "thinking\nof it\n" {
		t.Errorf("error %v, first entry %+v", err, r.Entries[0])
	}
	if err := verify(strings.Replace(string(data), `"version":4`, `"version":3`, 1)); err == nil || !strings.Contains(err.Error(), `"printed"`) {
		t.Errorf("prints in an earlier format: %v", err)
	}
}
