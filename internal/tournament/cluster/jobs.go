package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/tournament"
)

// pull hands over the run's jobs one at a time, through any outage, until ctx ends.
func (s *shift) pull(ctx context.Context, handle func(jetstream.Msg)) {
	var jobs jetstream.Consumer
	for ctx.Err() == nil {
		var err error
		if jobs == nil {
			jobs, err = s.consumer(ctx, jobsConsumer(s.run.Run))
		}
		if err == nil {
			_, err = fetch(ctx, jobs, 1, handle)
		}
		if err != nil {
			if jobs = nil; pause(ctx) { // the queue goes when the run ends, a moment before we hear of that
				s.trouble("fetching a job", err)
			}
		}
	}
}

// play acknowledges a job only once the server has its results.
func (s *shift) play(ctx context.Context, referee *tournament.Referee, message jetstream.Msg, unchanged func(tournament.Batch) error) error {
	var job tournament.Job
	if err := json.Unmarshal(message.Data(), &job); err != nil {
		return fmt.Errorf("a job is unreadable: %w", err)
	}
	defer s.keepLease(message)()
	select {
	case s.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	batch, err := referee.Play(ctx, job)
	<-s.slots
	for i := range batch.Blocks {
		batch.Blocks[i].Worker = s.self.Worker
	}
	if err == nil {
		err = unchanged(batch)
	}
	if err == nil {
		err = s.send(ctx, batch)
	}
	if err != nil {
		return err
	}
	for _, block := range batch.Blocks {
		s.games.Add(int64(len(block.Games)))
	}
	s.trouble("acknowledging a job", message.Ack()) // it is then played twice, and counts once
	return nil
}

// keepLease sends signs of life for a job until stop is called.
func (s *shift) keepLease(job jetstream.Msg) (stop func()) {
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(beat); ; {
			select {
			case <-tick:
				s.trouble("keeping a job", job.InProgress())
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}
