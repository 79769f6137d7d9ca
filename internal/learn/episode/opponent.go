package episode

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
)

// patience is the time limit of an opponent that is a process. It is long,
// because training loads the machine, and a forfeit would be learnt as a win.
const patience = time.Minute

type opponent struct {
	roster.Spec
	seating.Bot
	strategy bot.Strategy
	seated   bool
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

func (e *Episode) fault(o *opponent, s game.Seat, cause error) {
	if !errors.Is(cause, context.Canceled) {
		e.Faults = append(e.Faults, fmt.Sprintf("%s resigned a game by a fault: %v", o.Name, cause))
	}
	e.forfeit(s, cause)
}
