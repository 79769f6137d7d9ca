package episode

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/record"
)

// Learner is the strategy of a seat that is played from outside.
const Learner = "learner"

// Seats returns who sits in each seat.
func (e *Episode) Seats() (seats []record.Seat) {
	for s := range game.Seat(e.setting.Players) {
		seat := record.Seat{Name: fmt.Sprintf("Seat %d", s+1), Strategy: Learner}
		if o := e.opponentIn(s); o != nil {
			seat.Strategy = o.Name
		} else if len(e.opponents) > 0 {
			seat.Name = "Learner"
		}
		seats = append(seats, seat)
	}
	return seats
}

// Record writes the game so far as a record. If the learner is out, built-in
// opponents first play a copy of the game to its end, so that the record has a result.
func (e *Episode) Record(ctx context.Context, out io.Writer) error {
	played := e
	builtin := !slices.ContainsFunc(e.opponents, func(o opponent) bool { return o.Kind != roster.Builtin })
	if e.Over() && e.game.Next() != game.Nobody && builtin {
		var err error
		if played, err = e.playedOut(ctx); err != nil {
			return err
		}
	}
	g, err := game.New(played.history.Config)
	if err != nil {
		return err
	}
	w, err := record.NewWriter(out, g, e.Seats())
	if err != nil {
		return err
	}
	for _, move := range played.history.Moves {
		if reason := e.forfeits[move.Seat]; reason != "" && move.Action == game.Resign() {
			if err := w.Faulted(move.Seat, reason); err != nil {
				return err
			}
		}
		if err := g.Apply(move.Seat, move.Action); err != nil {
			return err
		}
		if err := w.Applied(g, move.Seat, move.Action); err != nil {
			return err
		}
	}
	return nil
}

func (e *Episode) playedOut(ctx context.Context) (*Episode, error) {
	rest, err := New(ctx, e.setting)
	if err != nil {
		return nil, err
	}
	defer rest.Close()
	if err := rest.Restore(e.State()); err != nil {
		return nil, err
	}
	for s := rest.game.Next(); s != game.Nobody && ctx.Err() == nil; s = rest.game.Next() {
		rest.playSeat(rest.opponentIn(s), s)
	}
	return rest, ctx.Err()
}
