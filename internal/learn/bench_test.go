package learn

import (
	"strconv"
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
		if err := batch.reset([]int{i}, []string{strconv.Itoa(i)}); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		copy(batch.shared.actions, batch.shared.random)
		if err := batch.step(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*games), "ns/step")
}
