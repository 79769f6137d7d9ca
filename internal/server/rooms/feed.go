package rooms

import (
	"sync/atomic"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
)

// MaxSteps is the most past steps that a feed or a log gives.
const MaxSteps = 2000

// Chat is a message as one viewer is told it.
type Chat struct {
	N    int        `json:"n"`
	From game.Seat  `json:"from"`
	To   *game.Seat `json:"to,omitempty"`
	Text string     `json:"text"`
	At   int64      `json:"at"`
	Name string     `json:"name,omitempty"` // of its author, if it was said in a lobby
	Team bool       `json:"team,omitempty"`
}

// Feed follows a game for one viewer. It replays the room's history on a copy of
// its own, so a slow reader needs no queue and holds nobody up.
type Feed struct {
	// News has a token when [Feed.Drain] has something to send.
	News chan struct{}

	room     *Room
	viewer   hosted.Viewer
	follower *hosted.Follower
	played   int // entries that the follower had applied to begin with
	read     int // entries searched for messages
	messages int // that the viewer may read, among those
	skip     int // messages that the viewer has already
	current  bool
	restated atomic.Bool // the state must be sent although no entry has changed it
}

// Follow opens a feed of the steps after a version (with a negative one, from now
// on) and of the messages after so many. It must be closed.
func (r *Room) Follow(secret string, after, messages int) (*Feed, error) {
	f := &Feed{News: make(chan struct{}, 1), room: r, skip: messages}
	return f, r.enterAs(secret, func(viewer hosted.Viewer) (err error) {
		g := r.game
		if after >= max(g.Version-MaxSteps, 0) && after < g.Version {
			if g, err = g.Rewound(); err != nil {
				return err
			}
		} else {
			g, after, f.played = g.Clone(), g.Version, len(r.log)
		}
		f.viewer, f.follower = viewer, g.Follow(viewer.Seat, after)
		if r.feeds == nil {
			r.feeds = map[*Feed]struct{}{}
		}
		r.feeds[f] = struct{}{}
		r.arrive(viewer)
		return nil
	})
}

// Close ends the feed.
func (f *Feed) Close() {
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	delete(f.room.feeds, f)
	f.room.depart(f.viewer)
}

// notify wakes the feed, unless the entries are all secrets of others.
func (f *Feed) notify(entries []hosted.Entry, versionBefore int) {
	for i := range entries {
		if e := &entries[i]; f.room.game.Concerns(f.viewer.Seat, e, versionBefore) || f.room.game.Reads(f.viewer.Seat, e) {
			signal(f.News)
		}
	}
}

// Restate has the next [Feed.Drain] send the state.
func (f *Feed) Restate() {
	f.restated.Store(true)
	signal(f.News)
}

// Drain sends all that is new, each item under the name of its server-sent event.
func (f *Feed) Drain(send func(event string, data any)) error {
	log, err := f.history()
	if err != nil {
		return err
	}
	for s := f.viewer.Seat; f.read < len(log); f.read++ {
		e := &log[f.read]
		if f.follower.Reads(s, e) {
			if f.messages++; f.messages > f.skip {
				send("chat", Chat{f.messages, e.Seat, e.To, e.Text, e.Wall, e.Name, e.Team})
			}
		}
		if f.read < f.played {
			continue
		}
		f.current = f.current && !f.follower.Concerns(s, e, f.follower.Version)
		err := f.follower.Read(e, func(step hosted.StepView) {
			send("step", f.follower.Illustrate(step))
		})
		if err != nil {
			return err
		}
	}
	if f.restated.Swap(false) || !f.current {
		f.current = true
		send("state", f.state())
	}
	return nil
}

// state returns the viewer's state, as far as the feed has come.
func (f *Feed) state() *hosted.State {
	state := f.room.registry.state(f.follower.Game, f.viewer)
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	f.room.markOnline(f.follower.Game, state)
	return state
}

// ErrUnseated ends the feed of a secret that has lost its seat.
var ErrUnseated = apierror.Unauthorized.Because("that secret no longer opens a seat in this game")

// history returns the room's log, once the feed has followed its secret to the seat that it opens now.
func (f *Feed) history() ([]hosted.Entry, error) {
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	s, err := f.room.game.SeatOf(f.viewer.Secret)
	if err != nil {
		return nil, ErrUnseated
	}
	f.viewer.Seat = s
	f.follower.Reseat(s)
	return f.room.log, nil
}

// Steps returns the last so many steps below a version.
func (r *Room) Steps(secret string, before, most int) ([]hosted.StepView, error) {
	var follower *hosted.Follower
	var log []hosted.Entry
	err := r.enterAs(secret, func(viewer hosted.Viewer) error {
		g, err := r.game.Rewound()
		if err != nil {
			return err
		}
		before = min(before, r.game.Version+1)
		follower, log = g.Follow(viewer.Seat, max(before-1-most, 0)), r.log
		return nil
	})
	steps := []hosted.StepView{}
	for i := 0; err == nil && i < len(log) && follower.Version+1 < before; i++ {
		err = follower.Read(&log[i], func(step hosted.StepView) {
			if step.Version < before {
				steps = append(steps, step)
			}
		})
	}
	return steps, err
}
