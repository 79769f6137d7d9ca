package tournament

import (
	"cmp"
	"context"
	"sync"

	"github.com/sortie/sortie/internal/table/roster"
)

// StartReferees starts several referees at once. If one fails, none is left running.
func StartReferees(ctx context.Context, s *Schedule, count int, local roster.Options) ([]*Referee, error) {
	referees, errs := make([]*Referee, count), make([]error, count)
	var starting sync.WaitGroup
	for i := range referees {
		starting.Go(func() { referees[i], errs[i] = newReferee(ctx, s, local) })
	}
	starting.Wait()
	err := cmp.Or(errs...)
	if err == nil {
		return referees, nil
	}
	for _, r := range referees {
		if r != nil {
			r.Close()
		}
	}
	return nil, err
}

// LocalPool plays jobs on this machine.
type LocalPool struct {
	slots   int
	jobs    chan Job
	batches chan Batch
	failed  context.Context
	stop    context.CancelCauseFunc
	playing sync.WaitGroup
}

// NewLocalPool starts a pool that plays up to so many games at a time. It must be closed.
func NewLocalPool(ctx context.Context, s *Schedule, workers int, local roster.Options) (*LocalPool, error) {
	referees, err := StartReferees(ctx, s, min(workers, s.blocks()), local)
	if err != nil {
		return nil, err
	}
	most := jobsPerSlot * len(referees)
	p := &LocalPool{slots: len(referees), jobs: make(chan Job, most), batches: make(chan Batch, most)}
	p.failed, p.stop = context.WithCancelCause(ctx)
	for _, referee := range referees {
		p.playing.Go(func() {
			defer referee.Close()
			for job := range p.jobs {
				batch, err := referee.Play(p.failed, job)
				if err != nil {
					p.stop(err)
					return
				}
				p.batches <- batch
			}
		})
	}
	return p, nil
}

// Slots implements [Pool].
func (p *LocalPool) Slots() int { return p.slots }

// Submit implements [Pool].
func (p *LocalPool) Submit(_ context.Context, job Job) { p.jobs <- job }

// Next implements [Pool].
func (p *LocalPool) Next(ctx context.Context) (Batch, error) {
	select {
	case batch := <-p.batches:
		return batch, nil
	case <-p.failed.Done():
		return Batch{}, cmp.Or(ctx.Err(), context.Cause(p.failed))
	case <-ctx.Done():
		return Batch{}, ctx.Err()
	}
}

// Close abandons the jobs in play and ends the bot processes.
func (p *LocalPool) Close() {
	p.stop(nil)
	close(p.jobs)
	p.playing.Wait()
}
