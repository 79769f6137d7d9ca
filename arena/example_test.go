package arena_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

func ExampleMatch() {
	match := arena.Match{
		Schedule: arena.Schedule{Seed: game.KeyOf("example")},
		Games:    200,
		Entrants: []arena.Entrant{
			{Name: "aggressive", New: func() (bot.Strategy, error) { return bot.Aggressive(), nil }},
			{Name: "defensive", New: func() (bot.Strategy, error) { return bot.Defensive(1.2, 1), nil }},
		},
	}
	report, err := match.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range report.Entrants {
		fmt.Printf("%s wins %.2f (%.2f to %.2f)\n", e.Name, e.Share, e.Low, e.High)
	}
	// Output:
	// aggressive wins 0.82 (0.76 to 0.87)
	// defensive wins 0.18 (0.13 to 0.24)
}
