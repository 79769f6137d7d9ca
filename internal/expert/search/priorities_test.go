package search

import (
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/bottest"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

func raider(brawl float32) bot.Strategy {
	style := Expert(1)
	style.Priorities = &Priorities{Nerve: 0.6, Guard: 0.9, Spite: 3, Envy: 0.5, Brawl: brawl, Hoards: 0.3, Sprawl: 4}
	return New(style, eval.Tuned())
}

func winsOfTheFirst(t *testing.T, games int, strategies ...bot.Strategy) (won int) {
	t.Helper()
	for number := range games {
		o, err := arena.NewRunner(strategies...).Play(t.Context(), &arena.Schedule{}, number)
		if err != nil || len(o.Faults) > 0 {
			t.Fatal(o.Faults, err)
		}
		if o.Winner != game.Nobody && o.Seating[o.Winner] == 0 {
			won++
		}
	}
	return won
}

func TestAPlayerWithPrioritiesKeepsEveryRule(t *testing.T) {
	if err := bottest.Check(func() bot.Strategy { return raider(0.7) }); err != nil {
		t.Error(err)
	}
}

func TestPrioritiesBeatTheSimpleStrategiesAndLoseToTheExpert(t *testing.T) {
	const games = 40
	if won := winsOfTheFirst(t, games, raider(0), bot.Aggressive(), bot.Aggressive(), bot.Aggressive()); won < games/2 {
		t.Errorf("the raider won %d of %d games against three aggressive players", won, games)
	}
	if won := winsOfTheFirst(t, games, New(Expert(40), eval.Tuned()), raider(0), raider(0.5), raider(1)); won < games*7/10 {
		t.Errorf("the expert won %d of %d games against three raiders", won, games)
	}
}
