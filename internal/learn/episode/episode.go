// Package episode plays one game after another for a learner: it takes numbered
// actions for the seats that are played from outside, and moves the opponents
// in between.
package episode

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"sync"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
)

// mostDeals bounds the search for a game in which the learner gets to move.
const mostDeals = 1000

// Setting is what all the games of a learner share.
type Setting struct {
	*layout.Layout
	// Opponents follow the learner in the order of play. With none, every seat is played from outside.
	Opponents []roster.Spec
	// Seat is the learner's, or [game.Nobody] to draw one for each game.
	Seat game.Seat

	signing sync.Once
	signed  signature
}

// Learners returns how many seats are played from outside.
func (s *Setting) Learners() int { return s.Players - len(s.Opponents) }

// Episode is one game of a series. It is for one goroutine.
type Episode struct {
	Outcome
	// Faults lists the opponents' failures, until the caller clears it.
	Faults []string

	setting    *Setting
	series     game.Key
	dealt      int // games of the series so far
	game       game.Game
	history    seating.History
	first      game.Seat // the learner's, or 0 in self-play
	mover      game.Seat
	opponents  []opponent
	listening  bool // an opponent wants events
	forfeits   [game.MaxPlayers]string
	advisers   map[adviserKey]*adviser
	generation int      // rises whenever the game is replaced
	spare      struct { // the working space of Restore
		game  game.Game
		moves []seating.Move
	}
}

// New returns an episode that is ready for [Episode.Reset] or [Episode.Restore].
// It must be closed. Opponents that are processes also end with ctx.
func New(ctx context.Context, setting *Setting) (*Episode, error) {
	e := &Episode{setting: setting, series: game.NewKey()}
	for _, spec := range setting.Opponents {
		strategy, err := spec.New(ctx, roster.Options{StartLimit: patience, MoveLimit: patience})
		if err != nil {
			e.Close()
			return nil, err
		}
		e.opponents = append(e.opponents, opponent{Spec: spec, strategy: strategy})
	}
	return e, nil
}

// Close ends the opponents that are processes.
func (e *Episode) Close() {
	for _, o := range e.opponents {
		if closer, ok := o.strategy.(io.Closer); ok {
			_ = closer.Close() // no game depends on it any more
		}
	}
}

// Seed begins the series of games that the key stands for, at the next [Episode.Reset].
func (e *Episode) Seed(series game.Key) { e.series, e.dealt = series, 0 }

// Started reports whether there is a game.
func (e *Episode) Started() bool { return e.generation > 0 }

// Reset starts the next game of the series, and plays up to a learner's first
// move. It passes over a game that is decided before then.
func (e *Episode) Reset() error {
	for range mostDeals {
		key, seat := e.series.Derive("game", e.dealt), e.setting.Seat
		if seat == game.Nobody {
			draw := key.Derive("learner", 0)
			seat = game.Seat(binary.LittleEndian.Uint64(draw[:]) % uint64(e.setting.Players))
		}
		e.dealt++
		if err := e.game.Reset(e.config(key, nil)); err != nil {
			return err
		}
		e.history.Moves = e.history.Moves[:0]
		e.begin(seat)
		if e.advance(); !e.Over() {
			return nil
		}
	}
	return fmt.Errorf("in %d games in a row the learner never got to move: choose a larger map, an earlier seat or fewer opponents", mostDeals)
}

func (e *Episode) config(key game.Key, start *game.Position) game.Config {
	return game.Config{Map: e.setting.Map, Rules: e.setting.Rules, Players: e.setting.Players, Key: key, Start: start}
}

// begin takes up the game as it stands after the moves of the history.
func (e *Episode) begin(learner game.Seat) {
	e.generation++
	e.history.Config, e.Outcome, e.forfeits = e.game.Config(), Outcome{}, [game.MaxPlayers]string{}
	e.first, e.mover, e.listening = learner, learner, false
	if len(e.opponents) == 0 {
		e.first = 0
	}
	for _, move := range e.history.Moves {
		if move.Action == game.Resign() {
			e.forfeits[move.Seat] = "a fault before the state was copied"
		}
	}
	for i := range e.opponents {
		e.opponents[i].Bot, e.opponents[i].seated = seating.Bot{}, false
	}
	for s := range game.Seat(e.setting.Players) {
		if o := e.opponentIn(s); o != nil && o.Kind == roster.Process && e.game.View(s).Alive(s) && e.game.Next() != game.Nobody {
			e.seat(o, s)
		}
	}
}

// View returns the view of the learner who must act, or once it is over of the last who did.
func (e *Episode) View() *game.View { return e.game.View(e.mover) }

// ViewOf returns any seat's view.
func (e *Episode) ViewOf(s game.Seat) *game.View { return e.game.View(s) }

// Referee returns the view of the whole board.
func (e *Episode) Referee() *game.View { return e.game.Referee() }

// Step plays the action of that number for the learner who must act, and then
// the opponents' moves. As for any bot, an illegal action resigns the seat.
// The episode must not be over. If just one action was played in all, Step returns it.
func (e *Episode) Step(number int64) (only game.Action) {
	before := len(e.history.Moves)
	e.Rewards, e.Illegal = [game.MaxPlayers]int8{}, false
	action := e.setting.Action(e.View(), number)
	if e.advisers != nil {
		e.followAdvice(number, action)
	}
	if e.apply(e.mover, action) != nil {
		e.Illegal = true
		e.forfeit(e.mover, seating.Illegal(fmt.Errorf("the mask does not allow number %d", number)))
	}
	if action.Kind() == game.KindSeal || !e.isDrafting() {
		e.advance()
	}
	if played := e.history.Moves[before:]; len(played) == 1 {
		return played[0].Action
	}
	return game.Action{}
}

// isDrafting reports whether the mover has a draft open. It then keeps the move,
// even in a sample, where the rivals before it have yet to draft.
func (e *Episode) isDrafting() bool {
	return e.View().Phase() == game.PhaseOrders && e.View().MustAct(e.mover)
}

func (e *Episode) apply(s game.Seat, action game.Action) error {
	if err := e.game.Apply(s, action); err != nil {
		return err
	}
	e.history.Moves = append(e.history.Moves, seating.Move{Seat: s, Action: action})
	for i := 0; e.listening && i < len(e.opponents); i++ {
		e.opponents[i].Observe(&e.game)
	}
	return nil
}

func (e *Episode) forfeit(s game.Seat, cause error) {
	e.forfeits[s] = cause.Error()
	_ = e.apply(s, game.Resign()) // refused only if the seat is out already
}

// advance plays on until a learner has something to decide, or the episode is over.
func (e *Episode) advance() {
	for e.settle(); !e.Over(); e.settle() {
		s := e.game.Next()
		switch o, v := e.opponentIn(s), e.game.View(s); {
		case o != nil:
			e.playSeat(o, s)
		case v.Phase() == game.PhaseDefend:
			_ = e.apply(s, layout.Defence(v)) // always legal
		default:
			e.mover = s
			return
		}
	}
}
