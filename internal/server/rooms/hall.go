// Package rooms runs the server's games. It loads them when they are wanted,
// stores each change before anybody learns of it, keeps their deadlines, and
// has their bots play.
package rooms

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/match"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

const (
	// upkeepEvery is how often the clock is stored: the most that a crash can add to a deadline.
	upkeepEvery = time.Minute
	// idleFor is how long an unused game stays in memory.
	idleFor = 5 * time.Minute
)

// Config is what a hall needs.
type Config struct {
	Store    *store.Store
	Map      func(id string) (*board.Map, error)
	Log      *slog.Logger
	MaxGames int
}

// Hall is safe for concurrent use.
type Hall struct {
	Config
	clock                clock
	attended, unattended *lane
	ctx                  context.Context
	stop                 context.CancelFunc
	workers              sync.WaitGroup

	mu    sync.RWMutex
	rooms map[string]*Room // one for each stored game, loaded or not
}

// Open takes up the stored games where they stood.
func Open(config Config) (*Hall, error) {
	served, err := config.Store.Served()
	if err != nil {
		return nil, err
	}
	games, err := config.Store.Games()
	if err != nil {
		return nil, err
	}
	h := &Hall{Config: config, attended: newLane(), unattended: newLane(), rooms: map[string]*Room{}}
	h.clock.served, h.clock.since = time.Duration(served)*time.Millisecond, time.Now()
	h.ctx, h.stop = context.WithCancel(context.Background())
	for id, due := range games {
		r := &Room{hall: h, id: id}
		h.rooms[id] = r
		r.mu.Lock()
		r.wakeAt(due)
		r.mu.Unlock()
	}
	h.startBots()
	h.workers.Go(h.keepUp)
	return h, nil
}

// Close stops the bots and the clocks. It leaves the store open.
func (h *Hall) Close() error {
	h.stop()
	h.workers.Wait()
	for _, r := range h.all() {
		r.mu.Lock()
		r.wakeAt(store.Never)
		r.mu.Unlock()
	}
	return h.Store.SetServed(h.Now().Served)
}

// Now returns the time by the wall and by the games' clocks.
func (h *Hall) Now() match.Time { return h.clock.now() }

// Healthy reports whether the last write succeeded.
func (h *Hall) Healthy() bool { return h.clock.running() }

func (h *Hall) all() []*Room {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return slices.Collect(maps.Values(h.rooms))
}

func (h *Hall) keepUp() {
	for h.rest(upkeepEvery) {
		timed := false
		for _, r := range h.all() {
			timed = r.tidy() || timed
		}
		if !timed && h.clock.running() {
			continue // an idle server leaves the disk alone
		}
		err := h.Store.SetServed(h.Now().Served)
		if h.clock.noteWrite(err); err != nil {
			h.Log.Error("the database cannot be written, so the games' clocks stand still", "error", err)
		}
	}
}

// rest waits, and reports whether the hall is still open.
func (h *Hall) rest(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-h.ctx.Done():
		return false
	}
}

var errNoGame = apierror.NotFound.Because("there is no such game on this server")

// Room returns the room of a game.
func (h *Hall) Room(id string) (*Room, error) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if r := h.rooms[id]; r != nil {
		return r, nil
	}
	return nil, errNoGame
}

// Create stores a new game with its first change. If the id is in use it returns that game's room instead.
func (h *Hall) Create(setup *match.Setup, first func(*match.Change) error) (*Room, error) {
	m, err := h.Map(setup.Map)
	if err != nil {
		return nil, err
	}
	fresh := &Room{hall: h, id: setup.ID, requests: map[request]int{}, used: time.Now()}
	if fresh.match, err = match.New(setup, m); err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	fresh.mu.Lock()
	defer fresh.mu.Unlock()
	if r, err := h.admit(fresh); r != fresh {
		return r, err
	}
	if err := fresh.change(first); err != nil {
		fresh.match, fresh.fault = nil, errNoGame
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.rooms, fresh.id)
		return nil, err
	}
	h.Log.Info("game created", "game", setup.ID, "map", setup.Map, "seats", len(setup.Seats))
	return fresh, nil
}

// admit adds a room, or returns the one that already has its id.
func (h *Hall) admit(r *Room) (*Room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if earlier := h.rooms[r.id]; earlier != nil {
		return earlier, nil
	}
	if len(h.rooms) >= h.MaxGames {
		return nil, apierror.TooMany.Because("the server holds its limit of %s", text.Count(h.MaxGames, "game", "games"))
	}
	h.rooms[r.id] = r
	return r, nil
}
