package hosted

import (
	"io"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/record"
)

// watcher follows a game's actions and handovers, as its referee.
type watcher interface {
	Applied(g *game.Game, s game.Seat, a game.Action) error
	Replaced(s game.Seat, strategy string) error
}

// WriteRecord writes the record of a finished game, whose history is log.
func (g *Game) WriteRecord(out io.Writer, log []Entry) error {
	return g.playAgain(log, func(engine *game.Game, seats []record.Seat) (watcher, error) {
		if ending := g.referee().Result().Ending; ending == game.Agreed || ending == game.Cancelled {
			return record.NewStoppableWriter(out, engine, seats)
		}
		return record.NewWriter(out, engine, seats)
	})
}

// Replay returns the replay of a finished game, whose history is log. It leaves the geometry to the caller.
// See [timeline.NewReplayBuilder] for sight.
func (g *Game) Replay(log []Entry, sight game.Seat) (*timeline.Replay, error) {
	var builder *timeline.ReplayBuilder
	err := g.playAgain(log, func(engine *game.Game, seats []record.Seat) (_ watcher, err error) {
		builder, err = timeline.NewReplayBuilder(engine, seats, sight)
		return builder, err
	})
	if err != nil {
		return nil, err
	}
	replay := builder.Finish()
	replay.Commitment, replay.Key = g.Setup.Key.Commitment(), &g.Setup.Key
	replay.Colours = g.Colours()
	replay.Verified = true // every roll and card of it has just been derived from the key
	return replay, nil
}

// playAgain plays a finished game's history once, from its key, for the watcher that begin makes at the start.
func (g *Game) playAgain(log []Entry, begin func(*game.Game, []record.Seat) (watcher, error)) error {
	if !g.Over() {
		return apierror.Conflict.Because("the game is not over, and until then its record holds secrets")
	}
	if g.engine == nil {
		return apierror.Conflict.Because("the game was cancelled before it began, so it has no record")
	}
	again, err := g.Rewound()
	var w watcher
	for i := 0; i < len(log) && err == nil; i++ {
		e := &log[i]
		if e.Kind == Played {
			err = playWatched(again.engine, e, w)
			continue
		}
		err = again.Apply(e, nil)
		switch {
		case err != nil:
		case e.Kind == Started:
			w, err = begin(again.engine, again.recordSeats())
		case e.Kind == HandedOver || e.Kind == Assigned || e.Kind == Claimed && e.Player != "":
			err = w.Replaced(e.Seat, e.Player)
		}
	}
	return err
}

// playWatched shows the watcher every action of an entry, those that make no step too.
func playWatched(engine *game.Game, e *Entry, w watcher) error {
	for _, a := range e.Actions {
		if err := engine.Apply(e.Seat, a); err != nil {
			return err
		}
		if err := w.Applied(engine, e.Seat, a); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) recordSeats() []record.Seat {
	seats := make([]record.Seat, len(g.seats))
	for i, s := range g.seats {
		seats[i] = record.Seat{Name: s.Name, Strategy: s.Player}
	}
	return seats
}
