// Package limit bounds what clients can ask of the server.
package limit

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/sortie/sortie/internal/server/apierror"
)

// Gate lets costly jobs run one at a time, with a short queue.
type Gate struct {
	admitted, running chan struct{}
}

// NewGate returns an open gate.
func NewGate() *Gate {
	const queue = 32
	return &Gate{make(chan struct{}, queue+1), make(chan struct{}, 1)}
}

// Do runs job in its turn, unless the queue is full or ctx ends first.
func (g *Gate) Do(ctx context.Context, job func() error) error {
	select {
	case g.admitted <- struct{}{}:
		defer func() { <-g.admitted }()
	default:
		return apierror.TooMany.Because("the server is busy with other such requests; try again shortly")
	}
	select {
	case g.running <- struct{}{}:
		defer func() { <-g.running }()
		return job()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Rate is an allowance for each client that refills steadily. A nil Rate allows everything.
type Rate struct {
	perSecond rate.Limit
	burst     int
	mu        sync.Mutex
	clients   *simplelru.LRU[string, *rate.Limiter]
}

// NewRate returns an allowance of burst that refills by so much a second.
func NewRate(perSecond float64, burst int) *Rate {
	const remembered = 10_000
	clients, _ := simplelru.NewLRU[string, *rate.Limiter](remembered, nil) // fails only on a size below 1
	return &Rate{perSecond: rate.Limit(perSecond), burst: burst, clients: clients}
}

// Allow takes cost from a client's allowance, if it has that much.
func (r *Rate) Allow(client string, cost int) bool {
	if r == nil {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	allowance, ok := r.clients.Get(client)
	if !ok {
		allowance = rate.NewLimiter(r.perSecond, r.burst)
		r.clients.Add(client, allowance)
	}
	return allowance.AllowN(time.Now(), min(cost, r.burst))
}

// Places is a number of things to be held at once, in all and by each client.
type Places struct {
	Most, MostEach int

	mu    sync.Mutex
	taken int
	held  map[string]int
}

// Take takes a place if one is free. It must be given back by [Places.Leave].
func (p *Places) Take(client string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taken >= p.Most || p.held[client] >= p.MostEach {
		return false
	}
	if p.held == nil {
		p.held = map[string]int{}
	}
	p.taken++
	p.held[client]++
	return true
}

// Leave gives a place back.
func (p *Places) Leave(client string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken--
	if p.held[client]--; p.held[client] == 0 {
		delete(p.held, client)
	}
}
