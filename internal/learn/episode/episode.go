// Package episode plays one game after another for a learner: it takes numbered
// actions for the seats that are played from outside, and moves the opponents
// in between.
package episode

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
)

// mostDeals bounds the search for a game in which the learner gets to move.
const mostDeals = 1000

// patience is the time limit of an opponent that is a process. It is long,
// because training loads the machine, and a forfeit would be learnt as a win.
const patience = time.Minute

// Setting is what all the games of a learner share.
type Setting struct {
	*layout.Layout
	// Opponents follow the learner in the order of play. With none, every seat is played from outside.
	Opponents []roster.Spec
	// Seat is the learner's, or [game.Nobody] to draw one for each game.
	Seat game.Seat

	signing sync.Once
	signed  uint32
}

// Learners returns how many seats are played from outside.
func (s *Setting) Learners() int { return s.Players - len(s.Opponents) }

// Outcome is what the last step came to. Its arrays are by seat in self-play,
// and otherwise begin with the learner.
type Outcome struct {
	// Rewards are 1 for a win and −1 for a loss, in the step that settles it.
	Rewards [game.MaxPlayers]int8
	// Settled marks those whose result is known, by this step or an earlier one.
	Settled               [game.MaxPlayers]bool
	Terminated, Truncated bool
	Illegal               bool
}

// Over reports whether the learners have nothing more to play for.
func (o *Outcome) Over() bool { return o.Terminated || o.Truncated }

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

type opponent struct {
	roster.Spec
	seating.Bot
	strategy bot.Strategy
	seated   bool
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

// place counts the seats from the first learner's.
func (e *Episode) place(s game.Seat) int {
	if s < e.first {
		return int(s-e.first) + e.setting.Players
	}
	return int(s - e.first)
}

// opponentIn returns nil for a seat that is played from outside.
func (e *Episode) opponentIn(s game.Seat) *opponent {
	if i := e.place(s) - e.setting.Learners(); i >= 0 {
		return &e.opponents[i]
	}
	return nil
}

// seat gives an opponent its seat. A built-in one is seated only when it must
// first move, since after a restore it goes through the whole history to
// remember what it did.
func (e *Episode) seat(o *opponent, s game.Seat) {
	strategy := seating.Strategy(o.strategy)
	if o.Kind == roster.Builtin && e.hasMoved(s) {
		strategy = seating.Returning{Strategy: strategy, History: e.history}
	}
	var err error
	o.Bot, err = seating.Join(strategy, &e.game, s)
	o.seated, e.listening = true, e.listening || o.Observes()
	if err != nil {
		e.fault(o, s, err)
	}
}

func (e *Episode) hasMoved(s game.Seat) bool {
	for _, move := range e.history.Moves {
		if move.Seat == s {
			return true
		}
	}
	return false
}

// View returns the view of the learner who must act, or once it is over of the last who did.
func (e *Episode) View() *game.View { return e.game.View(e.mover) }

// ViewOf returns any seat's view.
func (e *Episode) ViewOf(s game.Seat) *game.View { return e.game.View(s) }

// Referee returns the view of the whole board.
func (e *Episode) Referee() *game.View { return e.game.Referee() }

// Step plays the action of that number for the learner who must act, and then
// the opponents' moves. As for any bot, an illegal action resigns the seat.
// The episode must not be over.
func (e *Episode) Step(number int64) {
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

func (e *Episode) fault(o *opponent, s game.Seat, cause error) {
	if !errors.Is(cause, context.Canceled) {
		e.Faults = append(e.Faults, fmt.Sprintf("%s resigned a game by a fault: %v", o.Name, cause))
	}
	e.forfeit(s, cause)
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

// playSeat asks an opponent for as long as it is next within one round.
func (e *Episode) playSeat(o *opponent, s game.Seat) {
	if !o.seated {
		e.seat(o, s)
	}
	v := e.game.View(s)
	for round := v.Round(); e.game.Next() == s && v.Round() == round; {
		action, err := o.Decide(v)
		if err != nil {
			e.fault(o, s, err)
		} else if err := e.apply(s, action); err != nil {
			e.fault(o, s, seating.Illegal(err))
		}
	}
}

// settle rewards each learner whose result has become known. One who has fallen
// waits for its team's.
func (e *Episode) settle() {
	v, open, capped := e.game.Referee(), false, false
	for i := range e.setting.Learners() {
		s := e.first + game.Seat(i)
		switch {
		case e.Settled[i]:
			continue
		case v.Phase() == game.PhaseOver:
			result := v.Result()
			if result.Winners[s] {
				e.Rewards[i] = 1
			} else if result.Ending == game.Won || result.Ending == game.Capped && e.hasLost(s) || e.resigned(s) {
				e.Rewards[i] = -1
			} else {
				capped = result.Ending == game.Capped
			}
		case !v.Alive(s) && e.hasLost(s):
			e.Rewards[i] = -1
		default:
			open = true
			continue
		}
		e.Settled[i] = true
	}
	e.Terminated, e.Truncated = !open && !capped, capped
}

func (e *Episode) resigned(s game.Seat) bool { return e.forfeits[s] != "" }

func (e *Episode) hasLost(s game.Seat) bool {
	v := e.game.Referee()
	for mate := range game.Seat(v.Players()) {
		if v.Allied(s, mate) && v.Alive(mate) {
			return e.resigned(s)
		}
	}
	return true
}
