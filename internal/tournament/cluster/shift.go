package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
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
	worker Worker
	run    announcement
	slots  chan struct{} // shared by the worker's shifts; a job in play holds one
	games  atomic.Int64

	stop  context.CancelFunc
	heard time.Time // when the run was last announced

	mu     sync.Mutex
	self   presence
	agreed programs // as last announced
}

// answer takes an announcement of the run, and says how the worker stands to it.
func (s *shift) answer(a announcement) {
	s.update(func(*presence) { s.agreed = a.Programs })
}

func (s *shift) update(change func(*presence)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.self)
	s.self.Trouble = s.refusal()
	s.tell(workersSubject+s.run.Run, s.self)
}

// serve plays the run's jobs until ctx ends. While it cannot, it tells both sides
// why, and tries again ever more seldom: a bot may be slow to start only once, or be mended.
func (s *shift) serve(ctx context.Context) {
	const longestWait = 30 * beat
	told := ""
	for wait := beat; ; wait = min(2*wait, longestWait) {
		err := s.work(ctx)
		if ctx.Err() != nil {
			s.logf("Left tournament %s after %s.", s.run.Run, text.Count(int(s.games.Load()), "game", "games"))
			return
		}
		s.update(func(p *presence) { p.Slots, p.Refusal, p.Programs = 0, err.Error(), nil })
		if firstLine(err.Error()) != told {
			told = firstLine(err.Error())
			s.logf("Cannot play in tournament %s, and will try again: %v", s.run.Run, err)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// plans returns the run's plan as it was sent, and with this worker's commands.
func (s *shift) plans(ctx context.Context) (sent, listed tournament.Plan, err error) {
	if err := mismatch(s.self.versions, s.run.versions); err != nil {
		return sent, listed, err
	}
	if s.run.Sandboxed && s.worker.Sandbox == nil {
		return sent, listed, errors.New("the tournament has --sandbox, and the worker does not")
	}
	if sent, err = s.fetchPlan(ctx); err != nil {
		return sent, listed, err
	}
	bots, err := s.worker.listed()
	if err == nil {
		listed, err = withListed(sent, bots)
	}
	if bots := listed.BotsVersion(); err == nil && bots != 0 && s.run.Bots == 0 {
		err = otherBots(bots, 0)
	}
	return sent, listed, err
}

// compare fails if one of the worker's bots is not the run's. It reports whether the run has a version for each.
func (s *shift) compare(here programs) (settled bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.self.Compares {
		return true, nil
	}
	return here.within(s.agreed), here.differsFrom(s.agreed)
}

// agree shows the worker's bots to the run, until it has a version for each.
func (s *shift) agree(ctx context.Context, here programs) error {
	for shown := false; ; shown = true {
		if settled, err := s.compare(here); settled || err != nil {
			return err
		}
		if !shown {
			s.update(func(p *presence) { p.Programs = here })
		}
		if !pause(ctx) {
			return ctx.Err()
		}
	}
}

func (s *shift) work(ctx context.Context) error {
	sent, plan, err := s.plans(ctx)
	if err != nil {
		return err
	}
	schedule, err := tournament.NewSchedule(plan)
	if err != nil {
		return err
	}
	here := listedPrograms(sent, plan, func(int) bool { return true })
	// A bot that cannot be read fails better, with its advice, when it is started.
	if _, err := s.compare(here); err != nil && !slices.Contains(slices.Collect(maps.Values(here)), unreadable) {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	referees, err := tournament.StartReferees(ctx, schedule, cap(s.slots), roster.Options{Sandbox: s.worker.Sandbox})
	if err == nil {
		err = s.agree(ctx, here)
	}
	if err != nil {
		for _, referee := range referees {
			referee.Close()
		}
		return err
	}
	s.update(func(p *presence) { p.Slots, p.Refusal, p.Programs = len(referees), "", nil })
	s.logf("Joined tournament %s.", s.run.Run)
	var pulling sync.WaitGroup
	for _, referee := range referees {
		pulling.Go(func() {
			defer referee.Close()
			unchanged := s.watchBots(sent, plan)
			s.pull(ctx, func(job jetstream.Msg) {
				if err := s.play(ctx, referee, job, unchanged); err != nil {
					s.trouble("handing a job back", job.Nak()) // its lease then runs out instead
					fail(err)
				}
			})
		})
	}
	pulling.Wait()
	return context.Cause(ctx)
}

// watchBots returns a check that the bots of a batch are still the run's. Where
// they are started for each block it always looks, and else once a beat.
func (s *shift) watchBots(sent, listed tournament.Plan) func(tournament.Batch) error {
	looked := time.Now()
	return func(batch tournament.Batch) error {
		if !s.self.Compares || listed.Listed == nil && time.Since(looked) < beat {
			return nil
		}
		here := listedPrograms(sent, listed, func(entrant int) bool {
			return slices.ContainsFunc(batch.Blocks, func(b tournament.Block) bool { return slices.Contains(b.Games[0].Seats, entrant) })
		})
		looked = time.Now()
		_, err := s.compare(here)
		return err
	}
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
		} else if s.trouble("fetching the plan", err); !pause(ctx) {
			return plan, ctx.Err()
		}
	}
	err = json.Unmarshal(data, &plan)
	return plan, err
}
