package tournament

import (
	"context"
	"slices"
	"time"
)

// Job asks for the blocks from From up to, but not including, To.
type Job struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Batch is some of the blocks that jobs asked for.
type Batch struct {
	Blocks []Block `json:"blocks"`
	// Pace is how long one of them took to play.
	Pace time.Duration `json:"pace"`
	// Lost says that jobs may have gone missing, and should be submitted again.
	Lost bool `json:"-"`
}

// Pool plays jobs: on this machine's cores, or on other machines. It may
// return a block more than once, and in any order.
type Pool interface {
	// Slots returns how many jobs it can play at once just now.
	Slots() int
	// Submit queues a job. Run keeps at most jobsPerSlot times Slots unfinished.
	Submit(ctx context.Context, job Job)
	// Next waits for a batch, which may be empty.
	Next(ctx context.Context) (Batch, error)
	// Close abandons the jobs in play. It is for the pool's maker to call.
	Close()
}

const (
	// jobsPerSlot keeps a job waiting behind each one in play.
	jobsPerSlot = 2
	// jobTime is how long a job should take: long beside its messages, short beside a person's patience.
	jobTime      = 250 * time.Millisecond
	maxJobBlocks = 2000
)

// Run plays what the results lack, until they are finished. It hands keep
// every new block, once, and stops if keep fails.
func (r *Results) Run(ctx context.Context, pool Pool, keep func([]Block) error) error {
	var pending []Job
	next, size := 0, 1
	for !r.Finished() {
		for most := jobsPerSlot * pool.Slots(); len(pending) < most; {
			// Jobs shrink towards the end, so that all slots finish together.
			job := r.nextJob(next, min(size, 1+(r.end-next)/most))
			if job.From == job.To {
				break
			}
			pool.Submit(ctx, job)
			pending, next = append(pending, job), job.To
		}
		batch, err := pool.Next(ctx)
		if err != nil {
			return err
		}
		if err := r.take(batch.Blocks, keep); err != nil {
			return err
		}
		pending = slices.DeleteFunc(pending, r.hasAll)
		if batch.Lost {
			for _, job := range pending {
				pool.Submit(ctx, job)
			}
		}
		if len(batch.Blocks) > 0 {
			size = max(1, int(min(jobTime/max(batch.Pace, 1), time.Duration(2*size), maxJobBlocks)))
		}
	}
	return nil
}

// nextJob returns the first run of up to size missing blocks, from a number on.
func (r *Results) nextJob(from, size int) Job {
	for r.has(from) {
		from++
	}
	to := from
	for to < min(from+size, r.end) && !r.has(to) {
		to++
	}
	return Job{from, to}
}

func (r *Results) hasAll(job Job) bool {
	for n := job.To - 1; n >= job.From; n-- {
		if !r.has(n) {
			return false
		}
	}
	return true
}

func (r *Results) take(blocks []Block, keep func([]Block) error) error {
	var fresh []Block
	for _, b := range blocks {
		isNew, err := r.add(b)
		if err != nil {
			return err
		}
		if isNew {
			fresh = append(fresh, b)
		}
	}
	if fresh == nil {
		return nil
	}
	return keep(fresh)
}
