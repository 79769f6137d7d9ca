package rooms

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
)

// A game's bots play in slices, and between two the game goes to the back of its
// lane. A slice ends with the first turn that passes the soft bounds, or within a
// turn at the hard ones.
const (
	softTime, softActions = 20 * time.Millisecond, 200
	hardTime, hardActions = 500 * time.Millisecond, 5000
	leastRest             = 5 * time.Millisecond
)

// lane is a queue of the games whose bots must act.
type lane struct {
	mu    sync.Mutex
	rooms []*Room
	ready chan struct{} // holds a token if there may be rooms
}

func newLane() *lane { return &lane{ready: make(chan struct{}, 1)} }

func (l *lane) push(r *Room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rooms = append(l.rooms, r)
	signal(l.ready)
}

// pop waits for a room, and returns nil once ctx is done.
func (l *lane) pop(ctx context.Context) *Room {
	for ctx.Err() == nil {
		if r := l.first(); r != nil {
			return r
		}
		select {
		case <-l.ready:
		case <-ctx.Done():
		}
	}
	return nil
}

func (l *lane) first() *Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.rooms) == 0 {
		return nil
	}
	r := l.rooms[0]
	if l.rooms = l.rooms[1:]; len(l.rooms) > 0 {
		signal(l.ready)
	}
	return r
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// startBots gives games with people in them all cores but one, and all other
// games together one worker that rests as long as it works. A game whose last
// slice overran counts among the others.
func (reg *Registry) startBots() {
	for range max(runtime.GOMAXPROCS(0)-1, 1) {
		reg.workers.Go(func() {
			for r := reg.attended.pop(reg.ctx); r != nil; r = reg.attended.pop(reg.ctx) {
				r.playBots()
			}
		})
	}
	reg.workers.Go(func() {
		for r := reg.unattended.pop(reg.ctx); r != nil; r = reg.unattended.pop(reg.ctx) {
			began := time.Now()
			r.playBots()
			reg.rest(max(time.Since(began), leastRest))
		}
	})
}

// playBots plays one slice. The bots think on a copy, so the game stays open to requests meanwhile.
func (r *Room) playBots() {
	defer r.survive()
	began := time.Now()
	moves, err := r.think()
	slow := time.Since(began) > hardTime
	r.mu.Lock()
	defer r.mu.Unlock()
	r.thinking, r.slow, r.moves, r.used = false, slow, nil, time.Now()
	if err == nil && moves != nil {
		for _, fault := range moves.Faults {
			r.registry.Log.Error("a bot failed, and a stand-in moved for it", "game", r.id, "error", fault)
		}
		err = r.change(func(c *hosted.Change) error { return c.AddBotMoves(moves) })
	}
	if err == nil && moves.Continues(r.game) {
		r.moves = moves
	}
	r.goOnAfterBots(err)
}

// goOnAfterBots sees to what comes next or, if the bots' moves could not be made, has them tried again later.
func (r *Room) goOnAfterBots(err error) {
	if err == nil {
		r.schedule()
		return
	}
	r.registry.Log.Error("the bots' moves could not be made, and will be tried again", "game", r.id, "error", apierror.Cause(err))
	r.wakeAt(r.registry.Now().Served + retryAfter.Milliseconds())
}

// think returns nil if no bot need act after all.
func (r *Room) think() (moves *hosted.BotMoves, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	r.mu.Lock()
	g, log, previous := r.game.Clone(), r.log, r.moves
	r.mu.Unlock()
	if g.NextBot() == game.Nobody {
		return nil, nil
	}
	began, actions := time.Now(), 0
	return g.Think(log, previous, func(midTurn bool) bool {
		actions++
		if midTurn {
			return actions >= hardActions || time.Since(began) >= hardTime
		}
		return actions >= softActions || time.Since(began) >= softTime
	})
}
