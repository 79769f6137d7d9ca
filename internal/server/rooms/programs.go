package rooms

import (
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/hosted"
)

// mostIdleSitters bounds the programs that are kept running between their
// moves. One that has been ended is started again when it must act.
const mostIdleSitters = 16

// sitters runs the host's programs, apart from the built-in bots, so that a slow one holds none of those up.
type sitters struct {
	// A program holds a token while it thinks: one for all games without people, and more for the others.
	attended, unattended chan struct{}

	mu      sync.Mutex
	idle    []idleSitter // the longest idle first
	closed  bool
	working sync.WaitGroup
}

type idleSitter struct {
	*hosted.Sitter
	room  *Room
	since time.Time
}

func newSitters() *sitters {
	return &sitters{attended: make(chan struct{}, max(runtime.GOMAXPROCS(0), 4)), unattended: make(chan struct{}, 1)}
}

// spawn runs work in the background, unless the server is stopping.
func (s *sitters) spawn(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.working.Go(work)
	}
}

// take removes and returns the idle sitters that are wanted.
func (s *sitters) take(wanted func(place int, idle idleSitter) bool) (taken []idleSitter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := slices.Clone(s.idle)
	s.idle = s.idle[:0]
	for i, idle := range all {
		if wanted(len(all)-i, idle) {
			taken = append(taken, idle)
		} else {
			s.idle = append(s.idle, idle)
		}
	}
	return taken
}

// dismiss ends the idle sitters that are unwanted; place counts from the one that rested last.
// finished is for [hosted.Sitter.Close].
func (s *sitters) dismiss(finished []hosted.Entry, unwanted func(place int, idle idleSitter) bool) {
	for _, idle := range s.take(unwanted) {
		s.mu.Lock()
		if s.closed {
			s.idle = append(s.idle, idle)
		} else {
			s.working.Go(func() { idle.Close(finished) })
		}
		s.mu.Unlock()
	}
}

func (s *sitters) rest(r *Room, sitter *hosted.Sitter) {
	s.mu.Lock()
	s.idle = append(s.idle, idleSitter{sitter, r, time.Now()})
	s.mu.Unlock()
	s.tidy()
}

// tidy ends the programs that are too many, or have long had nothing to do.
func (s *sitters) tidy() {
	s.dismiss(nil, func(place int, idle idleSitter) bool {
		return place > mostIdleSitters || time.Since(idle.since) >= idleFor
	})
}

// close waits for the programs, which have ended with the registry's context.
func (s *sitters) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.working.Wait()
	for _, idle := range s.take(func(int, idleSitter) bool { return true }) {
		idle.Close(nil)
	}
}

// dismissSitters ends the room's programs that have lost their seats, or whose game is over.
func (r *Room) dismissSitters() {
	if r.registry.Programs == nil {
		return
	}
	var finished []hosted.Entry
	if r.game.Over() {
		finished = r.log
	}
	r.registry.sitters.dismiss(finished, func(_ int, idle idleSitter) bool { return idle.room == r && !idle.Holds(r.game) })
}

// playProgram has a program make one move. If it fails, a built-in bot takes its seat.
func (r *Room) playProgram(attended bool) {
	defer r.survive()
	reg, tokens := r.registry, r.registry.sitters.unattended
	if attended {
		tokens = reg.sitters.attended
	}
	select {
	case tokens <- struct{}{}:
		defer func() { <-tokens }()
	case <-reg.ctx.Done():
		return
	}
	r.mu.Lock()
	g, log := r.game.Clone(), r.log
	r.mu.Unlock()
	var sitter *hosted.Sitter
	var moves *hosted.BotMoves
	var fault, err error
	if g.AwaitsProgram() {
		sitter = r.sitterFor(g, g.NextBot())
		moves, fault = sitter.Decide(reg.ctx, g, log)
	}
	if fault != nil {
		if sitter.Close(nil); reg.ctx.Err() != nil {
			return
		}
		reg.Log.Error("a program has lost its seat to a built-in bot", "game", r.id, "seat", sitter.Seat, "error", fault)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.thinking, r.used = false, time.Now()
	if fault != nil {
		err = r.change(func(c *hosted.Change) error { return c.Relieve(sitter, fault) })
	} else if sitter != nil {
		reg.sitters.rest(r, sitter)
		err = r.change(func(c *hosted.Change) error { return c.AddBotMoves(moves) })
	}
	r.goOnAfterBots(err)
}

// sitterFor returns the program that is running for a seat, or a new one.
func (r *Room) sitterFor(g *hosted.Game, s game.Seat) *hosted.Sitter {
	running := r.registry.sitters.take(func(_ int, idle idleSitter) bool { return idle.room == r && idle.Seat == s && idle.Holds(g) })
	if running == nil {
		return g.NewSitter()
	}
	return running[0].Sitter
}
