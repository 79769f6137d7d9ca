package reviews

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/server/study"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// After each turn a review waits for a lull in the games' moves, but no more than restFactor times as long as it has worked.
const (
	lull       = 250 * time.Millisecond
	restFactor = 9
)

var (
	errAbandoned = errors.New("nobody is waiting for the review")
	errTooSlow   = apierror.TooLarge.Because("the review takes more than the %.0f minutes that the server gives to one; download the record, and run sortie review", maxWork.Minutes())
)

func (q *Queue) work(ctx context.Context) {
	defer close(q.ended)
	for ctx.Err() == nil {
		j := q.first()
		if j == nil {
			select {
			case <-q.ready:
			case <-ctx.Done():
			}
			continue
		}
		review, err := q.review(ctx, j)
		if err == nil {
			if err := q.Store.PutReview(store.Review{ID: j.id, Game: j.Game, Version: coach.Version, Document: review}, q.UploadBytes); err != nil {
				q.Log.Error("a review could not be stored", "error", err)
			}
		}
		if err != errAbandoned && ctx.Err() == nil {
			q.recent.Add(j.id, outcome{review, err})
		}
		q.mu.Lock()
		q.jobs = slices.Delete(q.jobs, 0, 1)
		q.mu.Unlock()
	}
}

func (q *Queue) first() *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		return nil
	}
	return q.jobs[0]
}

func (q *Queue) review(ctx context.Context, j *job) (document []byte, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the review failed: panic: %v", p)
		}
	}()
	r, err := read(j.Record)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	overdue := time.AfterFunc((restFactor+1)*maxWork, func() { cancel(errTooSlow) }) // even within a turn
	defer overdue.Stop()
	var worked time.Duration
	began := time.Now()
	review, err := coach.ReviewOf(ctx, r, coach.Options{Progress: func(done, total int) {
		spell := time.Since(began)
		worked += spell
		if err := q.note(j, done, total, worked); err != nil {
			cancel(err)
		}
		q.giveWay(ctx, spell)
		began = time.Now()
	}})
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, apierror.BadRequest.Wrap(err)
	}
	return json.Marshal(review)
}

// read returns the record of a finished game that is small enough for a server.
func read(data []byte) (*record.Record, error) {
	r, err := record.Read(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, apierror.BadRequest.Wrap(err)
	case !r.Finished():
		return nil, apierror.Conflict.Wrap(coach.ErrUnfinished)
	}
	fits := errors.New("only the opening position is looked at")
	_, err = r.Replay(func(g *game.Game, _ record.Entry) error {
		return cmp.Or(boards.Check(g.Referee().Map()), study.CheckSize(g.Position()), fits)
	})
	if !errors.Is(err, fits) {
		return nil, apierror.BadRequest.Wrap(err)
	}
	return r, nil
}

// note records a job's progress, and says why it must stop, if it must.
func (q *Queue) note(j *job, done, total int, worked time.Duration) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	j.done, j.total = done, total
	switch {
	case total > maxTurns:
		return apierror.TooLarge.Because("the game has %s turns, and the server reviews at most %s; download its record, and run sortie review", text.Number(total), text.Number(maxTurns))
	case worked > maxWork:
		return errTooSlow
	case len(q.jobs) > 1 && time.Since(j.asked) > patience:
		return errAbandoned
	}
	return nil
}

// giveWay leaves the processor to the games, after a spell of work.
func (q *Queue) giveWay(ctx context.Context, spell time.Duration) {
	runtime.Gosched()
	for end := time.Now().Add(restFactor * spell); ctx.Err() == nil; {
		wait := min(time.Until(q.Store.LastChange().Add(lull)), time.Until(end))
		if wait <= 0 {
			return
		}
		time.Sleep(wait)
	}
}
