package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/table/seating"
)

func TestAHintGoesOnWithTheAttackThatItsPlacementsWereFor(t *testing.T) {
	announced := 0
	for seed := range 6 {
		history := seating.History{Config: game.Config{Players: 4, Key: game.KeyOf(fmt.Sprint("hints", seed))}}
		g, err := game.New(history.Config)
		if err != nil {
			t.Fatal(err)
		}
		for promised := ""; g.Next() != game.Nobody && g.Referee().Round() <= 6; {
			s := g.Next()
			actions, why := search.Hint(g.View(s), nil, history)
			if promised != "" {
				if announced++; actions[0].Kind() != game.KindBlitz {
					t.Errorf("%s And then: %s", promised, why)
				}
			}
			if promised = ""; actions[0].Kind() == game.KindPlace && strings.Contains(why, "then attack") {
				promised = why
			}
			for _, a := range actions {
				if err := g.Apply(s, a); err != nil {
					t.Fatal(err)
				}
				history.Moves = append(history.Moves, seating.Move{Seat: s, Action: a})
			}
		}
	}
	if announced < 50 {
		t.Errorf("only %d hints announced an attack", announced)
	}
}
