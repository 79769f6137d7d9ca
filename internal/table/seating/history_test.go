package seating_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/testing/testenv"
)

type scribe struct {
	bot.Watcher
	moves []seating.Move
}

func (w *scribe) Applied(_ *game.Game, s game.Seat, a game.Action) error {
	w.moves = append(w.moves, seating.Move{Seat: s, Action: a})
	return nil
}

// replayed returns the game that a history leads to.
func replayed(t *testing.T, h seating.History) *game.Game {
	g, err := game.New(h.Config)
	for i := 0; err == nil && i < len(h.Moves); i++ {
		err = g.Apply(h.Moves[i].Seat, h.Moves[i].Action)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// playOn seats new strategies after a history, and returns all the moves of the game.
func playOn(t *testing.T, h seating.History, strategies ...func() bot.Strategy) []seating.Move {
	written := &scribe{moves: slices.Clone(h.Moves)}
	table := bot.Table{Watcher: written}
	for s := range h.Config.Players {
		table.Players = append(table.Players, bot.NewPlayer(seating.Returning{Strategy: strategies[s%len(strategies)](), History: h}))
	}
	if faults, err := table.Play(t.Context(), replayed(t, h)); err != nil || faults != nil {
		t.Fatal(faults, err)
	}
	return written.moves
}

func defensive() bot.Strategy { return bot.Defensive(bot.DefaultRatio, bot.DefaultMargin) }

func TestBotsSeatedFromAHistoryPlayOnAsIfNeverInterrupted(t *testing.T) {
	table := []func() bot.Strategy{expert.Medium, bot.Random, defensive, bot.Aggressive}
	for _, sample := range ruleset.Samples() {
		h := seating.History{Config: game.Config{Players: sample.Players, Rules: sample.Rules, Key: game.KeyOf(sample.String())}}
		h.Config.Rules.MaxRounds = 8
		whole := playOn(t, h, table...)
		for cut := 3; cut < len(whole); cut += len(whole)/testenv.Cases(2, 5) + 1 {
			h.Moves = whole[:cut]
			if !slices.Equal(playOn(t, h, table...), whole) {
				t.Errorf("%s: interrupted after %d moves, the game goes otherwise", sample, cut)
			}
		}
	}
}

// unseeded draws its random numbers as hints do, which owe nothing to the game's key.
type unseeded struct{ bot.Strategy }

func (u unseeded) Start(v *game.View, _ game.Key) error {
	return u.Strategy.(bot.Starter).Start(v, game.Key{})
}

func TestAHintIsWhatAnExpertInTheSeatWouldPlay(t *testing.T) {
	h := seating.History{Config: game.Config{Players: 3, Rules: game.Rules{MaxRounds: 12}}}
	whole := playOn(t, h, func() bot.Strategy { return unseeded{expert.New(expert.DefaultEffort)} }, defensive, defensive)
	turns := 0
	for i, move := range whole {
		if move.Seat != 0 || i > 0 && whole[i-1].Seat == 0 {
			continue
		}
		h.Moves = whole[:i]
		if hint, why := search.Hint(replayed(t, h).View(0), nil, h); !slices.Contains(hint, move.Action) {
			t.Errorf("before move %d the hint differs: %s", i, why)
		}
		turns++
	}
	if turns < 5 {
		t.Errorf("only %d turns were compared", turns)
	}
}
