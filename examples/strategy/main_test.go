package main

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/bottest"
	"github.com/sortie/sortie/game"
)

func TestPrudentKeepsTheContract(t *testing.T) {
	if err := bottest.Check(func() bot.Strategy { return prudent{bot.Aggressive(), 0.6} }); err != nil {
		t.Error(err)
	}
}

func TestPrudentRespectsAThirdDefenceDie(t *testing.T) {
	size := board.Classic().Size()
	start := &game.Position{Owners: slices.Repeat([]game.Seat{1}, size), Armies: slices.Repeat([]int{10}, size), Phase: game.PhaseAttack}
	start.Owners[0], start.Armies[0] = 0, 13
	for dice, want := range map[game.DefenceRule]game.Kind{game.DefenceTwo: game.KindAllIn, game.DefenceThree: game.KindEndAttack} {
		g, err := game.New(game.Config{Players: 2, Rules: game.Rules{DefenceDice: dice}, Start: start})
		if err != nil {
			t.Fatal(err)
		}
		if action, err := (prudent{bot.Aggressive(), 0.6}).Decide(g.View(0)); err != nil || action.Kind() != want {
			t.Errorf("defence rule %d: got %v, %v", dice, action, err)
		}
	}
}
