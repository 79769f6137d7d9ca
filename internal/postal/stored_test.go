package postal

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

// stored reads a file of a game that was left after its first round. The folder
// is named for the version of its position files, and is never rewritten.
func stored(path string) string { return string(must(os.ReadFile("testdata/" + path))) }

func TestAGameByMailOfEveryVersionGoesOn(t *testing.T) {
	for _, c := range []struct {
		position, record string
		firstRecorded    int
	}{
		{stored("v1/round2.txt"), "", 2}, // the first release kept no record
		{stored("v2/round2.txt"), stored("v2/game.jsonl"), 1},
	} {
		file := parse(withOrders(c.position))
		kept, replaced, err := Keep([]byte(c.record), file)
		if err != nil || replaced {
			t.Fatalf("replaced is %v, %v", replaced, err)
		}
		round, next := play(t, file)
		if !strings.Contains(next, "\nround: 3\n") {
			t.Errorf("the next file is:\n%s", next)
		}
		r := must(record.Read(bytes.NewReader(kept)))
		if must(Recorded(r, c.firstRecorded)); !slices.Equal(must(Recorded(r, 2)).Game.Position().Armies, round.Game.Position().Armies) {
			t.Errorf("the record does not lead to:\n%s", next)
		}
	}
}

func TestAStoredReportShowsWhatItsSideSaw(t *testing.T) {
	report, whole := parse(stored("v2/Ann-Cy.txt")), parse(stored("v2/round2.txt"))
	seen := must(game.New(whole.Config(game.Key{}))).View(0).Position()
	if start := report.Start; !report.Partial || !slices.Equal(report.Viewers, []game.Seat{0, 2}) ||
		len(start.Unseen) == 0 || !slices.Equal(start.Unseen, seen.Unseen) || !slices.Equal(start.Armies, seen.Armies) {
		t.Errorf("the report of %v holds %+v, want %+v", report.Viewers, start, seen)
	}
}
