package arena_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/testing/baseline"
)

// meter adds up the time that some work takes. The benchmarks alternate between
// two meters in short spells, so that a noisy machine slows both alike.
type meter struct {
	spent time.Duration
	work  int
}

func (m *meter) time(spell func() (work int)) {
	start := time.Now()
	m.work += spell()
	m.spent += time.Since(start)
}

func (m *meter) cost() float64 { return float64(m.spent) / float64(m.work) }

// spells returns a function that plays the next games of a match, and counts its work.
func spells(b *testing.B, m *arena.Match, workers int, work func(*arena.Report) int) func() int {
	m.Workers = workers
	return func() int {
		m.First += m.Games
		return work(run(b, m))
	}
}

func turns(r *arena.Report) int   { return r.Turns }
func battles(r *arena.Report) int { return r.Battles }

func BenchmarkAgainstTheBaseline(b *testing.B) {
	const games = 400
	var engine, yardstick meter
	sortie, hardWired, before := spells(b, fourAggressive(games, game.Rules{}), 1, turns), baseline.New(), 0
	for b.Loop() {
		engine.time(sortie)
		yardstick.time(func() int {
			played := hardWired(games).Turns - before
			before += played
			return played
		})
	}
	b.ReportMetric(engine.cost(), "ns/turn")
	b.ReportMetric(yardstick.cost()/engine.cost(), "of-baseline")
}

func BenchmarkTwoWorkers(b *testing.B) {
	var one, two meter
	alone, paired := spells(b, fourAggressive(4000, game.Rules{}), 1, turns), spells(b, fourAggressive(4000, game.Rules{}), 2, turns)
	for b.Loop() {
		one.time(alone)
		two.time(paired)
	}
	b.ReportMetric(one.cost()/two.cost(), "times-one-worker")
}

func BenchmarkTenTimesTheMap(b *testing.B) {
	large, err := board.Random(420, 1)
	if err != nil {
		b.Fatal(err)
	}
	compare := func(rules game.Rules, work func(*arena.Report) int, unit string) func(*testing.B) {
		return func(b *testing.B) {
			onLarge := fourAggressive(40, rules)
			onLarge.Map = large
			var classic, random meter
			small, big := spells(b, fourAggressive(400, rules), 1, work), spells(b, onLarge, 1, work)
			for b.Loop() {
				classic.time(small)
				random.time(big)
			}
			b.ReportMetric(classic.cost(), "classic-ns/"+unit)
			b.ReportMetric(random.cost()/classic.cost(), "times-classic/"+unit)
		}
	}
	b.Run("turns", compare(game.Rules{}, battles, "battle"))
	b.Run("simultaneous", compare(game.Rules{Mode: game.Simultaneous}, turns, "round"))
}

func BenchmarkVariants(b *testing.B) {
	for _, sample := range ruleset.Samples() {
		if sample.Rules.Version() == 1 {
			continue
		}
		b.Run(sample.String(), func(b *testing.B) {
			players := slices.Repeat([]func() bot.Strategy{bot.Aggressive}, sample.Players)
			var usual, variant meter
			plain := spells(b, match(100, game.Rules{Mode: sample.Rules.Mode}, players...), 1, battles)
			varied := spells(b, match(100, sample.Rules, players...), 1, battles)
			for b.Loop() {
				usual.time(plain)
				variant.time(varied)
			}
			b.ReportMetric(usual.cost()/variant.cost(), "of-usual-battles/s")
		})
	}
}
