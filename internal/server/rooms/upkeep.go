package rooms

import (
	"time"

	"github.com/sortie/sortie/internal/server/store"
)

const (
	// upkeepEvery is how often the clock is stored: the most that a crash can add to a deadline.
	upkeepEvery = time.Minute
	// idleFor is how long an unused game stays in memory.
	idleFor     = 5 * time.Minute
	expireEvery = time.Hour
)

func (reg *Registry) keepUp() {
	for reg.rest(upkeepEvery) {
		reg.sitters.tidy()
		timed := false
		for _, r := range reg.all() {
			timed = r.tidy() || timed
		}
		if !timed {
			continue // an idle server leaves the disk alone
		}
		if err := reg.Store.SetServed(reg.Now().Served); err != nil {
			reg.Log.Error("the games' clock could not be stored", "error", err)
		}
	}
}

// noteStore stops the clock while the store refuses writes.
func (reg *Registry) noteStore(fault error) {
	if reg.clock.setStopped(fault != nil); fault != nil {
		reg.Log.Error("the database cannot be written, so the games' clocks stand still", "error", fault)
	} else {
		reg.Log.Info("the database can be written again, and the games' clocks run")
	}
}

// watchClock tells every follower the new deadlines when the clock shifts, and
// looks for room in the store while it is stopped.
func (reg *Registry) watchClock() {
	for {
		var retry <-chan time.Time
		if !reg.clock.running() {
			retry = time.After(retryAfter)
		}
		select {
		case <-retry:
			reg.Store.Probe()
		case <-reg.clock.shifted:
			for _, r := range reg.all() {
				r.restate()
			}
		case <-reg.ctx.Done():
			return
		}
	}
}

// restate sends the followers their states again, and sets the alarm anew.
func (r *Room) restate() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for f := range r.feeds {
		f.Restate()
	}
	if r.game != nil {
		r.schedule()
	}
}

func (reg *Registry) keepExpiring() {
	for open := true; open; open = reg.rest(expireEvery) {
		if err := reg.expire(time.Now().Add(-reg.Expiry)); err != nil {
			reg.Log.Error("old games could not be deleted", "error", err)
		}
	}
}

// expire deletes the games in which nothing has happened since a time, and what only they needed.
func (reg *Registry) expire(since time.Time) error {
	ids, err := reg.Store.IdleGames(since)
	for i := 0; i < len(ids) && err == nil && reg.ctx.Err() == nil; i++ {
		if r, missing := reg.Room(ids[i]); missing == nil {
			err = r.expire(since)
		}
	}
	if err == nil {
		err = reg.ExpireMaps(since)
	}
	if err != nil {
		return err
	}
	return reg.Store.DeleteIdleKeyrings(since)
}

// expire deletes the game if it is still idle, and nobody has it open.
func (r *Room) expire(since time.Time) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.feeds) > 0 || r.thinking {
		return nil
	}
	deleted, err := r.registry.Store.DeleteIfIdle(r.id, since)
	if deleted {
		r.wakeAt(store.Never)
		r.registry.dismiss(r)
		r.registry.Log.Info("game expired", "game", r.id)
	}
	return err
}
