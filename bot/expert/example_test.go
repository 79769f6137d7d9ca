package expert_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
)

func ExampleNew() {
	g, err := game.New(game.Config{Players: 3, Key: game.KeyOf("example")})
	if err != nil {
		log.Fatal(err)
	}
	table := bot.Table{Players: []*bot.Player{
		bot.NewPlayer(bot.Aggressive()),
		bot.NewPlayer(bot.Random()),
		bot.NewPlayer(expert.New(expert.DefaultEffort)),
	}}
	if _, err := table.Play(context.Background(), g); err != nil {
		log.Fatal(err)
	}
	winner := g.View(game.Nobody).Result().Winner
	fmt.Println(bot.Name(table.Players[winner].Strategy()), "wins")
	// Output: expert wins
}

func ExampleHint() {
	// Ann holds the world but for one army of Bob's in Alaska.
	start := &game.Position{Owners: make([]game.Seat, 42), Armies: make([]int, 42), Phase: game.PhaseAttack}
	for t := range start.Armies {
		start.Armies[t] = 1
	}
	start.Owners[0], start.Armies[1] = 1, 4
	g, err := game.New(game.Config{Players: 2, Start: start})
	if err != nil {
		log.Fatal(err)
	}
	_, why := expert.Hint(g.View(0), []string{"Ann", "Bob"})
	fmt.Println(why)
	// Output: Attack Alaska from Northwest Territory (92% to win the battle), to go for the win.
}

func ExampleAnalyse() {
	// Ann holds the world but for two armies of Bob's in Alaska, and has yet to place hers.
	start := &game.Position{Owners: make([]game.Seat, 42), Armies: make([]int, 42)}
	for t := range start.Armies {
		start.Armies[t] = 1
	}
	start.Owners[0], start.Armies[0] = 1, 2
	g, err := game.New(game.Config{Players: 2, Start: start})
	if err != nil {
		log.Fatal(err)
	}
	chances, plans := expert.Analyse(g.View(0), []string{"Ann", "Bob"})
	fmt.Printf("%.2f\n%s\n", chances, plans[0].Reason)
	// Output:
	// [1.00 0.00]
	// Attack Alaska, to go for the win.
}
