package odds

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// ratio times two jobs in alternation, and reports how many times longer the
// slow one takes. Each round repeats a job for 100 ms, and each job's best
// round counts, which discounts a busy machine.
func ratio(b *testing.B, unit string, slow, fast func()) {
	best := [2]float64{1e18, 1e18}
	for b.Loop() {
		for i, job := range []func(){slow, fast} {
			start, runs := time.Now(), 0
			for ; time.Since(start) < 100*time.Millisecond; runs++ {
				job()
			}
			best[i] = min(best[i], float64(time.Since(start))/float64(runs))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0]/1e3, "slow-µs")
	b.ReportMetric(best[1]/1e3, "fast-µs")
	b.ReportMetric(best[0]/best[1], unit)
}

func plainJob(attackers, defenders, stopAt int) func() {
	return func() { plain(exactly(attackers), defenders, stopAt, func(int, int, float64) {}) }
}

func battleJob(attackers, defenders, stopAt int) func() {
	return func() { must(Battle(attackers, defenders, stopAt)) }
}

func BenchmarkBattleBesideThePlainProgramme(b *testing.B) {
	for _, stopAt := range []int{0, 3, 100} {
		b.Run(fmt.Sprint("stop-at-", stopAt), func(b *testing.B) {
			ratio(b, "times-faster", plainJob(8530, 10_000, stopAt), battleJob(8530, 10_000, stopAt))
		})
	}
}

func BenchmarkThreeDiceBesideThePlainProgramme(b *testing.B) {
	for _, stopAt := range []int{0, 100} {
		b.Run(fmt.Sprint("stop-at-", stopAt), func(b *testing.B) {
			ratio(b, "times-faster",
				func() { plainThree(exactly(17_100), 10_000, stopAt, func(int, int, float64) {}) },
				func() { must(BattleAgainst(17_100, 10_000, stopAt, 3)) })
		})
	}
}

func BenchmarkThreeDiceOnAMillionDefenders(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		must(BattleAgainst(1_710_400, 1_000_000, 0, 3))
	}
}

func BenchmarkTenTimesTheArmies(b *testing.B) {
	for d := 10_000; d <= 1_000_000; d *= 10 {
		a := d / 10_000 * 8534
		b.Run(fmt.Sprint("from-", d), func(b *testing.B) {
			ratio(b, "times-the-time", battleJob(10*a, 10*d, 0), battleJob(a, d, 0))
		})
	}
}

func BenchmarkPathBesideOnePlainBattle(b *testing.B) {
	for _, each := range []int{5, 57, 1000} {
		b.Run(fmt.Sprint("20-of-", each), func(b *testing.B) {
			path := slices.Repeat([]int{each}, 20)
			ratio(b, "times-faster", plainJob(10_000, 10_000, 0), func() { must(Path(1000, path, 0)) })
		})
	}
}

func BenchmarkAMillionDefenders(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		must(Battle(853_400, 1_000_000, 0))
	}
}

func BenchmarkLookup(b *testing.B) {
	b.ReportAllocs()
	Lookup(1, 1)
	for i := 0; b.Loop(); i++ {
		Lookup(1+i&63, 1+i>>6&63)
	}
}
