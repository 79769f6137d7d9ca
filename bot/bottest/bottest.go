// Package bottest checks that a strategy keeps the contract of [bot.Strategy].
package bottest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/table/seating"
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
	crowded := ruleset.Sample{Players: game.MaxPlayers}
	for i, sample := range slices.Concat(ruleset.Samples(), []ruleset.Sample{crowded}) {
		config := game.Config{Rules: sample.Rules, Players: sample.Players, Key: game.KeyOf(fmt.Sprint(i))}
		config.Rules.MaxRounds = cmp.Or(config.Rules.MaxRounds, shortGame)
		if i%2 == 1 {
			config.Map = small
		}
		if err := checkConfig(config, newStrategy); err != nil {
			return fmt.Errorf("%s: %w", sample, err)
		}
	}
	return nil
}

// shortGame is the most rounds that a game is played for.
const shortGame = 12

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
	var current seating.Bot
	decisions := 0
	return bot.NewPlayer(bot.Func(func(v *game.View) (game.Action, error) {
		if decisions%spell == 0 {
			strategy := bot.Random()
			if decisions/spell%2 == 1 {
				strategy = newStrategy()
			}
			var err error
			if current, err = seating.Start(strategy, v, game.Key{}.Derive("spell", decisions)); err != nil {
				return game.Action{}, err
			}
		}
		decisions++
		return current.Decide(v)
	}))
}
