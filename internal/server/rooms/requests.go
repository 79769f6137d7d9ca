package rooms

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

// enterAs is enter for the holder of a secret, or with none for a spectator.
func (r *Room) enterAs(secret string, visit func(hosted.Viewer) error) error {
	return r.enter(func() error {
		s, err := r.game.SeatOf(secret)
		if err != nil {
			return err
		}
		return visit(hosted.Viewer{Seat: s, Secret: secret})
	})
}

// Read calls read with the game, which it must neither change nor keep, and
// with its history, which it may keep. Without a secret the viewer is a spectator.
func (r *Room) Read(secret string, read func(g *hosted.Game, log []hosted.Entry, viewer hosted.Viewer) error) error {
	return r.enterAs(secret, func(viewer hosted.Viewer) error { return read(r.game, r.log, viewer) })
}

// State returns what the holder of a secret, or a spectator, may see.
func (r *Room) State(secret string) (state *hosted.State, err error) {
	err = r.enterAs(secret, func(viewer hosted.Viewer) error {
		state = r.registry.state(r.game, viewer)
		r.markOnline(r.game, state)
		return nil
	})
	return state, err
}

func (reg *Registry) state(g *hosted.Game, viewer hosted.Viewer) *hosted.State {
	state := g.State(viewer, reg.Now())
	state.ClocksStopped = !reg.clock.running()
	return state
}

// Change makes and stores a change for which no seat is needed.
func (r *Room) Change(edit func(*hosted.Change) error) error {
	return r.enter(func() error { return r.change(edit) })
}

// ChangeAs makes and stores a change for the seat that a secret opens.
func (r *Room) ChangeAs(secret string, edit func(*hosted.Change, game.Seat) error) error {
	return r.enterSeated(secret, func(s game.Seat) error {
		return r.change(func(c *hosted.Change) error { return edit(c, s) })
	})
}

// ErrNoSecret refuses a spectator what only a seat may do.
var ErrNoSecret = apierror.Unauthorized.Because("this needs a seat's secret, sent as \"Authorization: Bearer SECRET\"")

func (r *Room) enterSeated(secret string, visit func(game.Seat) error) error {
	if secret == "" {
		return ErrNoSecret
	}
	return r.enterAs(secret, func(viewer hosted.Viewer) error { return visit(viewer.Seat) })
}

// once makes a request's change unless it has been made, and returns its entry.
// A repeat must be the same as the first, as same judges.
func (r *Room) once(secret, id string, same func(*hosted.Entry) bool, edit func(*hosted.Change, game.Seat) error) (entry *hosted.Entry, err error) {
	err = r.enterSeated(secret, func(s game.Seat) error {
		if i, repeated := r.requests[request{s, id}]; !repeated {
			if err := r.change(func(c *hosted.Change) error { return edit(c, s) }); err != nil {
				return err
			}
		} else if !same(&r.log[i]) {
			return hosted.ErrRequestReused
		}
		entry = &r.log[r.requests[request{s, id}]]
		return nil
	})
	return entry, err
}

// Play applies a person's actions, once, and returns the version that they led to.
// The draft, unless it is nil, is the one that they were meant for.
func (r *Room) Play(secret, id string, version int, draft *int, actions wire.Actions) (int, error) {
	entry, err := r.once(secret, id,
		func(e *hosted.Entry) bool { return e.Kind == hosted.Played && slices.Equal(e.Actions, actions) },
		func(c *hosted.Change, s game.Seat) error {
			if draft != nil {
				if err := c.CheckDraft(s, version, *draft); err != nil {
					return err
				}
			}
			return c.Play(s, id, version, actions)
		})
	if err != nil {
		return 0, err
	}
	return entry.Version, nil
}

// Say adds a person's message, once.
func (r *Room) Say(secret, id, message string, to *game.Seat) error {
	_, err := r.once(secret, id,
		func(e *hosted.Entry) bool { return e.Kind == hosted.Said },
		func(c *hosted.Change, s game.Seat) error { return c.Say(s, id, message, to) })
	return err
}

// SayToTeam adds a person's message to their team, once.
func (r *Room) SayToTeam(secret, id, message string) error {
	_, err := r.once(secret, id,
		func(e *hosted.Entry) bool { return e.Team },
		func(c *hosted.Change, s game.Seat) error { return c.SayToTeam(s, id, message) })
	return err
}
