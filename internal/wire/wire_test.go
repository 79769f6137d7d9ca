package wire_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

func read(written string) (game.Action, error) {
	var w wire.Action
	if err := json.Unmarshal([]byte(written), &w); err != nil {
		return game.Action{}, err
	}
	return w.Action()
}

func TestEveryActionHasItsPublishedForm(t *testing.T) {
	for want, action := range map[string]game.Action{
		`{"type":"claim","to":0}`:                            game.Claim(0),
		`{"type":"place","to":1,"armies":2}`:                 game.Place(1, 2),
		`{"type":"trade","cards":[0,43,2]}`:                  game.Trade([3]board.Card{0, 43, 2}),
		`{"type":"attack","from":0,"to":1,"dice":3}`:         game.Attack(0, 1, 3),
		`{"type":"attack","from":0,"to":1,"all_in":true}`:    game.AllIn(0, 1),
		`{"type":"attack","from":0,"to":1,"stop_at":0}`:      game.Blitz(0, 1, 0),
		`{"type":"attack","from":0,"to":1,"armies":9}`:       game.Assault(0, 1, 9),
		`{"type":"defend","dice":2}`:                         game.Defend(2),
		`{"type":"occupy","armies":3}`:                       game.Occupy(3),
		`{"type":"end_attack"}`:                              game.EndAttack(),
		`{"type":"fortify","from":2,"to":1,"armies":4}`:      game.Fortify(2, 1, 4),
		`{"type":"end_turn"}`:                                game.EndTurn(),
		`{"type":"send","from":2,"to":1,"armies":4}`:         game.Send(2, 1, 4),
		`{"type":"send","from":2,"to":1,"armies":4,"for":0}`: game.Support(2, 1, 4, 0),
		`{"type":"clear_orders"}`:                            game.ClearOrders(),
		`{"type":"seal"}`:                                    game.Seal(),
		`{"type":"unseal"}`:                                  game.Unseal(),
		`{"type":"defend_most","always":false}`:              game.DefendMost(false),
		`{"type":"resign"}`:                                  game.Resign(),
		`{"type":"set_last_round","round":0}`:                game.SetLastRound(0),
	} {
		got, _ := json.Marshal(wire.FromAction(action))
		if back, err := read(want); string(got) != want || back != action {
			t.Errorf("got %s, want %s; read back: %v", got, want, err)
		}
	}
}

func TestAnIncompleteActionNamesWhatItLacks(t *testing.T) {
	for written, want := range map[string]string{
		`{"type":"fortify","to":1}`:                                `needs "from" and "armies"`,
		`{"type":"attack","from":0,"to":1}`:                        "exactly one of",
		`{"type":"attack","from":0,"to":1,"dice":1,"all_in":true}`: "exactly one of",
		`{"type":"trade","cards":[1]}`:                             `needs 3 "cards"`,
		`{"type":"atack"}`:                                         `did you mean "attack"`,
	} {
		if _, err := read(written); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", written, err)
		}
	}
}

func TestEveryKindOfEventReadsBack(t *testing.T) {
	for kind := game.EventRound; kind <= game.EventOver; kind++ {
		want := game.Event{
			Kind: kind, Seat: 0, Other: game.Nobody, From: board.None, To: 0, Amount: 3, Cards: []board.Card{0},
			Forces: []game.Force{{Seat: game.Neutral, Ally: game.Nobody, Defender: true, Armies: 2}, {Seat: 1, Armies: 2, Survivors: 1}},
			Rolls:  []combat.Roll{{Attack: [3]uint8{6, 1}, Defence: [3]uint8{4}}},
		}
		var w wire.Event
		written, _ := json.Marshal(wire.FromEvent(want))
		_ = json.Unmarshal(written, &w)
		if got, err := w.Event(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads back as %+v, %v", written, got, err)
		}
	}
}
