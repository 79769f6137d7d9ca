package wire

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Roll is a [combat.Roll]: the dice that each side rolled, highest first.
type Roll struct {
	Attack  []int `json:"attack"`
	Defence []int `json:"defence"`
}

// FromRolls returns the JSON form of rolls.
func FromRolls(rolls []combat.Roll) []Roll {
	faces := func(dice []uint8) (rolled []int) {
		for _, die := range dice {
			if die > 0 {
				rolled = append(rolled, int(die))
			}
		}
		return rolled
	}
	return each(rolls, func(r combat.Roll) Roll { return Roll{faces(r.Attack[:]), faces(r.Defence[:])} })
}

// Rolls returns the rolls meant.
func Rolls(rolls []Roll) ([]combat.Roll, error) {
	var err error
	fill := func(dice []uint8, faces []int) {
		if len(faces) == 0 || len(faces) > len(dice) || slices.Min(faces) < 1 || slices.Max(faces) > 6 {
			err = fmt.Errorf("%v is no throw of 1 to %d dice", faces, len(dice))
			return
		}
		for i, face := range faces {
			dice[i] = uint8(face)
		}
	}
	return each(rolls, func(w Roll) (r combat.Roll) {
		fill(r.Attack[:], w.Attack)
		fill(r.Defence[:], w.Defence)
		return r
	}), err
}

// Event is a [game.Event], less the fields that its type does not use.
type Event struct {
	Type    string           `json:"type"`
	Seat    *game.Seat       `json:"seat,omitempty"`
	Other   *game.Seat       `json:"other,omitempty"`
	From    *board.Territory `json:"from,omitempty"`
	To      *board.Territory `json:"to,omitempty"`
	Amount  int              `json:"amount,omitempty"`
	Cards   []board.Card     `json:"cards,omitempty"`
	Forces  []Force          `json:"forces,omitempty"`
	Rolls   []Roll           `json:"rolls,omitempty"`
	Mission *Mission         `json:"mission,omitempty"`
}

// Force is a [game.Force].
type Force struct {
	Seat      game.Seat  `json:"seat"`
	For       *game.Seat `json:"for,omitempty"`
	Defender  bool       `json:"defender,omitempty"`
	Armies    int        `json:"armies"`
	Survivors int        `json:"survivors"`
}

var eventTypes = []string{
	game.EventRound: "round", game.EventTurn: "turn", game.EventClaim: "claim", game.EventPlace: "place",
	game.EventTrade: "trade", game.EventAttack: "attack", game.EventBattle: "battle", game.EventClash: "clash",
	game.EventOccupy: "occupy", game.EventFortify: "fortify", game.EventMarch: "march", game.EventReturn: "return",
	game.EventStranded: "stranded", game.EventDraw: "draw", game.EventCards: "cards", game.EventSeal: "seal",
	game.EventUnseal: "unseal", game.EventEliminated: "eliminated", game.EventResign: "resign",
	game.EventLastRound: "last_round", game.EventOver: "over", game.EventCapital: "capital", game.EventMission: "mission",
}

// FromEvent returns an event's JSON form.
func FromEvent(e game.Event) Event {
	return Event{
		Type: eventTypes[e.Kind], Seat: seat(e.Seat), Other: seat(e.Other), From: territory(e.From), To: territory(e.To),
		Amount: e.Amount, Cards: e.Cards, Rolls: FromRolls(e.Rolls), Mission: optional(e.Mission, FromMission),
		Forces: each(e.Forces, func(f game.Force) Force { return Force{f.Seat, seat(f.Ally), f.Defender, f.Armies, f.Survivors} }),
	}
}

// Event returns the event meant. It does not check seats and territories against a game.
func (w Event) Event() (game.Event, error) {
	kind := slices.Index(eventTypes, w.Type)
	if kind < 1 {
		return game.Event{}, text.Unknown("event type", w.Type, eventTypes[1:])
	}
	nobody, none := new(game.Nobody), new(board.None)
	rolls, err := Rolls(w.Rolls)
	return game.Event{
		Kind: game.EventKind(kind), Seat: *cmp.Or(w.Seat, nobody), Other: *cmp.Or(w.Other, nobody),
		From: *cmp.Or(w.From, none), To: *cmp.Or(w.To, none), Amount: w.Amount, Cards: w.Cards, Rolls: rolls,
		Mission: optional(w.Mission, Mission.Mission),
		Forces: each(w.Forces, func(f Force) game.Force {
			return game.Force{Seat: f.Seat, Ally: *cmp.Or(f.For, nobody), Defender: f.Defender, Armies: f.Armies, Survivors: f.Survivors}
		}),
	}, err
}
