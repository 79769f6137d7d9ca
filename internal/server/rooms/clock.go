package rooms

import (
	"sync"
	"time"

	"github.com/sortie/sortie/internal/server/hosted"
)

// clock counts the time in which people could have played. It stands still
// while the server is down, and while it cannot store their moves.
type clock struct {
	mu      sync.Mutex
	served  time.Duration // at the moment since
	since   time.Time
	stopped bool
}

func (c *clock) now() hosted.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	return hosted.Time{Wall: now.UnixMilli(), Served: c.at(now).Milliseconds()}
}

func (c *clock) at(now time.Time) time.Duration {
	if c.stopped {
		return c.served
	}
	return c.served + now.Sub(c.since)
}

// noteWrite stops the clock after a failed write, and starts it after a good one.
func (c *clock) noteWrite(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.served, c.since, c.stopped = c.at(now), now, err != nil
}

func (c *clock) running() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.stopped
}
