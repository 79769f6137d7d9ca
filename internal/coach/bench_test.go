package coach

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// sample gathers numbers, for their mean and its standard error.
type sample struct{ count, sum, squares float64 }

func (s *sample) add(x float64) { s.count, s.sum, s.squares = s.count+1, s.sum+x, s.squares+x*x }

func (s *sample) report(b *testing.B, name string) {
	mean := s.sum / s.count
	b.ReportMetric(100*mean, name)
	b.ReportMetric(100*math.Sqrt(max(s.squares/s.count-mean*mean, 0)/s.count), name+"-error")
}

// BenchmarkLosses measures, in points, the loss of four strategies at one table, and the luck of a turn.
func BenchmarkLosses(b *testing.B) {
	strategies := []func() bot.Strategy{bot.Random, bot.Aggressive, medium, expert}
	var losses, shares [4]sample
	var luck sample
	for number := 0; b.Loop(); number++ {
		// Every order of the seats comes once in 24 games.
		left, order := []int{0, 1, 2, 3}, []int{}
		var table []func() bot.Strategy
		for n := number; len(left) > 0; {
			i := n % len(left)
			n, order, table = n/len(left), append(order, left[i]), append(table, strategies[left[i]])
			left = slices.Delete(left, i, i+1)
		}
		review := reviewed(b, played(b, game.Config{Players: 4, Key: game.KeyOf(fmt.Sprint("figures", number))}, table...))
		for s, seat := range review.Seats {
			losses[order[s]].add(seat.Loss)
			shares[order[s]].add(seat.LossShare)
		}
		for _, turn := range review.Turns {
			luck.add(turn.Luck)
		}
	}
	for i, strategy := range strategies {
		losses[i].report(b, bot.Name(strategy()))
		shares[i].report(b, bot.Name(strategy())+"-share")
	}
	luck.report(b, "luck")
}

// BenchmarkReview measures a review on one worker, against four experts playing the game. Only games that last so many rounds count.
func BenchmarkReview(b *testing.B) {
	long := game.Rules{Mode: game.Turns, Cards: game.CardsFixed, MaxRounds: 50} // with escalating cards few games last so long
	short := long
	short.MaxRounds = 25
	for _, rules := range []game.Rules{short, long, {Mode: game.Simultaneous, MaxRounds: 25}} {
		b.Run(fmt.Sprint(rules.Get("mode"), rules.MaxRounds), func(b *testing.B) {
			var playing, reviewing time.Duration
			turns := 0
			for number := 0; b.Loop(); {
				var data []byte
				var took time.Duration
				for lasts := false; !lasts; number++ {
					start := time.Now()
					data = played(b, game.Config{Players: 4, Rules: rules, Key: game.KeyOf(fmt.Sprint("figures", number))}, expert)
					took = time.Since(start)
					end, err := read(b, data).Replay(nil)
					lasts = err != nil || end.Referee().Round() == rules.MaxRounds
				}
				start := time.Now()
				turns += len(reviewed(b, data).Turns)
				playing, reviewing = playing+took, reviewing+time.Since(start)
			}
			b.ReportMetric(reviewing.Seconds()/float64(b.N), "s/review")
			b.ReportMetric(1000*reviewing.Seconds()/float64(turns), "ms/turn")
			b.ReportMetric(float64(reviewing)/float64(playing), "games/review")
		})
	}
}
