package cluster

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// maxSlots bounds what one worker may claim.
const maxSlots = 1024

// rollCall is a coordinator's knowledge of who works for it, and with which bots.
type rollCall struct {
	run   versions
	plan  tournament.Plan
	logf  func(format string, args ...any)
	grown chan struct{}

	mu      sync.Mutex
	workers map[string]attendance
	waiting bool // it has been said that nobody works
	agreed  programs
	looked  time.Time // at this machine's bots
}

type attendance struct {
	presence
	heard time.Time
}

func newRollCall(run versions, plan tournament.Plan, logf func(string, ...any)) *rollCall {
	return &rollCall{run: run, plan: plan, logf: logf, grown: make(chan struct{}, 1), workers: map[string]attendance{}, agreed: programsHere(plan), looked: time.Now()}
}

// hear takes a worker's presence, and reports whether the run's bots are better known for it.
func (r *rollCall) hear(message []byte) (news bool) {
	var p presence
	if json.Unmarshal(message, &p) != nil {
		return false
	}
	if err := mismatch(p.versions, r.run); err != nil {
		p.Refusal = err.Error()
	}
	p.Worker, p.Slots = text.Safe(p.Worker), min(max(p.Slots, 0), maxSlots)
	if p.Refusal != "" {
		p.Slots = 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.workers[p.Worker]
	r.workers[p.Worker] = attendance{p, time.Now()}
	if p.Trouble != "" && before.Trouble == "" {
		r.logf("Worker %s has trouble with NATS in %s", p.Worker, p.Trouble)
	}
	switch {
	case p.Refusal != "" && firstLine(p.Refusal) != firstLine(before.Refusal):
		r.logf("Worker %s is turned away: %s", p.Worker, p.Refusal)
	case p.Slots > 0 && p.Slots != before.Slots:
		r.welcome(p)
	}
	return r.adopt(p)
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

func (r *rollCall) welcome(p presence) {
	r.logf("Worker %s joins, playing %s at a time.", p.Worker, text.Count(p.Slots, "game", "games"))
	if !p.Compares && slices.ContainsFunc(r.plan.Entrants, func(e tournament.Entrant) bool { return !isBuiltin(e.Player) }) {
		r.logf("The bots of worker %s are taken on trust: it has --any-version, or is an older Sortie.", p.Worker)
	}
	select {
	case r.grown <- struct{}{}:
	default:
	}
}

// adopt takes a worker's versions of the bots that have none yet.
func (r *rollCall) adopt(p presence) (news bool) {
	if p.Programs == nil || p.Programs.differsFrom(r.agreed) != nil {
		return false
	}
	for _, e := range r.plan.Entrants {
		version, shown := p.Programs[e.Name()]
		if _, known := r.agreed[e.Name()]; shown && !known {
			r.agreed[e.Name()], news = version, true
			r.logf("This machine does not have the bot %s, so all workers must have the one of %s, version %s.", text.Quote(e.Name()), p.Worker, version)
		}
	}
	return news
}

// programs returns the versions that workers must have. A league's bots may be
// replaced in the middle of a round, and its workers' with them.
func (r *rollCall) programs() programs {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.plan.Listed != nil && time.Since(r.looked) > lease {
		maps.Copy(r.agreed, programsHere(r.plan))
		r.looked = time.Now()
	}
	return maps.Clone(r.agreed)
}

// refusal returns what the server refuses the workers, if it refuses all that play.
func (r *rollCall) refusal() (trouble string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, worker := range r.workers {
		if worker.Slots > 0 {
			if trouble = worker.Trouble; trouble == "" {
				return ""
			}
		}
	}
	return trouble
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
