package rooms

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/store"
)

// retryAfter is how long a room waits when a move of its own could not be made.
const retryAfter = 5 * time.Second

// Room is one game. Its lock puts all that happens in the game in one order.
type Room struct {
	registry *Registry
	id       string

	mu       sync.Mutex
	game     *hosted.Game    // nil while the game is only on disk
	log      []hosted.Entry  // only ever appended to, so a slice of it can be read without the lock
	changes  int             // how many are stored
	requests map[request]int // indexes into log
	fault    error           // why it cannot be loaded
	used     time.Time
	alarm    *time.Timer
	thinking bool             // it is in a bots' lane, or they are at work
	slow     bool             // their last slice overran
	moves    *hosted.BotMoves // of that slice, if the bots go straight on from it
	feeds    map[*Feed]struct{}
	online   map[string]int // by secret: its feeds, with those closed in the last moments
}

// request names a request among those of one seat, so that a seat cannot probe for another's.
type request struct {
	seat game.Seat
	id   string
}

// enter runs visit under the lock, with the game loaded and no deadline overdue.
func (r *Room) enter(visit func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.game == nil && r.fault == nil {
		if err := r.load(); err != nil {
			r.registry.Log.Error("a game cannot be loaded", "game", r.id, "error", err)
			r.game, r.used = nil, time.Now()
			r.fault = apierror.Damaged.Because("this game cannot be loaded; the server's log says why")
		} else {
			r.schedule()
		}
	}
	if r.fault != nil {
		return r.fault
	}
	r.used = time.Now()
	if at, timed := r.game.NextDeadline(); timed && at <= r.registry.Now().Served {
		if err := r.change((*hosted.Change).Expire); err != nil {
			r.registry.Log.Error("a missed turn could not be finished", "game", r.id, "error", apierror.Cause(err))
		}
	}
	return visit()
}

func (r *Room) load() error {
	data, changes, err := r.registry.Store.Game(r.id)
	if err != nil {
		return err
	}
	var setup hosted.Setup
	if err := json.Unmarshal(data, &setup); err != nil {
		return fmt.Errorf("its setup: %w", err)
	}
	m, err := r.registry.Map(setup.Map)
	if err != nil {
		return err
	}
	if r.game, err = hosted.New(&setup, m); err != nil {
		return err
	}
	r.game.Programs = r.registry.Programs
	r.log, r.changes, r.requests = nil, 0, map[request]int{}
	for n, data := range changes {
		var entries []hosted.Entry
		err := json.Unmarshal(data, &entries)
		for i := 0; i < len(entries) && err == nil; i++ {
			err = r.game.Restore(&entries[i])
		}
		if err != nil {
			return fmt.Errorf("change %d: %w", n, err)
		}
		r.remember(entries)
	}
	return nil
}

func (r *Room) remember(change []hosted.Entry) {
	r.changes++
	for _, e := range change {
		if e.Request != "" {
			r.requests[request{e.Seat, e.Request}] = len(r.log)
		}
		r.log = append(r.log, e)
	}
}

// tidy frees an unused game's memory, and lets a damaged one be tried again. It
// reports whether the room's alarm is set.
func (r *Room) tidy() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.feeds) == 0 && !r.thinking && time.Since(r.used) >= idleFor {
		r.game, r.log, r.requests, r.moves, r.fault = nil, nil, nil, nil, nil
	}
	return r.alarm != nil
}

// change makes an edit on a copy, stores it, and only then lets it be seen.
func (r *Room) change(edit func(*hosted.Change) error) error {
	now := r.registry.Now()
	c := r.game.Begin(now)
	if err := edit(c); err != nil || len(c.Entries) == 0 {
		return err
	}
	if err := c.Finish(); err != nil {
		return err
	}
	if err := r.save(c, now); err != nil {
		return err
	}
	before := r.game
	r.game = c.Game
	r.remember(c.Entries)
	for f := range r.feeds {
		f.notify(c.Entries, before.Version)
	}
	r.schedule()
	if c.Over() && !before.Over() {
		r.registry.Log.Info("game over", "game", r.id, "steps", c.Version)
	}
	return nil
}

func (r *Room) save(c *hosted.Change, now hosted.Time) (err error) {
	change := store.Change{Game: r.id, Number: r.changes, Served: now.Served, Due: store.Never}
	if c.NextBot() != game.Nobody {
		change.Due = now.Served
	} else if at, timed := c.NextDeadline(); timed {
		change.Due = at
	}
	if r.changes == 0 {
		if change.Setup, err = json.Marshal(c.Setup); err != nil {
			return err
		}
	}
	if change.Entries, err = json.Marshal(c.Entries); err != nil {
		return err
	}
	change.Notices = r.notices(c, now)
	return apierror.NotStored(r.registry.Store.Append(change))
}

// schedule sees to it that the bots play and the next deadline is kept.
func (r *Room) schedule() {
	r.dismissSitters()
	if !r.thinking && r.game.NextBot() != game.Nobody {
		r.thinking = true
		if attended := r.game.Attended(); r.game.AwaitsProgram() {
			r.registry.sitters.spawn(func() { r.playProgram(attended) })
		} else if attended && !r.slow {
			r.registry.attended.push(r)
		} else {
			r.registry.unattended.push(r)
		}
	}
	at, timed := r.game.NextDeadline()
	if now := r.registry.Now().Served; !timed {
		at = store.Never
	} else if !r.registry.clock.running() || at <= now {
		at = max(at, now+retryAfter.Milliseconds())
	}
	r.wakeAt(at)
}

// wakeAt sets the room's one alarm, by the games' clock.
func (r *Room) wakeAt(served int64) {
	if r.alarm != nil {
		r.alarm.Stop()
		r.alarm = nil
	}
	if served != store.Never && r.registry.ctx.Err() == nil {
		r.registry.clock.expect(served)
		r.alarm = time.AfterFunc(time.Duration(served-r.registry.Now().Served)*time.Millisecond, r.wake)
	}
}

func (r *Room) wake() {
	defer r.survive()
	_ = r.enter(func() error { // it fails only on a damaged game, which it logs
		r.schedule()
		return nil
	})
}

// survive is deferred in work that no request asked for, so that a fault in one game cannot end the server.
func (r *Room) survive() {
	if p := recover(); p != nil {
		r.registry.Log.Error("a game has stopped on a fault of the server", "game", r.id, "panic", p)
	}
}
