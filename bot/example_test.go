package bot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// A player bides its time for five rounds, and then changes its strategy.
func ExamplePlayer_SetStrategy() {
	g, err := game.New(game.Config{Players: 3, Key: game.KeyOf("example")})
	if err != nil {
		log.Fatal(err)
	}
	careful := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)
	player := bot.NewPlayer(careful)
	player.SetStrategy(bot.Func(func(v *game.View) (game.Action, error) {
		if v.Round() == 5 {
			player.SetStrategy(bot.Aggressive())
		}
		return careful.Decide(v)
	}))
	table := bot.Table{Players: []*bot.Player{player, bot.NewPlayer(bot.Random()), bot.NewPlayer(bot.Random())}}
	if _, err := table.Play(context.Background(), g); err != nil {
		log.Fatal(err)
	}
	fmt.Println("seat", g.View(game.Nobody).Result().Winner, "wins as", bot.Name(player.Strategy()))
	// Output: seat 0 wins as aggressive
}
