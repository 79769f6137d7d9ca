package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Side is a seat's number, or [Unowned].
type Side uint8

// Unowned is the side of neutral and empty territories.
const Unowned Side = game.MaxPlayers

// Sides is a set of seats.
type Sides uint8

// AllSides has every seat.
const AllSides Sides = 1<<game.MaxPlayers - 1

// Alone returns the set of just this side.
func (s Side) Alone() Sides { return 1 << s }

// Has reports whether a side is in the set.
func (set Sides) Has(s Side) bool { return set&s.Alone() != 0 }

// MostArmies is the largest stack that is told from a larger one.
const MostArmies = 10_000_000

// State is a position. Its armies may be fractions, being what battles are expected to leave.
type State struct {
	Owner  []Side
	Armies []float32
	Cards  [Unowned + 1]int
	Traded int // sets, by all players
	// Mover is the side whose turn is ending, and Ready whether it is known to hold a set.
	Mover Side
	Ready bool
	// Unmatched is how many of the mover's cards are known to hold no set.
	Unmatched int
	// Experts are the sides known to play as the expert does. The others may play in any way.
	Experts Sides
	// Shown are the sides whose hands are known, and Armed those of them that hold a set.
	Shown, Armed Sides
	// Limit is what is left of the game after the mover's turn.
	Limit Limit
}

// Load makes s the position that a seat sees, with that seat as the mover.
func (s *State) Load(v *game.View) {
	*s = State{Owner: s.Owner[:0], Armies: s.Armies[:0], Traded: v.SetsTraded(), Mover: Side(v.Seat()), Limit: LimitOf(v, false)}
	for t := range board.Territory(v.Map().Size()) {
		owner := Unowned
		if seat := v.Owner(t); seat >= 0 {
			owner = Side(seat)
		}
		s.Owner, s.Armies = append(s.Owner, owner), append(s.Armies, float32(min(v.Armies(t), MostArmies)))
	}
	for seat := range game.Seat(v.Players()) {
		s.Cards[seat] = v.HandSize(seat)
	}
	for range v.Sets() {
		s.Ready = true
		break
	}
	if s.Experts = s.Mover.Alone(); !s.Ready {
		s.Unmatched = len(v.Hand())
	}
}

// setChances is the chance that a hand of each size holds a set.
var setChances = [...]float32{3: 0.42, 4: 0.82, 5: 1}

// setChance returns the chance that a side holds a set.
func (s *State) setChance(side Side) float32 {
	chance := setChances[min(s.Cards[side], len(setChances)-1)]
	switch {
	case s.Shown.Has(side):
		return oneIf(s.Armed.Has(side))
	case side == s.Mover && s.Ready:
		return 1
	case side == s.Mover && s.Unmatched <= min(s.Cards[side], 4):
		return (chance - setChances[s.Unmatched]) / (1 - setChances[s.Unmatched])
	}
	return chance
}

// Copy makes s equal to other, reusing its memory.
func (s *State) Copy(other *State) {
	owner, armies := append(s.Owner[:0], other.Owner...), append(s.Armies[:0], other.Armies...)
	*s = *other
	s.Owner, s.Armies = owner, armies
}
