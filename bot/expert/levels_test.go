package expert_test

import (
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
)

func TestFourOfALevelGetTheGameOver(t *testing.T) {
	const games = 12
	for _, level := range []func() bot.Strategy{expert.Easy, expert.Medium, expert.Hard} {
		for cards, most := range map[game.CardRule]int{game.CardsEscalating: 22, game.CardsFixed: 38} {
			rounds := 0
			for number := range games {
				rounds += play(t, &arena.Schedule{Rules: game.Rules{Cards: cards}}, number, level(), level(), level(), level()).Rounds
			}
			if rounds < 10*games || rounds > most*games {
				t.Errorf("%s, cards %d: %d games took %d rounds", bot.Name(level()), cards, games, rounds)
			}
		}
	}
}

func TestEachLevelBeatsThreeOfTheOneBelow(t *testing.T) {
	const games = 40
	for _, pair := range [][2]func() bot.Strategy{{expert.Medium, expert.Easy}, {expert.Hard, expert.Medium}} {
		above, below := pair[0], pair[1]
		if won := wins(t, &arena.Schedule{}, games, above(), below(), below(), below()); won < games*45/100 {
			t.Errorf("%s won %d of %d games", bot.Name(above()), won, games)
		}
	}
}

func TestABeginnerHasAFairChanceAgainstEasy(t *testing.T) {
	const games = 400
	if won := wins(t, &arena.Schedule{}, games, bot.Aggressive(), expert.Easy(), expert.Easy(), expert.Easy()); won < games*18/100 || won > games*45/100 {
		t.Errorf("aggressive won %d of %d games", won, games)
	}
}
