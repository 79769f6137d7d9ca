package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
)

// StepView is a step as one viewer is told it.
type StepView struct {
	Version int              `json:"version"`
	Events  []timeline.Event `json:"events"`
	// Position and Standings are as after the step; see [Follower.Illustrate].
	Position  *Position           `json:"position,omitempty"`
	Standings []timeline.Standing `json:"standings,omitempty"`
}

// Follower goes through a history on a game of its own, and tells one viewer the
// steps. Of the play it reads only that viewer's view and events.
type Follower struct {
	*Game
	seat   game.Seat
	after  int
	teller *timeline.Teller
}

// Follow returns a follower that takes g over, and tells the steps after a version that g has not passed.
func (g *Game) Follow(s game.Seat, after int) *Follower {
	f := &Follower{Game: g, seat: s, after: after}
	f.beginTelling()
	return f
}

// beginTelling makes the teller once the game stands just before the first step to tell, or has only just begun.
func (f *Follower) beginTelling() {
	if f.teller == nil && f.engine != nil && f.Version >= f.after {
		f.teller = timeline.NewTeller(f.engine.View(f.seat), f.Names())
	}
}

// Read applies the next entry, and calls tell with each step that it makes.
func (f *Follower) Read(e *Entry, tell func(StepView)) error {
	return f.Apply(e, func(step Step) {
		if e.Kind == Claimed {
			f.teller = nil // it knows the seat by its old name
		}
		f.beginTelling()
		if f.Version > f.after {
			tell(StepView{Version: f.Version, Events: f.events(step)})
		}
	})
}

// Illustrate adds the position and the standings to the step that is being told.
func (f *Follower) Illustrate(step StepView) StepView {
	v := f.engine.View(f.seat)
	step.Position, step.Standings = f.position(f.seat), timeline.Standings(v, f.Names())
	return step
}

// Reseat follows the viewer to another seat, as can happen before the start.
func (f *Follower) Reseat(s game.Seat) { f.seat = s }

func (f *Follower) events(step Step) []timeline.Event {
	e := step.Entry
	if step.Notice != "" {
		kind := "table"
		if e.Kind == Assigned || e.Kind == HandedOver {
			kind = "handover"
		}
		return []timeline.Event{{Event: wire.Event{Type: kind, Seat: &e.Seat}, Text: step.Notice}}
	}
	switch e.Kind {
	case HandedOver:
		return []timeline.Event{f.teller.Handover(e.Seat, e.Player)}
	case Missed:
		if !f.engine.View(f.seat).MustAct(e.Seat) {
			return []timeline.Event{} // a defence under fog
		}
		return []timeline.Event{f.teller.Missed(e.Seat, f.engine.View(f.seat).Phase())}
	}
	return f.teller.Tell(f.engine.EventsFor(f.seat))
}

// Concerns reports whether an entry changes a viewer's state, given the version before it.
func (g *Game) Concerns(s game.Seat, e *Entry, versionBefore int) bool {
	return e.Kind != Said && (e.Kind != Played || e.Seat == s || g.allied(s, e.Seat) || e.Version != versionBefore)
}
