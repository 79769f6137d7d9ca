// Package bottest checks that a strategy keeps the contract of [bot.Strategy].
package bottest

import (
	"context"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Check plays short games under every option of the rules, on the classic board
// and a random map, and returns the first way in which a strategy fails: an
// error, an illegal action, a game that does not repeat from the same seed, or
// trouble in taking over a seat in the middle of a turn.
func Check(newStrategy func() bot.Strategy) error {
	small, err := board.Random(12, 1)
	if err != nil {
		return err
	}
	for i, variant := range variants {
		config := game.Config{Rules: variant.rules, Players: variant.players, Key: game.KeyOf(fmt.Sprint(i))}
		if config.Rules.MaxRounds = 12; i%2 == 1 {
			config.Map = small
		}
		if err := checkConfig(config, newStrategy); err != nil {
			return fmt.Errorf("%s: %w", variant.name, err)
		}
	}
	return nil
}

var variants = []struct {
	name    string
	players int
	rules   game.Rules
}{
	{"the usual rules", 4, game.Rules{}},
	{"two players and a neutral side", 2, game.Rules{}},
	{"setup claim, fixed cards", 3, game.Rules{Setup: game.SetupClaim, Cards: game.CardsFixed}},
	{"setup deal, fortify connected, no cards", 8, game.Rules{Setup: game.SetupDeal, Fortify: game.FortifyConnected, Cards: game.CardsNone}},
	{"turns under schmittberger", 3, game.Rules{Combat: combat.Schmittberger}},
	{"turns under rognlie", 2, game.Rules{Combat: combat.Rognlie, Setup: game.SetupClaim, Neutral: game.NeutralOff}},
	{"simultaneous under coalition", 4, game.Rules{Mode: game.Simultaneous}},
	{"simultaneous under rognlie", 2, game.Rules{Mode: game.Simultaneous, Combat: combat.Rognlie, BuildEvery: 3}},
	{"simultaneous under schmittberger", 5, game.Rules{Mode: game.Simultaneous, Combat: combat.Schmittberger, Losses: combat.Smallest}},
}

func checkConfig(config game.Config, newStrategy func() bot.Strategy) error {
	strategy := newStrategy()
	first, err := play(config, bot.NewPlayer(strategy))
	if err != nil {
		return err
	}
	if again, err := play(config, bot.NewPlayer(strategy)); err != nil {
		return err
	} else if again != first {
		return fmt.Errorf("a second game from the same seed went differently")
	}
	if _, err := play(config, alternating(newStrategy)); err != nil {
		return fmt.Errorf("after taking over in mid-game: %w", err)
	}
	return nil
}

// play puts a player among random ones, and returns the final position's hash.
func play(config game.Config, player *bot.Player) ([32]byte, error) {
	g, err := game.New(config)
	if err != nil {
		return [32]byte{}, err
	}
	table := bot.Table{Players: []*bot.Player{player}}
	for range config.Players - 1 {
		table.Players = append(table.Players, bot.NewPlayer(bot.Random()))
	}
	faults, err := table.Play(context.Background(), g)
	if err == nil && len(faults) > 0 {
		err = faults[0].Err
	}
	return g.Hash(), err
}

// alternating returns a player who changes between random play and a fresh
// strategy every few decisions, and so in every phase.
func alternating(newStrategy func() bot.Strategy) *bot.Player {
	const spell = 5
	var current bot.Strategy
	decisions := 0
	return bot.NewPlayer(bot.Func(func(v *game.View) (game.Action, error) {
		if decisions%spell == 0 {
			if current = bot.Random(); decisions/spell%2 == 1 {
				current = newStrategy()
			}
			if starter, ok := current.(bot.Starter); ok {
				if err := starter.Start(v, game.Key{}.Derive("spell", decisions)); err != nil {
					return game.Action{}, err
				}
			}
		}
		decisions++
		return current.Decide(v)
	}))
}
