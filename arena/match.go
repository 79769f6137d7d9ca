package arena

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"

	"github.com/sortie/sortie/bot"
)

// Entrant is one side of a match.
type Entrant struct {
	Name string
	// New is called once by each worker. A strategy that is an [io.Closer] is
	// closed when the worker is done.
	New func() (bot.Strategy, error)
}

// Match is a number of games among the same entrants, one seat each.
type Match struct {
	Schedule
	Entrants []Entrant
	First    int // the number of the first game, usually 0
	Games    int
	Workers  int // 0 for one on each core
	// Finished, if not nil, is told of each game in order, one call at a time.
	Finished func(Outcome)
}

// Run plays the match. The report is the same for any number of workers. If ctx
// ends or a game cannot be played, it returns the error with a report on the
// unbroken run of games that were finished.
func (m *Match) Run(ctx context.Context) (*Report, error) {
	tally := newTally(m.Entrants, m.Rules.Teams)
	runners, release, err := m.runners()
	if err != nil {
		return tally.report(), release(err)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	queue := newQueue(m.First, m.First+m.Games, func(o *Outcome) {
		tally.add(o)
		if m.Finished != nil {
			m.Finished(*o)
		}
	})
	var workers sync.WaitGroup
	for _, runner := range runners {
		workers.Go(func() {
			for number, ok := queue.take(nil); ok; {
				outcome, err := runner.Play(ctx, &m.Schedule, number)
				if err != nil {
					cancel(err)
					queue.close()
					return
				}
				number, ok = queue.take(&outcome)
			}
		})
	}
	workers.Wait()
	if tally.Games == m.Games {
		return tally.report(), release(nil)
	}
	return tally.report(), release(context.Cause(ctx))
}

// runners makes every worker's strategies before any game is played. release
// closes them, and returns the error it is given or else their first.
func (m *Match) runners() (runners []*Runner, release func(error) error, err error) {
	var made []bot.Strategy
	release = func(err error) error { return closeAll(err, made...) }
	if _, err := m.Rules.Complete(len(m.Entrants)); err != nil {
		return nil, release, err
	}
	if m.Games < 0 || m.First < 0 || m.Workers < 0 || m.Games > math.MaxInt-m.First {
		return nil, release, fmt.Errorf("a match cannot have %d games from number %d on %d workers", m.Games, m.First, m.Workers)
	}
	for range min(cmp.Or(m.Workers, runtime.GOMAXPROCS(0)), m.Games) {
		for i, entrant := range m.Entrants {
			if entrant.New == nil {
				return nil, release, fmt.Errorf("entrant %d has no New function", i)
			}
			strategy, err := entrant.New()
			if err != nil {
				return nil, release, err
			}
			made = append(made, strategy)
		}
		runners = append(runners, NewRunner(made[len(made)-len(m.Entrants):]...))
	}
	return runners, release, nil
}

// closeAll closes those that can be, and returns err or else the first failure.
func closeAll[T any](err error, things ...T) error {
	for _, thing := range things {
		if closer, ok := any(thing).(io.Closer); ok {
			err = cmp.Or(err, closer.Close())
		}
	}
	return err
}
