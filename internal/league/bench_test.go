package league

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/internal/tournament"
)

// BenchmarkRatingALongTerm rates 30 entrants after each has handed in 20 versions of 100 games.
func BenchmarkRatingALongTerm(b *testing.B) {
	l, random := newLeague(""), rand.New(rand.NewPCG(1, 2))
	l.Terms, l.Settings.Games = smallTerms("standard", 4), 100
	field := []Version{{Name: "mark", Mark: "aggressive"}}
	for i := range 30 {
		field = append(field, Version{Name: fmt.Sprint(i)})
	}
	for change := range 30*19 + 1 {
		field[1+change%30].Content = fmt.Sprint(change)
		draw := l.DrawFor(slices.Clone(field))
		l.applyDraw(&draw)
		for _, t := range draw.Tables {
			played := tournament.Block{Number: t.Deal}
			for range t.Seats {
				places := []int{1, 2, 3, 4}
				random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
				played.Games = append(played.Games, tournament.Game{Seats: t.Players, Places: places})
			}
			l.applyBlock(played)
		}
	}
	for b.Loop() {
		l.standingsOf(field)
	}
	b.ReportMetric(float64(l.Played()), "games")
}
