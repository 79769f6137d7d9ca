package expert_test

import (
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/testing/baseline"
)

// BenchmarkTurn has experts play, set-up included, and reports what one
// seat's turn costs. Games of the baseline between theirs give the ratio.
func BenchmarkTurn(b *testing.B) {
	large, err := board.Random(255, 1)
	check(b, err)
	for _, c := range []struct {
		name     string
		players  int
		schedule arena.Schedule
	}{
		{"classic", 4, arena.Schedule{}},
		{"simultaneous duel", 2, arena.Schedule{Rules: game.Rules{Mode: game.Simultaneous, MaxRounds: 6}}},
		{"simultaneous", 4, arena.Schedule{Rules: game.Rules{Mode: game.Simultaneous, MaxRounds: 15}}},
		{"255 territories", 4, arena.Schedule{Map: large, Rules: game.Rules{MaxRounds: 30}}},
		{"stacks of thousands", 4, arena.Schedule{Start: stacked(9000), Rules: game.Rules{MaxRounds: 10}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var spent, yardstick time.Duration
			var turns, baselineTurns int
			playBaseline := baseline.New()
			for number := 0; b.Loop(); number++ {
				start := time.Now()
				var experts []bot.Strategy
				for range c.players {
					experts = append(experts, endless(expert.DefaultEffort)) // the limits here only save time
				}
				o := play(b, &c.schedule, number, experts...)
				if spent += time.Since(start); c.schedule.Rules.Mode == game.Simultaneous {
					o.Turns *= c.players
				}
				turns, start = turns+o.Turns, time.Now()
				baselineTurns = playBaseline(2000).Turns
				yardstick += time.Since(start)
			}
			turn := spent.Seconds() / float64(turns)
			b.ReportMetric(1000*turn, "ms/turn")
			b.ReportMetric(turn/(yardstick.Seconds()/float64(baselineTurns)), "baseline-turns/turn")
		})
	}
}
