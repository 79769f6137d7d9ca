package expert_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// A change to the search or the weights is meant to change these digests. A change of CPU is not.
func TestPlaysTheSameGamesOnEveryCPU(t *testing.T) {
	for _, c := range []struct {
		rules             game.Rules
		rivals            []bot.Strategy
		endless, forLimit string
	}{
		{game.Rules{Setup: game.SetupClaim}, []bot.Strategy{bot.Aggressive()}, "59c3618b1bb4", "c5850054dbf3"},
		{game.Rules{Cards: game.CardsFixed, Fortify: game.FortifyConnected}, []bot.Strategy{bot.Aggressive()}, "dc0d0b1ee46a", "bc08971f3475"},
		{game.Rules{Combat: combat.Schmittberger}, []bot.Strategy{bot.Aggressive()}, "4e06288360d9", "c75339e100a4"},
		{game.Rules{Mode: game.Simultaneous}, []bot.Strategy{bot.Aggressive()}, "f93e1804a684", "b9f384b98c99"},
		{game.Rules{}, nil, "b1ac63ec35c2", "5cde7b684868"},
	} {
		c.rules.MaxRounds = 8
		digest := func(player func(effort int) bot.Strategy) string {
			o := play(t, &arena.Schedule{Rules: c.rules}, 0, append([]bot.Strategy{player(300), player(50)}, c.rivals...)...)
			return fmt.Sprintf("%x", o.Hash[:6])
		}
		if got := digest(endless); got != c.endless {
			t.Errorf("ignoring the limit, the digest is %s, want %s", got, c.endless)
		}
		if got := digest(expert.New); got != c.forLimit {
			t.Errorf("the digest is %s, want %s", got, c.forLimit)
		}
	}
}
