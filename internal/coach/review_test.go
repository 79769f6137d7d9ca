package coach

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/record"
)

var names = []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"}

func medium() bot.Strategy { return search.New(search.Medium, eval.Tuned()) }

// played returns the record of a game, whose seats take the strategies in turn.
func played(t testing.TB, config game.Config, strategies ...func() bot.Strategy) []byte {
	t.Helper()
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	var table bot.Table
	var seats []record.Seat
	for seat := range config.Players {
		table.Players = append(table.Players, bot.NewPlayer(strategies[seat%len(strategies)]()))
		seats = append(seats, record.Seat{Name: names[seat], Strategy: "test"})
	}
	if table.Watcher, err = record.NewWriter(&out, g, seats); err != nil {
		t.Fatal(err)
	}
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil {
		t.Fatal(faults, err)
	}
	return out.Bytes()
}

func read(t testing.TB, data []byte) *record.Record {
	t.Helper()
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func reviewed(t testing.TB, data []byte) *Review {
	t.Helper()
	review, err := ReviewOf(t.Context(), read(t, data), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func TestEveryVariantIsReviewedAndEveryChangeAccountedFor(t *testing.T) {
	for _, sample := range ruleset.Samples() {
		t.Run(sample.String(), func(t *testing.T) {
			t.Parallel()
			config := game.Config{Players: sample.Players, Rules: sample.Rules, Key: game.KeyOf(sample.String())}
			config.Rules.MaxRounds = 2
			review := reviewed(t, played(t, config, bot.Random, medium, bot.Aggressive))
			rules, _ := config.Rules.Complete(config.Players)
			if len(review.Turns) < config.Players {
				t.Fatalf("%d turns", len(review.Turns))
			}
			for i, turn := range review.Turns {
				after := review.Final
				for _, later := range review.Turns[i+1:] {
					if later.Round > turn.Round || rules.Mode == game.Turns {
						after = later.Chances
						break
					}
				}
				change := after[turn.Seat] - turn.Chances[turn.Seat]
				if !(math.Abs(change-turn.Play-turn.Luck-turn.CardLuck) < 1e-6) || turn.Loss < 0 || rules.Combat != combat.Rolled && turn.Luck != 0 {
					t.Errorf("a change of %.4f in %+v", change, turn)
				}
			}
			var again Review
			data, err := json.Marshal(review)
			if err == nil {
				err = json.Unmarshal(data, &again)
			}
			if err != nil || !reflect.DeepEqual(again.Turns, review.Turns) || bytes.Contains(data, []byte("null")) {
				t.Errorf("error %v in %s", err, data)
			}
		})
	}
}
