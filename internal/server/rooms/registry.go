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
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

// Config is what a [Registry] needs.
type Config struct {
	Store    *store.Store
	Map      func(id string) (*board.Map, error)
	Log      *slog.Logger
	MaxGames int
	// Expiry is how long a game in which nothing happens is kept; 0 for ever.
	Expiry time.Duration
	// ExpireMaps is called after games have expired, to delete the maps that have not been used since a time.
	ExpireMaps func(since time.Time) error
	// Programs are the bots that the host offers.
	Programs hosted.Programs
}

// Registry holds a room for each stored game. It is safe for concurrent use.
type Registry struct {
	Config
	clock                *clock
	attended, unattended *lane
	sitters              *sitters
	ctx                  context.Context
	stop                 context.CancelFunc
	workers              sync.WaitGroup

	mu    sync.RWMutex
	rooms map[string]*Room // one for each stored game, loaded or not
}

// Open takes up the stored games where they stood.
func Open(config Config) (*Registry, error) {
	served, err := config.Store.Served()
	if err != nil {
		return nil, err
	}
	games, err := config.Store.Games()
	if err != nil {
		return nil, err
	}
	reg := &Registry{Config: config, attended: newLane(), unattended: newLane(), sitters: newSitters(), rooms: map[string]*Room{}}
	reg.clock = startClock(served)
	config.Store.Watch(reg.noteStore)
	reg.ctx, reg.stop = context.WithCancel(context.Background())
	for id, due := range games {
		r := &Room{registry: reg, id: id}
		reg.rooms[id] = r
		r.mu.Lock()
		r.wakeAt(due)
		r.mu.Unlock()
	}
	reg.startBots()
	reg.workers.Go(reg.keepUp)
	reg.workers.Go(reg.watchClock)
	if config.Expiry > 0 {
		reg.workers.Go(reg.keepExpiring)
	}
	return reg, nil
}

// Close stops the bots and the clocks. It leaves the store open.
func (reg *Registry) Close() error {
	reg.stop()
	reg.workers.Wait()
	reg.sitters.close()
	for _, r := range reg.all() {
		r.mu.Lock()
		r.wakeAt(store.Never)
		r.mu.Unlock()
	}
	defer reg.clock.close()
	return reg.Store.SetServed(reg.Now().Served)
}

// Now returns the time by the wall and by the games' clocks.
func (reg *Registry) Now() hosted.Time { return reg.clock.now() }

// Healthy reports whether moves can be stored.
func (reg *Registry) Healthy() bool { return reg.clock.running() }

func (reg *Registry) all() []*Room {
	reg.mu.RLock()
	defer reg.mu.RUnlock()
	return slices.Collect(maps.Values(reg.rooms))
}

// rest waits, and reports whether the registry is still open.
func (reg *Registry) rest(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-reg.ctx.Done():
		return false
	}
}

var errNoGame = apierror.NotFound.Because("there is no such game on this server")

// Room returns the room of a game.
func (reg *Registry) Room(id string) (*Room, error) {
	reg.mu.RLock()
	defer reg.mu.RUnlock()
	if r := reg.rooms[id]; r != nil {
		return r, nil
	}
	return nil, errNoGame
}

// Create stores a new game with its first change. If the id is in use it returns that game's room instead.
func (reg *Registry) Create(setup *hosted.Setup, first func(*hosted.Change) error) (*Room, error) {
	m, err := reg.Map(setup.Map)
	if err != nil {
		return nil, err
	}
	fresh := &Room{registry: reg, id: setup.ID, requests: map[request]int{}, used: time.Now()}
	if fresh.game, err = hosted.New(setup, m); err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	fresh.game.Programs = reg.Programs
	fresh.mu.Lock()
	defer fresh.mu.Unlock()
	if r, err := reg.admit(fresh); r != fresh {
		return r, err
	}
	if err := fresh.change(first); err != nil {
		reg.dismiss(fresh)
		return nil, err
	}
	reg.Log.Info("game created", "game", setup.ID, "map", setup.Map, "seats", len(setup.Seats))
	return fresh, nil
}

// dismiss forgets a room, whose lock is held, when its game is not in the store.
func (reg *Registry) dismiss(r *Room) {
	r.game, r.fault = nil, errNoGame
	reg.mu.Lock()
	defer reg.mu.Unlock()
	delete(reg.rooms, r.id)
}

// admit adds a room, or returns the one that already has its id.
func (reg *Registry) admit(r *Room) (*Room, error) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	if earlier := reg.rooms[r.id]; earlier != nil {
		return earlier, nil
	}
	if len(reg.rooms) >= reg.MaxGames {
		return nil, apierror.TooMany.Because("the server holds its limit of %s", text.Count(reg.MaxGames, "game", "games"))
	}
	reg.rooms[r.id] = r
	return r, nil
}
