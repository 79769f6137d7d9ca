package game_test

import (
	"strconv"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

func TestIncomeNeverMakesArmiesOverflow(t *testing.T) {
	const bonus, rounds = 1_000_000, 3000
	m, err := board.New(board.Spec{
		Continents: []board.ContinentSpec{{Name: "East", Bonus: bonus}, {Name: "West", Bonus: bonus}},
		Territories: []board.TerritorySpec{
			{Name: "A", Continent: 0, Neighbours: []board.Territory{1}},
			{Name: "B", Continent: 1, Neighbours: []board.Territory{0}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	start := &game.Position{Owners: []game.Seat{0, 1}, Armies: []int{1, 1}}
	g, err := game.New(game.Config{Map: m, Players: 2, Start: start, Rules: game.Rules{Mode: game.Simultaneous}})
	if err != nil {
		t.Fatal(err)
	}
	for round := range rounds {
		before := g.View(0).Armies(0)
		for s := range game.Seat(2) {
			for _, a := range []game.Action{game.Place(board.Territory(s), g.View(s).ToPlace()), game.Seal()} {
				if err := g.Apply(s, a); err != nil {
					t.Fatalf("round %d: %v", round, err)
				}
			}
		}
		if after := g.View(0).Armies(0); after <= before {
			t.Fatalf("round %d: %d armies became %d", round, before, after)
		}
	}
	if got := int64(g.View(0).Armies(0)); strconv.IntSize == 64 && got != 1+rounds*(3+bonus) {
		t.Errorf("with 64 bits all income is paid, but there are %d armies", got)
	}
}
