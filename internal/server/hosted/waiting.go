package hosted

import "github.com/sortie/sortie/game"

// Wait is what a game wants of one person. It holds nothing that their seat may not see.
type Wait struct {
	Holder Digest // of their secret
	Seat   game.Seat
	Due    bool // the game waits for them
	Round  int
	// Deadline is as [Time.Served] counts, and TurnLength in milliseconds. Without a clock both are 0.
	Deadline, TurnLength int64
}

// Waits returns a Wait for each seat that a secret opens.
func (g *Game) Waits() (waits []Wait) {
	for i, s := range g.seats {
		if s.Secret != "" {
			brief := g.Summary(game.Seat(i), Time{})
			waits = append(waits, Wait{s.Secret, brief.Seat, brief.YourTurn, brief.Round, brief.Deadline, g.turnLength()})
		}
	}
	return waits
}

// WaitOf returns the Wait of a secret's holder, if it still opens a seat.
func (g *Game) WaitOf(holder Digest) (_ Wait, seated bool) {
	for _, w := range g.Waits() {
		if w.Holder == holder {
			return w, true
		}
	}
	return Wait{}, false
}
