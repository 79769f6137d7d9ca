package seating_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/seating"
)

// againstAPerson plays on from a history, between two of a strategy and a person in
// seat 0 who always takes the most dice. It returns all the moves, and the board at the end.
func againstAPerson(t *testing.T, h seating.History, asks bool, rival func() bot.Strategy) (moves []seating.Move, armies []int) {
	person := bot.Human(func(v *game.View, _ error) (game.Action, error) {
		if asks && len(h.Moves) == 0 {
			asks = false
			return game.DefendMost(false), nil
		}
		return bot.Defensive(bot.DefaultRatio, bot.DefaultMargin).Decide(v) // its land has the armies for a choice
	})
	written, g := &scribe{moves: slices.Clone(h.Moves)}, replayed(t, h)
	table := bot.Table{Watcher: written, Players: []*bot.Player{bot.NewPlayer(person)}}
	for range 2 {
		table.Players = append(table.Players, bot.NewPlayer(seating.Returning{Strategy: rival(), History: h}))
	}
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil {
		t.Fatal(faults, err)
	}
	return written.moves, g.Referee().Position().Armies
}

func defences(moves []seating.Move) (at []int) {
	for i, move := range moves {
		if move.Action.Kind() == game.KindDefend {
			at = append(at, i)
		}
	}
	return at
}

var shortGame = seating.History{Config: game.Config{Players: 3, Rules: game.Rules{MaxRounds: 6}, Key: game.KeyOf("choosing")}}

func TestLevelsLeaveAPersonWhoAsksTheChoiceOfDiceAndPlayTheSameGame(t *testing.T) {
	for _, level := range []func() bot.Strategy{expert.Easy, expert.Medium, expert.Hard} {
		unasked, usual := againstAPerson(t, shortGame, false, level)
		whole, armies := againstAPerson(t, shortGame, true, level)
		asked := defences(whole)
		if len(asked) == 0 || len(defences(unasked)) > 0 {
			t.Fatalf("%s: the person chose %d times after asking to, and %d without", level(), len(asked), len(defences(unasked)))
		}
		if !slices.Equal(armies, usual) {
			t.Errorf("%s: roll by roll the game ends with %v, and by blitzes with %v", level(), armies, usual)
		}
		for _, cut := range asked[:min(len(asked), 8)] {
			h := shortGame
			h.Moves = whole[:cut]
			if again, _ := againstAPerson(t, h, true, level); !slices.Equal(again, whole) {
				t.Errorf("%s: seated again in the battle at move %d, it plays otherwise", level(), cut)
			}
		}
	}
}

func TestTheSimpleStrategiesPlayAsEverAgainstAPersonWhoAsks(t *testing.T) {
	for _, strategy := range []func() bot.Strategy{bot.Aggressive, defensive, bot.Random} {
		usual, _ := againstAPerson(t, shortGame, false, strategy)
		if moves, _ := againstAPerson(t, shortGame, true, strategy); !slices.Equal(moves[1:], usual) {
			t.Errorf("%s plays otherwise", strategy())
		}
	}
}
