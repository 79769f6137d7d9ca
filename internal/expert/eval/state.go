package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Side is a seat's number, or [Unowned].
type Side uint8

// Unowned is the side of neutral and empty territories.
const Unowned Side = game.MaxPlayers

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
}

// Load makes s the position that a seat sees, with that seat as the mover.
func (s *State) Load(v *game.View) {
	*s = State{Owner: s.Owner[:0], Armies: s.Armies[:0], Traded: v.SetsTraded(), Mover: Side(v.Seat())}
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
}

// Copy makes s equal to other, reusing its memory.
func (s *State) Copy(other *State) {
	owner, armies := append(s.Owner[:0], other.Owner...), append(s.Armies[:0], other.Armies...)
	*s = *other
	s.Owner, s.Armies = owner, armies
}
