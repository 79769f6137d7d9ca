package draw

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// PositionOf returns what a view shows of the board.
func PositionOf(v *game.View, heading string, players []string) *Position {
	shown, pos := &Position{Heading: heading, Players: players, Teams: v.Rules().Teams}, v.Position()
	for t := range board.Territory(v.Map().Size()) {
		shown.Holdings = append(shown.Holdings, Holding{
			Owner: v.Owner(t), Armies: v.Armies(t), Unseen: !v.Sees(t), Capital: slices.Contains(pos.Capitals, t),
		})
	}
	for _, seat := range pos.Seats {
		shown.Hidden = append(shown.Hidden, seat.Hidden && !seat.Out)
	}
	return shown
}
