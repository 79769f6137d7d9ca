package cluster

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sortie/sortie/internal/text"
)

// maxSlots bounds what one worker may claim.
const maxSlots = 1024

// rollCall is a coordinator's knowledge of who works for it.
type rollCall struct {
	run   versions
	logf  func(format string, args ...any)
	grown chan struct{}

	mu      sync.Mutex
	workers map[string]attendance
	waiting bool // it has been said that nobody works
}

type attendance struct {
	presence
	heard time.Time
}

func newRollCall(run versions, logf func(string, ...any)) *rollCall {
	return &rollCall{run: run, logf: logf, grown: make(chan struct{}, 1), workers: map[string]attendance{}}
}

func (r *rollCall) hear(message *nats.Msg) {
	var p presence
	if json.Unmarshal(message.Data, &p) != nil {
		return
	}
	if err := mismatch(p.versions, r.run); err != nil {
		p.Refusal = err.Error()
	}
	p.Slots = min(max(p.Slots, 0), maxSlots)
	if p.Refusal != "" {
		p.Slots = 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.workers[p.Worker]
	r.workers[p.Worker] = attendance{p, time.Now()}
	switch {
	case p == before.presence:
	case p.Refusal != "":
		r.logf("Worker %s is turned away: %s", p.Worker, p.Refusal)
	case p.Slots > 0:
		r.logf("Worker %s joins, playing %s at a time.", p.Worker, text.Count(p.Slots, "game", "games"))
		select {
		case r.grown <- struct{}{}:
		default:
		}
	}
}

func (r *rollCall) slots() (total int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, worker := range r.workers {
		total += worker.Slots
	}
	return total
}

// review forgets silent workers, and says so once if none is left.
func (r *rollCall) review() {
	r.mu.Lock()
	defer r.mu.Unlock()
	nobody := true
	for name, worker := range r.workers {
		if time.Since(worker.heard) > patience {
			delete(r.workers, name)
			r.logf("Worker %s has gone silent.", name)
		} else if worker.Refusal == "" {
			nobody = false
		}
	}
	if nobody && !r.waiting {
		r.logf(`Waiting for workers: start "sortie worker --nats URL" on each machine.`)
	}
	r.waiting = nobody
}
