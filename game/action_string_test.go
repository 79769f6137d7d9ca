package game_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

func TestActionsAndChoicesPrintAsTheCallsThatMakeThem(t *testing.T) {
	got := fmt.Sprint(game.Action{}, game.Claim(1), game.Place(1, 2), game.Trade([3]board.Card{4, 5, 6}), game.Attack(1, 2, 3), game.AllIn(1, 2),
		game.Blitz(1, 2, 3), game.Assault(1, 2, 3), game.Defend(2), game.Occupy(3), game.EndAttack(), game.Fortify(1, 2, 3), game.EndTurn(),
		game.Send(1, 2, 3), game.Support(1, 2, 3, 4), game.ClearOrders(), game.Seal(), game.Unseal(), game.DefendMost(true), game.Resign(),
		game.SetLastRound(9), game.Stop(game.Agreed), game.Choice{Action: game.Place(3, 1), Most: 5}, game.Choice{Action: game.Seal()})
	const want = "Action{} Claim(1) Place(1, 2) Trade([4 5 6]) Attack(1, 2, 3) AllIn(1, 2) " +
		"Blitz(1, 2, 3) Assault(1, 2, 3) Defend(2) Occupy(3) EndAttack() Fortify(1, 2, 3) EndTurn() " +
		"Send(1, 2, 3) Support(1, 2, 3, 4) ClearOrders() Seal() Unseal() DefendMost(true) Resign() " +
		"SetLastRound(9) Stop(agreed) Place(3, 1) up to 5 Seal()"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
