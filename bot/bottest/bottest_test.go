package bottest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/bottest"
	"github.com/sortie/sortie/game"
)

func ExampleCheck() {
	fmt.Println(bottest.Check(bot.Aggressive))
	fmt.Println(bottest.Check(func() bot.Strategy {
		return bot.Func(func(*game.View) (game.Action, error) { return game.EndTurn(), nil })
	}))
	// Output:
	// <nil>
	// 4 players: illegal action: not now: place your new armies first
}

func TestAStrategyThatIgnoresItsSeedIsCaught(t *testing.T) {
	err := bottest.Check(func() bot.Strategy { return bot.Func(bot.Random().Decide) })
	if err == nil || !strings.Contains(err.Error(), "went differently") {
		t.Errorf("got %v", err)
	}
}
