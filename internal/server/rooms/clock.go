package rooms

import (
	"sync"
	"time"

	"github.com/sortie/sortie/internal/server/hosted"
)

// A process is not told that it was suspended, so the clock looks at the time on
// a beat, and leaves out any stretch in which a beat was missed. The beat is
// quick only while a short turn runs.
const (
	quickBeat, slowBeat = 500 * time.Millisecond, 15 * time.Second
	beatSlack           = time.Second
	shortTurn           = 15 * time.Minute
)

// clock counts the time in which people could have played. It stands still
// while the server is down or suspended, and while it cannot store their moves.
type clock struct {
	// shifted has a token after the clock has stopped, started or fallen behind the wall's.
	shifted chan struct{}

	mu         sync.Mutex
	served     time.Duration // at the moment seen
	seen       time.Time
	stopped    bool
	beat       time.Duration
	timer      *time.Timer   // nil once closed
	quickUntil time.Duration // as served counts
}

func startClock(served int64) *clock {
	c := &clock{shifted: make(chan struct{}, 1), served: time.Duration(served) * time.Millisecond, seen: time.Now(), beat: slowBeat}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer = time.AfterFunc(c.beat, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.advance()
		c.awaitBeat()
	})
	return c
}

func (c *clock) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.timer = nil
}

func (c *clock) advance() {
	now := time.Now()
	passed, byWall := now.Sub(c.seen), now.Round(0).Sub(c.seen.Round(0)) // they differ where the system's steady clock sleeps too
	if passed <= c.beat+beatSlack && !c.stopped {
		c.served += passed
	}
	if max(passed, byWall) > c.beat+beatSlack {
		signal(c.shifted)
	}
	c.seen = now
}

func (c *clock) awaitBeat() {
	if c.beat = slowBeat; c.served < c.quickUntil {
		c.beat = quickBeat
	}
	if c.timer != nil {
		c.timer.Reset(c.beat)
	}
}

// expect tells the clock of a deadline, by its own count.
func (c *clock) expect(served int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	if at := time.Duration(served) * time.Millisecond; at > c.quickUntil && at-c.served <= shortTurn {
		c.quickUntil = at
		c.awaitBeat()
	}
}

func (c *clock) now() hosted.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	return hosted.Time{Wall: c.seen.UnixMilli(), Served: c.served.Milliseconds()}
}

func (c *clock) setStopped(stopped bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	c.stopped = stopped
	signal(c.shifted)
}

func (c *clock) running() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.stopped
}
