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
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// Referee plays one job at a time, with a strategy of its own for each seat that an entrant plays.
type Referee struct {
	schedule   *Schedule
	strategies []bot.Strategy // every entrant's first, then every entrant's second, and so on
}

// newReferee starts every entrant, so that a wrong command fails before any
// game. Bot processes end with ctx or Close; trace, if not nil, gets their talk.
func newReferee(ctx context.Context, s *Schedule, trace io.Writer) (*Referee, error) {
	r := &Referee{schedule: s}
	for _, e := range slices.Repeat(s.Entrants, s.mostSeatsEach()) {
		var strategy bot.Strategy
		spec, err := roster.Parse(e.Player)
		if err == nil {
			strategy, err = spec.New(ctx, roster.Options{StartLimit: s.StartLimit, MoveLimit: s.MoveLimit, Trace: trace})
		}
		if err != nil {
			r.Close()
			return nil, err
		}
		r.strategies = append(r.strategies, strategy)
	}
	return r, nil
}

// Close ends the bot processes.
func (r *Referee) Close() {
	for _, strategy := range r.strategies {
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
	blocks, key := make([]Block, job.To-job.From), game.KeyOf(s.Seed)
	// Going fixture by fixture lets one runner's memory serve many blocks.
	for first := job.From; first < min(job.To, job.From+s.fixtures()); first++ {
		f := s.fixture(first)
		series := arena.Schedule{Map: s.boards[f.board], Rules: s.rules[f.rules], Seed: key.Derive("fixture", f.number)}
		var strategies []bot.Strategy
		seated := slices.Repeat(f.lineup, f.seats/len(f.lineup))
		for seat, player := range seated {
			strategies = append(strategies, r.strategies[player+seat/len(f.lineup)*len(s.Entrants)])
		}
		runner, size := arena.NewRunner(strategies...), f.seats
		for n := first; n < job.To; n += s.fixtures() {
			block := Block{n, make([]Game, size)}
			for i := range size {
				outcome, err := runner.Play(ctx, &series, n/s.fixtures()*size+i)
				if err != nil {
					return Batch{}, err
				}
				block.Games[i] = gameOf(outcome, seated)
			}
			blocks[n-job.From] = block
		}
	}
	// A bot process that ended with ctx may look as if it had faulted.
	return Batch{Blocks: blocks, Pace: time.Since(start) / time.Duration(len(blocks))}, ctx.Err()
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
	const mostReason, mostDetail = 60, 2000
	reason := account[:strings.IndexAny(account+":", ":\n")]
	return Fault{player, text.Shorten(reason, mostReason), text.Shorten(account, mostDetail)}
}
