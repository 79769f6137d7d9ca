package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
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
}

// Coordinate offers a plan to the workers of a server. It tells log of workers
// that come and go, and of outages. The Coordinator must be closed.
func Coordinate(ctx context.Context, server Server, plan tournament.Plan, log func(string)) (*Coordinator, error) {
	rulesVersion, err := plan.RulesVersion()
	if err != nil {
		return nil, err
	}
	run := versions{Messages: messagesVersion, Rules: rulesVersion, Bots: plan.BotsVersion()}
	if run.Bots != 0 {
		run.Messages = messagesVersionWithBots
	}
	l, err := server.connect(ctx, log)
	if err != nil {
		return nil, err
	}
	c := &Coordinator{link: l, plan: encode(withoutCommands(plan)), roll: newRollCall(run, l.logf), batches: make(chan tournament.Batch)}
	c.announcement = announcement{versions: run, Run: rand.Text()[:12], PlanSize: len(c.plan)}
	results, err := c.makeQueues()
	for subject, handler := range map[string]nats.MsgHandler{
		helloSubject:           func(*nats.Msg) { tell(c.conn, openSubject, c.announcement) },
		planSubject + c.Run:    c.sendPlan,
		workersSubject + c.Run: c.roll.hear,
	} {
		if err == nil {
			_, err = c.conn.Subscribe(subject, handler)
		}
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("NATS at %s: %w", server, err)
	}
	c.running.Go(c.announce)
	c.running.Go(func() { c.collect(results) })
	return c, nil
}

// makeQueues creates whatever is missing on the server, and returns the consumer
// of results. The queues of a coordinator that died expire by themselves.
func (c *Coordinator) makeQueues() (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(c.alive, requestTime)
	defer cancel()
	_, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobsSubject + "*", resultsSubject + "*"},
		Retention: jetstream.WorkQueuePolicy, MaxAge: 24 * time.Hour,
	})
	if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return nil, err
	}
	consumer := func(name, subject string) (jetstream.Consumer, error) {
		return c.js.CreateOrUpdateConsumer(ctx, streamName, jetstream.ConsumerConfig{
			Durable: name, FilterSubject: subject, AckWait: lease, InactiveThreshold: time.Hour,
			MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	if _, err := consumer(jobsConsumer(c.Run), jobsSubject+c.Run); err != nil {
		return nil, err
	}
	return consumer(resultsConsumer(c.Run), resultsSubject+c.Run)
}

// sendPlan answers a request for the part of the plan from an offset on.
func (c *Coordinator) sendPlan(request *nats.Msg) {
	if from, err := strconv.Atoi(string(request.Data)); err == nil && from >= 0 && from < len(c.plan) {
		request.Respond(c.plan[from:min(from+partSize, len(c.plan))]) // the worker asks again if this is lost
	}
}

func (c *Coordinator) announce() {
	for tick := time.Tick(beat); ; {
		tell(c.conn, openSubject, c.announcement)
		select {
		case <-tick:
			c.roll.review()
		case <-c.alive.Done():
			return
		}
	}
}

func (c *Coordinator) collect(results jetstream.Consumer) {
	for c.alive.Err() == nil {
		got, err := fetch(c.alive, results, 256, func(message jetstream.Msg) {
			var d delivery
			if json.Unmarshal(message.Data(), &d) == nil && d.versions == c.versions {
				c.deliver(d.Batch)
			}
			message.Ack() // if this is lost, the blocks come twice and count once
		})
		if err != nil {
			pause(c.alive)
		}
		if (got == 0 || c.unsent.Load()) && c.jobsAreMissing() {
			c.deliver(tournament.Batch{Lost: true})
		}
	}
}

// jobsAreMissing reports whether a job was never queued, or the server holds
// neither jobs nor results although the tournament goes on.
func (c *Coordinator) jobsAreMissing() bool {
	if !c.conn.IsConnected() {
		return false
	}
	idle := true
	for _, name := range []string{jobsConsumer(c.Run), resultsConsumer(c.Run)} {
		ctx, cancel := context.WithTimeout(c.alive, requestTime)
		consumer, err := c.js.Consumer(ctx, streamName, name)
		cancel()
		if err != nil {
			_, err = c.makeQueues()
			return err == nil
		}
		info := consumer.CachedInfo()
		idle = idle && info.NumPending == 0 && info.NumAckPending == 0
	}
	return c.unsent.Swap(false) || idle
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
		if _, refused := errors.AsType[*jetstream.APIError](err); refused {
			c.logf("The server refused a job, which will be offered again: %v", err)
		}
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
	tell(c.conn, openSubject, over)
	// Whatever this fails to clear expires.
	ctx, cancel := context.WithTimeout(context.Background(), beat)
	defer cancel()
	if stream, err := c.js.Stream(ctx, streamName); err == nil {
		stream.DeleteConsumer(ctx, jobsConsumer(c.Run))
		stream.DeleteConsumer(ctx, resultsConsumer(c.Run))
		stream.Purge(ctx, jetstream.WithPurgeSubject("sortie.*."+c.Run))
	}
	c.close()
}
