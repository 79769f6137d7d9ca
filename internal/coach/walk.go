package coach

import (
	"cmp"
	"context"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/record"
)

// episode is one seat's turn or round, cut out of a game so that it can be judged by itself.
type episode struct {
	round  int
	seat   game.Seat
	before eval.Shares // the referee's chances
	after  eval.Shares
	memory search.Memory
	// start is the game as the turn began, or as the seat sealed its orders.
	start *game.Game
	moves []move
}

type move struct {
	seat   game.Seat
	action game.Action
	luck   game.Luck
}

// walker cuts a game into episodes as it is replayed.
type walker struct {
	emit    func(*episode) error
	odds    *Oddsmaker
	players []*search.Player // under fog, each remembers what its seat has seen
	last    *game.Game       // in a simultaneous round: before the present entry
	open    []*episode       // of the present turn or round
	round   int
	turn    game.Seat
}

// walk emits a record's episodes in order, and returns the game at its end.
func walk(ctx context.Context, r *record.Record, emit func(*episode) error) (*game.Game, error) {
	w := &walker{emit: emit, last: new(game.Game)}
	return r.Replay(func(g *game.Game, e record.Entry) error { return cmp.Or(w.visit(g, e), ctx.Err()) })
}

func (w *walker) visit(g *game.Game, e record.Entry) error {
	v := g.Referee()
	if w.odds == nil {
		w.odds = NewOddsmaker(v, Weights())
		for seat := 0; v.Rules().Fog && seat < v.Players(); seat++ {
			w.players = append(w.players, search.New(search.Expert(1), eval.Tuned()))
		}
	} else if e.Action == (game.Action{}) {
		return nil
	}
	w.note(g, e)
	if over := v.Phase() == game.PhaseOver; over || !v.SettingUp() && (v.Round() != w.round || v.Turn() != w.turn) {
		chances := w.odds.Chances(g)
		for _, done := range w.open {
			done.after = chances
			if err := w.emit(done); err != nil {
				return err
			}
		}
		if w.open = nil; !over {
			w.begin(g, chances)
		}
	}
	for seat, player := range w.players {
		if own := g.View(game.Seat(seat)); own.MustAct(own.Seat()) {
			player.Recall(own, game.Action{})
		}
	}
	if v.Phase() == game.PhaseOrders {
		w.last.CopyFrom(g)
	}
	return nil
}

// note adds an action to the open episodes.
func (w *walker) note(g *game.Game, e record.Entry) {
	for _, open := range w.open {
		switch {
		case w.turn != game.Nobody:
			open.moves = append(open.moves, move{e.Seat, e.Action, g.Luck()})
		case e.Seat == open.seat && e.Action.Kind() == game.KindSeal:
			open.start, open.moves = w.last.Clone(), []move{{seat: e.Seat, action: e.Action}}
		case e.Seat == open.seat && (e.Action.Kind() == game.KindUnseal || e.Action.Kind() == game.KindResign):
			open.moves = nil
		}
	}
}

func (w *walker) begin(g *game.Game, chances eval.Shares) {
	v := g.Referee()
	w.round, w.turn = v.Round(), v.Turn()
	for seat := range game.Seat(v.Players()) {
		if seat != w.turn && (w.turn != game.Nobody || !v.Alive(seat)) {
			continue
		}
		open := &episode{round: w.round, seat: seat, before: chances, start: g.Clone()}
		if w.players != nil {
			open.memory = w.players[seat].Memory()
		}
		w.open = append(w.open, open)
	}
}
