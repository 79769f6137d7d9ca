package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

// ErrUnfinished is the error for a game that may still be going on.
var ErrUnfinished = errors.New("the game is unfinished, and a review would give away its secrets: review it when it is over")

const mostMistakes = 3

// Options say how a review is made. They change nothing in it.
type Options struct {
	Workers int // goroutines; 0 for one
	// Progress, if not nil, is called before the first turn is judged and after each, one call at a time.
	Progress func(done, total int)
}

// ReviewOf reviews a finished game. The same record always gets the same review.
func ReviewOf(ctx context.Context, r *record.Record, o Options) (*Review, error) {
	total := 0
	end, err := walk(ctx, r, func(*episode) error { total++; return nil })
	switch {
	case err != nil:
		return nil, err
	case r.TornLine != 0:
		return nil, fmt.Errorf("line %d: damaged: the line is cut off, so the game has no end to review", r.TornLine)
	case !r.Finished() && end.Next() == game.Nobody:
		return nil, errors.New("damaged: the game ends, but the record's last line, with the result, is missing")
	case !r.Finished():
		return nil, ErrUnfinished
	}
	var names []string
	for _, seat := range r.Seats {
		names = append(names, seat.Name)
	}
	verdicts, err := judgeAll(ctx, r, end.Referee(), names, total, o)
	if err != nil {
		return nil, err
	}
	return summarise(end, names, verdicts), nil
}

// judgeAll judges a record's episodes as they are cut out, so that a long game is never held whole.
func judgeAll(ctx context.Context, r *record.Record, end *game.View, names []string, total int, o Options) ([]*verdict, error) {
	var reporting sync.Mutex
	done := -1
	report := func() {
		reporting.Lock()
		defer reporting.Unlock()
		if done++; o.Progress != nil {
			o.Progress(done, total)
		}
	}
	report()
	judges := make(chan *judge, max(min(o.Workers, total), 1))
	for range cap(judges) {
		judges <- newJudge(end, names)
	}
	verdicts, errs, next := make([]*verdict, total), make([]error, total), 0
	var workers sync.WaitGroup
	_, err := walk(ctx, r, func(e *episode) error {
		j, i := <-judges, next
		next++
		workers.Go(func() {
			defer func() {
				// The caller, who may be a server, could not recover on this goroutine.
				if failure := recover(); failure != nil {
					errs[i] = fmt.Errorf("the coach failed on round %d, which is a bug: %v", e.round, failure)
				}
				judges <- j
			}()
			if verdicts[i], errs[i] = j.judge(ctx, e); errs[i] == nil {
				report()
			}
		})
		return nil
	})
	workers.Wait()
	return verdicts, cmp.Or(err, cmp.Or(errs...))
}

func summarise(end *game.Game, names []string, verdicts []*verdict) *Review {
	v := end.Referee()
	review := &Review{
		Version: Version, Mode: v.Rules().Get("mode"), Noise: noiseUnder(v.Rules()), Turns: []Turn{},
		Final: bySeat(NewOddsmaker(v, Weights()).Chances(end), v.Players()),
	}
	for t := range board.Territory(v.Map().Size()) {
		review.Territories = append(review.Territories, v.Map().Label(t))
	}
	for _, name := range names {
		review.Seats = append(review.Seats, Seat{Name: name, Costliest: []Highlight{}})
	}
	var atStake [game.MaxPlayers]float64
	for i, turn := range verdicts {
		atStake[turn.Seat] += max(turn.Chances[turn.Seat], turn.Loss)
		review.Turns = append(review.Turns, turn.Turn)
		for s := range review.Seats {
			review.Seats[s].Luck += float64(turn.luck[s])
			review.Seats[s].CardLuck += float64(turn.cardLuck[s])
		}
		seat := &review.Seats[turn.Seat]
		seat.Turns, seat.Loss = seat.Turns+1, seat.Loss+turn.Loss
		if turn.mistake != nil {
			turn.mistake.Turn = i
			seat.Costliest = append(seat.Costliest, *turn.mistake)
		}
	}
	for s := range review.Seats {
		seat := &review.Seats[s]
		seat.LossShare = rounded(seat.Loss / max(atStake[s], Noise))
		seat.Loss, seat.Luck, seat.CardLuck = rounded(seat.Loss/float64(max(seat.Turns, 1))), rounded(seat.Luck), rounded(seat.CardLuck)
		slices.SortStableFunc(seat.Costliest, func(a, b Highlight) int { return cmp.Compare(b.Loss, a.Loss) })
		seat.Costliest = slices.Clone(seat.Costliest[:min(len(seat.Costliest), mostMistakes)])
	}
	for i, turn := range verdicts {
		seat, feat := &review.Seats[turn.Seat], turn.feat
		blamed := slices.ContainsFunc(seat.Costliest, func(h Highlight) bool { return h.Turn == i })
		if feat != nil && !blamed && (seat.Best == nil || feat.Gain-feat.Loss > seat.Best.Gain-seat.Best.Loss) {
			feat.Turn, seat.Best = i, feat
		}
	}
	return review
}
