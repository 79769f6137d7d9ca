package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// shift is one worker's service to one run.
type shift struct {
	*link
	run   announcement
	slots chan struct{} // shared by the worker's shifts; a job in play holds one
	games atomic.Int64

	stop  context.CancelFunc
	heard time.Time // when the run was last announced

	mu   sync.Mutex
	self presence
}

func (s *shift) report() {
	s.mu.Lock()
	defer s.mu.Unlock()
	tell(s.conn, workersSubject+s.run.Run, s.self)
}

func (s *shift) offer(slots int, refusal string) {
	s.mu.Lock()
	s.self.Slots, s.self.Refusal = slots, refusal
	s.mu.Unlock()
	s.report()
}

// serve plays the run's jobs until ctx ends, or tells both sides why it cannot.
func (s *shift) serve(ctx context.Context, bots []tournament.Entrant) {
	if err := s.work(ctx, bots); ctx.Err() == nil {
		s.offer(0, err.Error())
		s.logf("Cannot play in tournament %s: %v", s.run.Run, err)
	} else {
		s.logf("Left tournament %s after %s.", s.run.Run, text.Count(int(s.games.Load()), "game", "games"))
	}
}

func (s *shift) work(ctx context.Context, bots []tournament.Entrant) error {
	if err := mismatch(s.self.versions, s.run.versions); err != nil {
		return err
	}
	plan, err := s.fetchPlan(ctx)
	if err == nil {
		plan, err = withListed(plan, bots)
	}
	if err != nil {
		return err
	}
	if bots := plan.BotsVersion(); bots != 0 && s.run.Bots == 0 {
		return otherBots(bots, 0)
	}
	schedule, err := tournament.NewSchedule(plan)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	referees, err := tournament.StartReferees(ctx, schedule, cap(s.slots), roster.Options{})
	if err != nil {
		return err
	}
	s.offer(len(referees), "")
	s.logf("Joined tournament %s.", s.run.Run)
	var pulling sync.WaitGroup
	for _, referee := range referees {
		pulling.Go(func() {
			defer referee.Close()
			s.pull(ctx, func(job jetstream.Msg) {
				if err := s.play(ctx, referee, job); err != nil {
					job.Nak() // if this is lost, the lease runs out instead
					fail(err)
				}
			})
		})
	}
	pulling.Wait()
	return context.Cause(ctx)
}

func (s *shift) fetchPlan(ctx context.Context) (plan tournament.Plan, err error) {
	if s.run.PlanSize > maxPlanSize {
		return plan, fmt.Errorf("the plan is larger than %s", text.Size(maxPlanSize))
	}
	var data []byte
	for len(data) < s.run.PlanSize {
		attempt, cancel := context.WithTimeout(ctx, requestTime)
		part, err := s.conn.RequestWithContext(attempt, planSubject+s.run.Run, []byte(strconv.Itoa(len(data))))
		cancel()
		if err == nil && len(part.Data) > 0 {
			data = append(data, part.Data...)
		} else if !pause(ctx) {
			return plan, ctx.Err()
		}
	}
	err = json.Unmarshal(data, &plan)
	return plan, err
}

// pull hands over the run's jobs one at a time, through any outage, until ctx ends.
func (s *shift) pull(ctx context.Context, handle func(jetstream.Msg)) {
	var jobs jetstream.Consumer
	for ctx.Err() == nil {
		var err error
		if jobs == nil {
			jobs, err = s.js.Consumer(ctx, streamName, jobsConsumer(s.run.Run))
		}
		if err == nil {
			_, err = fetch(ctx, jobs, 1, handle)
		}
		if err != nil {
			jobs = nil
			pause(ctx)
		}
	}
}

// play acknowledges a job only once the server has its results.
func (s *shift) play(ctx context.Context, referee *tournament.Referee, message jetstream.Msg) error {
	var job tournament.Job
	if err := json.Unmarshal(message.Data(), &job); err != nil {
		return fmt.Errorf("a job is unreadable: %w", err)
	}
	defer keepLease(message)()
	select {
	case s.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	batch, err := referee.Play(ctx, job)
	<-s.slots
	if err == nil {
		err = s.send(ctx, batch)
	}
	if err != nil {
		return err
	}
	for _, block := range batch.Blocks {
		s.games.Add(int64(len(block.Games)))
	}
	message.Ack() // if this is lost, the job is played twice and counts once
	return nil
}

// keepLease sends signs of life for a job until stop is called.
func keepLease(job jetstream.Msg) (stop func()) {
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(beat); ; {
			select {
			case <-tick:
				job.InProgress()
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}

// send publishes a batch, in halves if it is large, and waits out any outage.
func (s *shift) send(ctx context.Context, batch tournament.Batch) error {
	data := encode(delivery{s.self.versions, batch})
	if half := len(batch.Blocks) / 2; len(data) > partSize && half > 0 {
		first, second := batch, batch
		first.Blocks, second.Blocks = batch.Blocks[:half], batch.Blocks[half:]
		if err := s.send(ctx, first); err != nil {
			return err
		}
		return s.send(ctx, second)
	}
	if int64(len(data)) > s.conn.MaxPayload() {
		return errors.New("results do not fit the server's max_payload; leave that at 1 MB or more")
	}
	for {
		if s.conn.IsConnected() {
			if _, err := s.js.Publish(ctx, resultsSubject+s.run.Run, data); err == nil {
				return nil
			}
		}
		if !pause(ctx) {
			return ctx.Err()
		}
	}
}
