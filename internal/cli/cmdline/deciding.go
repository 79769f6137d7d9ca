package cmdline

import (
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
)

// Deciders names the players of a position who have something to decide, and whose view the file holds.
func Deciders(file *positionfile.File, g *game.Game) (names []string) {
	v := g.Referee()
	for s := range game.Seat(v.Players()) {
		if file.Shows(s) && (v.MustAct(s) || v.Phase() == game.PhaseOrders && v.Alive(s)) {
			names = append(names, file.Players[s])
		}
	}
	return names
}

// Reopen starts a game from its position again, with nothing sealed and no orders
// but those of a seat's teammates, with which the seat can then plan.
func Reopen(g *game.Game, seat game.Seat) error {
	config := g.Config()
	for s := range config.Start.Seats {
		other := &config.Start.Seats[s]
		if other.Sealed = false; game.Seat(s) == seat || !g.Referee().Allied(seat, game.Seat(s)) {
			other.Orders = nil
		}
	}
	return g.Reset(config)
}

// CheckShown refuses a seat whose view a position file does not hold.
func CheckShown(file *positionfile.File, seat game.Seat) error {
	if file.Shows(seat) {
		return nil
	}
	return fmt.Errorf("the file holds only another side's view, not what %s sees", file.Players[seat])
}
