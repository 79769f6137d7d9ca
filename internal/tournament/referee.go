package tournament

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// Referee plays one job at a time, with a strategy of its own for each seat that an entrant plays.
type Referee struct {
	schedule   *Schedule
	start      func(Entrant) (bot.Strategy, error)
	strategies []bot.Strategy // every entrant's first, then every entrant's second, and so on
}

// newReferee starts every entrant, so that a wrong command fails before any game, unless the
// plan lists its tables. Bot processes end with ctx or Close. Of local only the trace and the
// sandbox count: the limits of time are the plan's.
func newReferee(ctx context.Context, s *Schedule, local roster.Options) (*Referee, error) {
	local.StartLimit, local.MoveLimit, local.TimeBank = s.StartLimit, s.MoveLimit, s.TimeBank
	r := &Referee{schedule: s, start: func(e Entrant) (bot.Strategy, error) {
		spec, err := roster.Parse(e.Player)
		if err != nil {
			return nil, err
		}
		return spec.New(ctx, local)
	}}
	if s.Listed != nil {
		return r, nil
	}
	for _, e := range slices.Repeat(s.Entrants, s.mostSeatsEach()) {
		strategy, err := r.start(e)
		if err != nil {
			r.Close()
			return nil, err
		}
		r.strategies = append(r.strategies, strategy)
	}
	return r, nil
}

// Close ends the bot processes.
func (r *Referee) Close() { closeAll(r.strategies) }

func closeAll(strategies []bot.Strategy) {
	for _, strategy := range strategies {
		if process, ok := strategy.(io.Closer); ok {
			process.Close() // its games are over, so how it ends changes nothing
		}
	}
}

// Play plays a job's blocks.
func (r *Referee) Play(ctx context.Context, job Job) (Batch, error) {
	s, start := r.schedule, time.Now()
	if job.From < 0 || job.To <= job.From || job.To-job.From > maxJobBlocks || job.To > s.blocks() {
		return Batch{}, fmt.Errorf("blocks %d to %d are no job of this tournament", job.From, job.To)
	}
	blocks := make([]Block, job.To-job.From)
	// Going fixture by fixture lets one runner's memory serve many blocks.
	for first := job.From; first < min(job.To, job.From+s.fixtures()); first++ {
		if err := r.playFixture(ctx, job, first, blocks); err != nil {
			return Batch{}, err
		}
	}
	// A bot process that ended with ctx may look as if it had faulted.
	return Batch{Blocks: blocks, Pace: time.Since(start) / time.Duration(len(blocks))}, ctx.Err()
}

// playFixture fills in those of a job's blocks that have the fixture of block first.
func (r *Referee) playFixture(ctx context.Context, job Job, first int, blocks []Block) (err error) {
	table := r.seat(r.schedule.fixture(first))
	defer table.rise()
	for n := first; n < job.To; n += r.schedule.fixtures() {
		games := make([]Game, len(table.seated))
		for i := range games {
			if games[i], err = table.play(ctx, n, i); err != nil {
				return err
			}
		}
		blocks[n-job.From] = Block{Number: n, Games: games}
	}
	return nil
}

func gameOf(o arena.Outcome, lineup []int) Game {
	n := len(lineup)
	numbers := make([]int, 2*n)
	g := Game{Seats: numbers[:n:n], Places: numbers[n:], Ending: o.Ending.String(), Turns: o.Turns, Digest: hex.EncodeToString(o.Hash[:8])}
	for seat := range lineup {
		g.Seats[seat], g.Places[seat] = lineup[o.Seating[seat]], o.Places[seat]
	}
	for _, fault := range o.Faults {
		if player := g.Seats[fault.Seat]; !slices.ContainsFunc(g.Faults, func(f Fault) bool { return f.Player == player }) {
			g.Faults = append(g.Faults, faultOf(player, fault.Err.Error()))
		}
	}
	return g
}

// faultOf files an account, such as "illegal action: ...", under its first words.
func faultOf(player int, account string) Fault {
	const mostDetail = 2000
	return Fault{player, KindOfFault(account), text.Shorten(account, mostDetail)}
}

// KindOfFault returns the first words of a fault's account, which are Sortie's and not the bot's.
func KindOfFault(account string) string {
	const most = 60
	return text.Shorten(account[:strings.IndexAny(account+":", ":\n")], most)
}
