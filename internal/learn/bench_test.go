package learn

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/internal/learn/layout"
)

// BenchmarkStep is the engine's part of a step of 64 games against three
// "aggressive", with the learner playing legal actions at random.
func BenchmarkStep(b *testing.B) {
	const games = 64
	opponents := []string{"aggressive", "aggressive", "aggressive"}
	batch, _, err := open(b.Context(), &request{Layout: layout.Version, Count: games, Threads: 1, Map: "classic", Opponents: opponents})
	if err != nil {
		b.Fatal(err)
	}
	defer batch.close()
	for i := range games {
		if err := batch.reset([]int{i}, nil); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		for i := range games {
			mask := rowOf(batch.shared.masks, i, batch.setting.Actions())
			from := rand.N(len(mask))
			if found := bytes.IndexByte(mask[from:], 1); found >= 0 {
				batch.shared.actions[i] = int64(from + found)
			} else {
				batch.shared.actions[i] = int64(bytes.IndexByte(mask, 1))
			}
		}
		if err := batch.step(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*games), "ns/step")
}
