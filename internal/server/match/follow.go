package match

import (
	"io"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/story"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// Told is a step as one viewer is told it.
type Told struct {
	Version  int            `json:"version"`
	Events   []story.Event  `json:"events"`
	Position *wire.Position `json:"position,omitempty"`
}

// Follower goes through a history on a match of its own, and tells one viewer the steps.
type Follower struct {
	*Match
	seat   game.Seat
	after  int
	teller *story.Teller
}

// Follow returns a follower that takes m over, and tells the steps after a version that m has not passed.
func (m *Match) Follow(s game.Seat, after int) *Follower {
	f := &Follower{Match: m, seat: s, after: after}
	if m.Game != nil && m.Version == after {
		f.teller = story.NewTeller(m.public(), m.Names())
	}
	return f
}

// Read applies the next entry, and calls tell with each step that it makes.
func (f *Follower) Read(e *Entry, tell func(Told)) error {
	return f.Apply(e, func(s Step) {
		if f.teller == nil && f.Version >= f.after {
			f.teller = story.NewTeller(f.public(), f.Names())
		}
		if f.Version > f.after {
			tell(Told{Version: f.Version, Events: f.events(s)})
		}
	})
}

func (f *Follower) events(s Step) []story.Event {
	switch e := s.Entry; e.Kind {
	case HandedOver:
		return []story.Event{f.teller.Handover(e.Seat, e.Player)}
	case Missed:
		return []story.Event{f.teller.Missed(e.Seat, f.public().Phase())}
	}
	return f.teller.Tell(s.Events, func(e game.Event) bool { return e.VisibleTo(f.seat) })
}

// Concerns reports whether an entry changes a viewer's state, given the version before it.
func (e *Entry) Concerns(s game.Seat, versionBefore int) bool {
	return e.Kind != Said && (e.Kind != Played || e.Seat == s || e.Version != versionBefore)
}

// WriteRecord writes the record of a finished match, whose history is log.
func (m *Match) WriteRecord(out io.Writer, log []Entry) error {
	if !m.Over() {
		return apierror.Conflict.Because("the game is not over, and until then its record holds secrets")
	}
	m, err := m.Rewound()
	if err != nil {
		return err
	}
	var w *record.Writer
	for i := 0; i < len(log) && err == nil; i++ {
		e := &log[i]
		if e.Kind == Played {
			for j := 0; j < len(e.Actions) && err == nil; j++ {
				if err = m.Game.Apply(e.Seat, e.Actions[j]); err == nil {
					err = w.Applied(m.Game, e.Seat, e.Actions[j])
				}
			}
			continue
		}
		switch err = m.Apply(e, nil); {
		case err != nil:
		case e.Kind == Started:
			seats := make([]record.Seat, len(m.seats))
			for s, seat := range m.seats {
				seats[s] = record.Seat{Name: seat.Name, Strategy: seat.Player}
			}
			w, err = record.NewWriter(out, m.Game, seats)
		case e.Kind == HandedOver:
			err = w.Replaced(e.Seat, e.Player)
		}
	}
	return err
}
