package wire

import (
	"errors"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Position is a [game.Position].
type Position struct {
	Round      int          `json:"round"`
	LastRound  int          `json:"last_round,omitempty"`
	Phase      string       `json:"phase"`
	Turn       game.Seat    `json:"turn"`
	Owners     []game.Seat  `json:"owners"`
	Armies     []int        `json:"armies"`
	Seats      []Seat       `json:"seats"`
	ToPlace    int          `json:"to_place"`
	MayTrade   bool         `json:"may_trade"`
	BonusTaken bool         `json:"bonus_taken"`
	Conquered  bool         `json:"conquered"`
	Battle     *Battle      `json:"battle,omitempty"`
	SetsTraded int          `json:"sets_traded"`
	Discards   []board.Card `json:"discards"`

	Capitals  []board.Territory `json:"capitals,omitempty"`
	Unseen    []board.Territory `json:"unseen,omitempty"`
	Taken     []board.Territory `json:"taken,omitempty"`
	Fortified int               `json:"fortified,omitempty"`
}

// Seat is a [game.SeatPosition].
type Seat struct {
	Out         bool         `json:"out"`
	Outlasted   int          `json:"outlasted,omitempty"` // see [FromStart]
	Cards       []board.Card `json:"cards"`
	HiddenCards int          `json:"hidden_cards"`
	Reserve     int          `json:"reserve,omitempty"`
	DefendsMost bool         `json:"defends_most,omitempty"`
	Sealed      bool         `json:"sealed,omitempty"`
	Orders      []Action     `json:"orders,omitempty"`

	Resigned  bool     `json:"resigned,omitempty"`
	Hidden    bool     `json:"hidden,omitempty"`
	Mission   *Mission `json:"mission,omitempty"`
	Destroyed bool     `json:"destroyed,omitempty"`
	Won       bool     `json:"won,omitempty"`
}

// Battle is a [game.Battle].
type Battle struct {
	From board.Territory `json:"from"`
	To   board.Territory `json:"to"`
	Dice int             `json:"dice"`
}

// FromPosition returns a position's JSON form, which shares its slices.
func FromPosition(p *game.Position) Position {
	w := Position{
		Round: p.Round, LastRound: p.LastRound, Phase: p.Phase.String(), Turn: p.Turn, Owners: p.Owners, Armies: p.Armies,
		ToPlace: p.ToPlace, MayTrade: p.MayTrade, BonusTaken: p.BonusTaken, Conquered: p.Conquered,
		SetsTraded: p.SetsTraded, Discards: list(p.Discards),
		Capitals: p.Capitals, Unseen: p.Unseen, Taken: p.Taken, Fortified: p.Fortified,
		Seats: list(each(p.Seats, func(s game.SeatPosition) Seat {
			return Seat{
				Out: s.Out, Cards: list(s.Cards), HiddenCards: s.HiddenCards, Reserve: s.Reserve,
				DefendsMost: s.DefendsMost, Sealed: s.Sealed, Orders: each(s.Orders, FromAction),
				Resigned: s.Resigned, Hidden: s.Hidden, Mission: optional(s.Mission, FromMission), Destroyed: s.Destroyed, Won: s.Won,
			}
		})),
	}
	if p.Phase == game.PhaseDefend || p.Phase == game.PhaseOccupy {
		w.Battle = new(Battle(p.Battle))
	}
	return w
}

// FromStart is [FromPosition] with the order in which seats went out, for a
// position that a game is to be restored from. Messages leave that out, as
// their first version did.
func FromStart(p *game.Position) Position {
	w := FromPosition(p)
	for s, seat := range p.Seats {
		w.Seats[s].Outlasted = seat.Outlasted
	}
	return w
}

// Position returns the position meant. Whether it is sound is for [game.New] to say.
func (w Position) Position() (*game.Position, error) {
	phase, err := parsePhase(w.Phase)
	order := func(w Action) game.Action {
		a, fault := w.Action()
		err = errors.Join(err, fault)
		return a
	}
	p := &game.Position{
		Round: w.Round, LastRound: w.LastRound, Phase: phase, Turn: w.Turn, Owners: w.Owners, Armies: w.Armies,
		ToPlace: w.ToPlace, MayTrade: w.MayTrade, BonusTaken: w.BonusTaken, Conquered: w.Conquered,
		SetsTraded: w.SetsTraded, Discards: w.Discards, Battle: game.Battle{From: board.None, To: board.None},
		Capitals: w.Capitals, Unseen: w.Unseen, Taken: w.Taken, Fortified: w.Fortified,
		Seats: each(w.Seats, func(s Seat) game.SeatPosition {
			return game.SeatPosition{
				Out: s.Out, Outlasted: s.Outlasted, Cards: s.Cards, HiddenCards: s.HiddenCards, Reserve: s.Reserve,
				DefendsMost: s.DefendsMost, Sealed: s.Sealed, Orders: each(s.Orders, order),
				Resigned: s.Resigned, Hidden: s.Hidden, Mission: optional(s.Mission, Mission.Mission), Destroyed: s.Destroyed, Won: s.Won,
			}
		}),
	}
	if w.Battle != nil {
		p.Battle = game.Battle(*w.Battle)
	}
	return p, err
}

func parsePhase(name string) (game.Phase, error) {
	names := make([]string, 0, game.PhaseOver+1)
	for phase := range game.PhaseOver + 1 {
		if phase.String() == name {
			return phase, nil
		}
		names = append(names, phase.String())
	}
	return 0, text.Unknown("phase", name, names)
}
