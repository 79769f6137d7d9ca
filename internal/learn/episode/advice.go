package episode

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
)

type adviserKey struct {
	name string
	seat game.Seat
}

// adviser is a strategy that thinks along with a learner. It keeps its plans for
// as long as its advice is taken, and starts afresh when it is not.
type adviser struct {
	strategy   bot.Strategy
	bot        seating.Bot
	generation int         // of the game that it is following, or 0
	move       game.Action // what it wants and is yet to be played; that may take several steps
	advised    bool        // for the step to come
	number     int
}

// Advise returns the legal action nearest to what a built-in strategy would play
// for the learner who must act. Until the next step it gives the same answer.
func (e *Episode) Advise(ctx context.Context, spec roster.Spec) (int, error) {
	if e.Over() {
		return e.setting.End(), nil
	}
	key, v := adviserKey{spec.Name, e.mover}, e.View()
	a := e.advisers[key]
	if a == nil {
		strategy, err := spec.New(ctx, roster.Options{})
		if err != nil {
			return 0, err
		}
		if a = (&adviser{strategy: strategy}); e.advisers == nil {
			e.advisers = map[adviserKey]*adviser{}
		}
		e.advisers[key] = a
	}
	if a.generation != e.generation || !a.advised && a.think(v) != nil {
		if err := e.restart(a); err != nil {
			return 0, fmt.Errorf("%s has no move: %w", spec.Name, err)
		}
	}
	a.number, a.advised = e.setting.Nearest(v, a.move), true
	return a.number, nil
}

// restart has an adviser forget its plans. Its seed depends on the position, or
// "random" would toss the same coins every time.
func (e *Episode) restart(a *adviser) (err error) {
	v := e.View()
	a.generation, a.move = e.generation, game.Action{}
	a.bot, err = seating.Start(a.strategy, v, e.game.Seed(e.mover).Derive("advice", int(v.Fingerprint()>>33)))
	return errors.Join(err, a.think(v))
}

// think finds a legal move, unless the last one is still unfinished.
func (a *adviser) think(v *game.View) (err error) {
	if a.move != (game.Action{}) && v.Check(a.move) == nil {
		return nil
	}
	if a.move, err = a.bot.Decide(v); err != nil {
		return err
	}
	return v.Check(a.move)
}

// followAdvice tells the mover's advisers what it is about to play.
func (e *Episode) followAdvice(number int64, played game.Action) {
	for key, a := range e.advisers {
		if key.seat != e.mover {
			continue
		}
		switch kind := a.move.Kind(); {
		case !a.advised || int64(a.number) != number:
			a.generation = 0
		case layout.AddsUp(a.move) && played.Kind() == kind && played.Amount() < a.move.Amount():
			a.move = game.Choice{Action: a.move}.With(a.move.Amount() - played.Amount())
		case kind == game.KindBlitz, kind == game.KindFortify && played.Kind() == game.KindEndAttack:
			// It stands for as long as it is legal.
		default:
			a.move = game.Action{}
		}
		a.advised = false
	}
}
