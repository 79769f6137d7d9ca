package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/roster"
)

// Between them the rule sets have every value of every option. One process
// plays them all, so it must also follow changes of map, rules and table.
func TestEveryStrategyPlaysTheSameInsideAndThroughBotRun(t *testing.T) {
	ruleSets := []struct {
		players int
		options string
	}{
		{3, "mode=turns"},
		{2, "setup=deal cards=fixed fortify=connected"},
		{4, "setup=claim combat=schmittberger cards=none"},
		{2, "combat=rognlie neutral=off"},
		{4, "mode=simultaneous"},
		{3, "mode=simultaneous combat=schmittberger losses=smallest"},
		{2, "mode=simultaneous combat=rognlie build-every=3"},
	}
	small, err := board.Random(18, 1)
	if err != nil {
		t.Fatal(err)
	}
	games, rounds := 1, 7
	if os.Getenv("CI") == "true" {
		games, rounds = 3, 15
	}
	for _, entry := range roster.Catalogue() {
		t.Run(entry.Name, func(t *testing.T) {
			inside, outside := strategyOf(t, entry.Name), strategyOf(t, "exec:sortie bot run "+entry.Name)
			for i, set := range ruleSets {
				schedule := &arena.Schedule{Seed: game.KeyOf(set.options), Rules: game.Rules{MaxRounds: rounds}}
				if i > 0 {
					schedule.Map = small
				}
				for setting := range strings.FieldsSeq(set.options) {
					name, value, _ := strings.Cut(setting, "=")
					if err := schedule.Rules.Set(name, value); err != nil {
						t.Fatal(err)
					}
				}
				for number := range games {
					if lastPosition(t, schedule, number, set.players, inside) != lastPosition(t, schedule, number, set.players, outside) {
						t.Errorf("game %d differs under %s", number, set.options)
					}
				}
			}
		})
	}
}

func strategyOf(t *testing.T, player string) bot.Strategy {
	t.Helper()
	spec, err := roster.Parse(player)
	if err != nil {
		t.Fatal(err)
	}
	strategy, err := spec.New(t.Context(), roster.Options{StartLimit: time.Minute, MoveLimit: time.Minute})
	if err != nil || bot.Name(strategy) != player {
		t.Fatalf("%s calls itself %s: %v", player, bot.Name(strategy), err)
	}
	return strategy
}

func lastPosition(t *testing.T, schedule *arena.Schedule, number, players int, strategy bot.Strategy) [32]byte {
	t.Helper()
	table := []bot.Strategy{strategy, bot.Random(), bot.Aggressive(), bot.Random()}[:players]
	outcome, err := arena.NewRunner(table...).Play(t.Context(), schedule, number)
	if err != nil || outcome.Faults != nil {
		t.Fatal(outcome.Faults, err)
	}
	return outcome.Hash
}
