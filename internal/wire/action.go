// Package wire is the JSON form of the game's values, shared by records, the
// bot protocol and the server. Every name in it is a published promise.
//
// Territories, continents and cards are indexes from 0. Seats are too, with -1
// for nobody and 8 for the neutral side.
package wire

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Action is a [game.Action]. An "attack" has exactly one of Dice, AllIn, StopAt
// and Armies; a "send" with For is support.
type Action struct {
	Type   string           `json:"type"`
	From   *board.Territory `json:"from,omitempty"`
	To     *board.Territory `json:"to,omitempty"`
	Armies *int             `json:"armies,omitempty"`
	Dice   *int             `json:"dice,omitempty"`
	AllIn  bool             `json:"all_in,omitempty"`
	StopAt *int             `json:"stop_at,omitempty"`
	For    *game.Seat       `json:"for,omitempty"`
	Cards  []board.Card     `json:"cards,omitempty"`
	Always *bool            `json:"always,omitempty"`
	Round  *int             `json:"round,omitempty"`
	Ending string           `json:"ending,omitempty"`
}

var actionTypes = [math.MaxUint8 + 1]string{
	game.KindClaim: "claim", game.KindPlace: "place", game.KindTrade: "trade",
	game.KindAttack: "attack", game.KindAllIn: "attack", game.KindBlitz: "attack", game.KindAssault: "attack",
	game.KindDefend: "defend", game.KindOccupy: "occupy", game.KindEndAttack: "end_attack",
	game.KindFortify: "fortify", game.KindEndTurn: "end_turn",
	game.KindSend: "send", game.KindSupport: "send", game.KindClearOrders: "clear_orders",
	game.KindSeal: "seal", game.KindUnseal: "unseal",
	game.KindDefendMost: "defend_most", game.KindResign: "resign", game.KindSetLastRound: "set_last_round",
	game.KindStop: "stop",
}

// FromAction returns an action's JSON form.
func FromAction(a game.Action) Action {
	w, amount := Action{Type: actionTypes[a.Kind()]}, a.Amount()
	if a.Kind() == game.KindTrade {
		w.Cards = new(a.Cards())[:]
		return w
	}
	w.From, w.To, w.For = territory(a.From()), territory(a.To()), seat(a.Ally())
	switch a.Kind() {
	case game.KindPlace, game.KindAssault, game.KindOccupy, game.KindFortify, game.KindSend, game.KindSupport:
		w.Armies = &amount
	case game.KindAttack, game.KindDefend:
		w.Dice = &amount
	case game.KindAllIn:
		w.AllIn = true
	case game.KindBlitz:
		w.StopAt = &amount
	case game.KindDefendMost:
		w.Always = new(amount != 0)
	case game.KindSetLastRound:
		w.Round = &amount
	case game.KindStop:
		w.Ending = game.Ending(amount).String()
	}
	return w
}

func territory(t board.Territory) *board.Territory {
	if t == board.None {
		return nil
	}
	return &t
}

func seat(s game.Seat) *game.Seat {
	if s == game.Nobody {
		return nil
	}
	return &s
}

// need returns a field's value, or notes its name if it is missing.
func need[T any](field *T, name string, missing *[]string) (value T) {
	if field == nil {
		*missing = append(*missing, `"`+name+`"`)
		return value
	}
	return *field
}

// Action returns the action meant, or names the fields that it lacks. Whether
// it is legal is for the game to say.
func (w Action) Action() (game.Action, error) {
	var missing []string
	from := func() board.Territory { return need(w.From, "from", &missing) }
	to := func() board.Territory { return need(w.To, "to", &missing) }
	armies := func() int { return need(w.Armies, "armies", &missing) }
	var a game.Action
	switch w.Type {
	case "claim":
		a = game.Claim(to())
	case "place":
		a = game.Place(to(), armies())
	case "trade":
		if len(w.Cards) != 3 {
			return a, fmt.Errorf(`a trade needs 3 "cards", not %d`, len(w.Cards))
		}
		a = game.Trade([3]board.Card(w.Cards))
	case "attack":
		if a = w.attack(from(), to()); a == (game.Action{}) {
			missing = append(missing, `exactly one of "dice", "all_in", "stop_at" and "armies"`)
		}
	case "defend":
		a = game.Defend(need(w.Dice, "dice", &missing))
	case "occupy":
		a = game.Occupy(armies())
	case "end_attack":
		a = game.EndAttack()
	case "fortify":
		a = game.Fortify(from(), to(), armies())
	case "end_turn":
		a = game.EndTurn()
	case "send":
		if a = game.Send(from(), to(), armies()); w.For != nil {
			a = game.Support(a.From(), a.To(), a.Amount(), *w.For)
		}
	case "clear_orders":
		a = game.ClearOrders()
	case "seal":
		a = game.Seal()
	case "unseal":
		a = game.Unseal()
	case "defend_most":
		a = game.DefendMost(need(w.Always, "always", &missing))
	case "resign":
		a = game.Resign()
	case "set_last_round":
		a = game.SetLastRound(need(w.Round, "round", &missing))
	case "stop":
		switch w.Ending {
		case game.Agreed.String():
			a = game.Stop(game.Agreed)
		case game.Cancelled.String():
			a = game.Stop(game.Cancelled)
		default:
			missing = append(missing, `an "ending" of "agreed" or "cancelled"`)
		}
	default:
		return a, text.Unknown("action type", w.Type, actionTypes[1:game.KindSetLastRound+1])
	}
	if missing != nil {
		return game.Action{}, fmt.Errorf("action %q needs %s", w.Type, text.List(missing, "and"))
	}
	return a, nil
}

// attack returns the zero action unless exactly one way to attack is given.
func (w Action) attack(from, to board.Territory) game.Action {
	ways := make([]game.Action, 0, 4)
	if w.Dice != nil {
		ways = append(ways, game.Attack(from, to, *w.Dice))
	}
	if w.AllIn {
		ways = append(ways, game.AllIn(from, to))
	}
	if w.StopAt != nil {
		ways = append(ways, game.Blitz(from, to, *w.StopAt))
	}
	if w.Armies != nil {
		ways = append(ways, game.Assault(from, to, *w.Armies))
	}
	if len(ways) != 1 {
		return game.Action{}
	}
	return ways[0]
}
