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
		rules game.Rules
		want  string
	}{
		{game.Rules{Setup: game.SetupClaim}, "59c3618b1bb4"},
		{game.Rules{Cards: game.CardsFixed, Fortify: game.FortifyConnected}, "dc0d0b1ee46a"},
		{game.Rules{Combat: combat.Schmittberger}, "4e06288360d9"},
		{game.Rules{Mode: game.Simultaneous}, "f93e1804a684"},
	} {
		c.rules.MaxRounds = 8
		o := play(t, &arena.Schedule{Rules: c.rules}, 0, expert.New(300), expert.New(50), bot.Aggressive())
		if got := fmt.Sprintf("%x", o.Hash[:6]); got != c.want {
			t.Errorf("the digest is %s, want %s", got, c.want)
		}
	}
	duel := play(t, &arena.Schedule{Rules: game.Rules{MaxRounds: 8}}, 0, expert.New(300), expert.New(50))
	if got, want := fmt.Sprintf("%x", duel.Hash[:6]), "b1ac63ec35c2"; got != want {
		t.Errorf("a duel's digest is %s, want %s", got, want)
	}
}
