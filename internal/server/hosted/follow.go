package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
)

// StepView is a step as one viewer is told it.
type StepView struct {
	Version  int              `json:"version"`
	Events   []timeline.Event `json:"events"`
	Position *wire.Position   `json:"position,omitempty"`
}

// Follower goes through a history on a game of its own, and tells one viewer the steps.
type Follower struct {
	*Game
	seat   game.Seat
	after  int
	teller *timeline.Teller
}

// Follow returns a follower that takes g over, and tells the steps after a version that g has not passed.
func (g *Game) Follow(s game.Seat, after int) *Follower {
	f := &Follower{Game: g, seat: s, after: after}
	if g.engine != nil && g.Version == after {
		f.teller = timeline.NewTeller(g.public(), g.Names())
	}
	return f
}

// Read applies the next entry, and calls tell with each step that it makes.
func (f *Follower) Read(e *Entry, tell func(StepView)) error {
	return f.Apply(e, func(s Step) {
		if f.teller == nil && f.Version >= f.after {
			f.teller = timeline.NewTeller(f.public(), f.Names())
		}
		if f.Version > f.after {
			tell(StepView{Version: f.Version, Events: f.events(s)})
		}
	})
}

// Position returns what the viewer sees of the game, which must have begun.
func (f *Follower) Position() *wire.Position {
	return new(wire.FromPosition(f.engine.View(f.seat).Position()))
}

func (f *Follower) events(s Step) []timeline.Event {
	switch e := s.Entry; e.Kind {
	case HandedOver:
		return []timeline.Event{f.teller.Handover(e.Seat, e.Player)}
	case Missed:
		return []timeline.Event{f.teller.Missed(e.Seat, f.public().Phase())}
	}
	return f.teller.Tell(s.Events, func(e game.Event) bool { return e.VisibleTo(f.seat) })
}
