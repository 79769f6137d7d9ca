package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/tournament"
)

// Coordinator is a [tournament.Pool] whose jobs are played by workers. It keeps
// nothing that matters on the server: a new one resumes from the stored results.
type Coordinator struct {
	*link
	announcement
	plan    []byte
	roll    *rollCall
	batches chan tournament.Batch
	unsent  atomic.Bool // a job did not reach the server
	running sync.WaitGroup

	lastResult atomic.Int64 // when, in Unix nanoseconds
	// Once the run has begun, only collect uses these.
	lastInPlay time.Time
	spreadAt   time.Time // zero unless the stream is on too few nodes
}

// Coordinate offers a plan to the workers of a server, and one with a sandbox only to those that confine
// their bots. It tells log of workers that come and go, and of outages. The Coordinator must be closed.
func Coordinate(ctx context.Context, server Server, plan tournament.Plan, log func(string)) (*Coordinator, error) {
	rulesVersion, err := plan.RulesVersion()
	if err != nil {
		return nil, err
	}
	run, sandboxed := versions{Messages: messagesVersion, Rules: rulesVersion, Bots: plan.BotsVersion()}, plan.SandboxMemory != 0
	if sandboxed || plan.Record || plan.Listed != nil || plan.TimeBank != 0 {
		run.Messages = messagesVersionWithTerms
	} else if run.Bots != 0 {
		run.Messages = messagesVersionWithBots
	}
	l, err := server.connect(ctx, log)
	if err != nil {
		return nil, err
	}
	c := &Coordinator{link: l, plan: encode(withoutCommands(plan)), roll: newRollCall(run, plan, l.logf), batches: make(chan tournament.Batch), lastInPlay: time.Now()}
	c.announcement = announcement{versions: run, Run: rand.Text()[:12], PlanSize: len(c.plan), Sandboxed: sandboxed}
	var results jetstream.Consumer
	err = l.persist("making the queues", func() (err error) {
		results, err = c.makeQueues()
		return err
	})
	for subject, handler := range map[string]nats.MsgHandler{
		helloSubject:        func(*nats.Msg) { c.announce() },
		planSubject + c.Run: c.sendPlan,
		workersSubject + c.Run: func(message *nats.Msg) {
			if news := c.roll.hear(message.Data); news {
				c.announce()
			}
		},
	} {
		if err == nil {
			_, err = c.conn.Subscribe(subject, handler)
		}
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("NATS at %s: %w", server, explain(err))
	}
	c.running.Go(c.keepTime)
	c.running.Go(func() { c.collect(results) })
	return c, nil
}

// sendPlan answers a request for the part of the plan from an offset on.
func (c *Coordinator) sendPlan(request *nats.Msg) {
	if from, err := strconv.Atoi(string(request.Data)); err == nil && from >= 0 && from < len(c.plan) {
		c.trouble("sending the plan", request.Respond(c.plan[from:min(from+c.partSize(), len(c.plan))])) // the worker asks again
	}
}

func (c *Coordinator) announce() {
	a := c.announcement
	a.Programs = c.roll.programs()
	c.tell(openSubject, a)
}

// keepTime announces the run at every beat, and ends one that the server will not let go on.
func (c *Coordinator) keepTime() {
	for tick, unrefused := time.Tick(beat), time.Now(); ; {
		c.announce()
		select {
		case <-tick:
			c.roll.review()
		case <-c.alive.Done():
			return
		}
		refusal := cmp.Or(c.refusal(), c.roll.refusal())
		if refusal == "" || c.lastResult.Load() > unrefused.UnixNano() {
			unrefused = time.Now()
		} else if time.Since(unrefused) > longestRefusal {
			c.end(fmt.Errorf("for %v NATS has kept the tournament from going on, in %s", longestRefusal, refusal))
		}
	}
}

func (c *Coordinator) collect(results jetstream.Consumer) {
	for pieces := (assembly{}); c.alive.Err() == nil; {
		got, err := fetch(c.alive, results, 256, func(message jetstream.Msg) {
			c.lastInPlay = time.Now()
			c.lastResult.Store(c.lastInPlay.UnixNano())
			switch d, err := pieces.unpack(message.Data()); {
			case err != nil || d != nil && d.versions != c.versions:
				c.logf("A message of results cannot be read, so its games will be played again.")
			case d != nil:
				c.deliver(d.Batch)
			}
			c.trouble("acknowledging results", message.Ack()) // they then come twice, and count once
		})
		if c.trouble("fetching results", err); err != nil {
			pause(c.alive)
			if fresh, err := c.consumer(c.alive, resultsConsumer(c.Run)); err == nil { // else the next step tells
				results = fresh // its limits may have changed
			}
		}
		c.spreadIfDue()
		if (got == 0 || c.unsent.Load()) && c.jobsAreMissing() {
			c.deliver(tournament.Batch{Lost: true})
		}
	}
}

func (c *Coordinator) deliver(batch tournament.Batch) {
	select {
	case c.batches <- batch:
	case <-c.alive.Done():
	}
}

// Slots implements [tournament.Pool].
func (c *Coordinator) Slots() int { return max(1, c.roll.slots()) }

// Submit implements [tournament.Pool].
func (c *Coordinator) Submit(ctx context.Context, job tournament.Job) {
	if c.unsent.Load() || !c.conn.IsConnected() {
		c.unsent.Store(true)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	if _, err := c.js.Publish(ctx, jobsSubject+c.Run, encode(job)); err != nil {
		c.unsent.Store(true)
		c.trouble("offering a job", err)
	}
}

// Next implements [tournament.Pool].
func (c *Coordinator) Next(ctx context.Context) (tournament.Batch, error) {
	select {
	case batch := <-c.batches:
		return batch, nil
	case <-c.roll.grown:
		return tournament.Batch{}, nil
	case <-c.alive.Done():
		if ctx.Err() == nil {
			return tournament.Batch{}, context.Cause(c.alive)
		}
	case <-ctx.Done():
	}
	return tournament.Batch{}, ctx.Err()
}

// Close dismisses the workers and clears the run from the server.
func (c *Coordinator) Close() {
	c.end(nil)
	c.running.Wait()
	over := c.announcement
	over.Over = true
	c.tell(openSubject, over)
	c.clearQueues()
	c.close()
}
