// Package seating is the one way in which a strategy is given a seat, told of
// events and asked to move: at a table, on the server, behind the protocol and
// for a single question.
package seating

import (
	"fmt"

	"github.com/sortie/sortie/game"
)

// Strategy is bot.Strategy, which cannot be named here because bot.Table uses this package.
type Strategy interface {
	Decide(v *game.View) (game.Action, error)
}

type starter interface {
	Start(v *game.View, seed game.Key) error
}

type observer interface {
	Observe(v *game.View, e game.Event)
}

// Listener is a table's watcher that wants to know who takes each seat.
type Listener interface {
	Seated(s game.Seat, strategy Strategy)
}

// mostIdle bounds the answers in a row that do not move the game on.
const mostIdle = 1000

// errStalling is the failure of a strategy that passes [mostIdle].
var errStalling = fmt.Errorf("stalling: %d answers in a row did not move the game on", mostIdle)

// Bot is a strategy in its seat.
type Bot struct {
	// Patient lifts [mostIdle], for a person.
	Patient bool
	// Choosers are attacked roll by roll where a [Recaller], which is to say a
	// level or the expert, would blitz. Other strategies' actions are never changed.
	Choosers *Choosers

	strategy Strategy
	observer observer
	seat     game.Seat
	idle     int
	plans    bool
	blitz    Blitz
}

// Start seats a strategy in the seat of a view. The bot is seated even if it fails to start.
func Start(strategy Strategy, v *game.View, seed game.Key) (Bot, error) {
	b := Bot{strategy: strategy, seat: v.Seat()}
	_, b.plans = strategy.(Recaller)
	if s, ok := strategy.(starter); ok {
		if err := s.Start(v, seed); err != nil {
			return b, err
		}
	}
	b.observer, _ = strategy.(observer)
	return b, nil
}

// Join seats a strategy in a game as it stands, with the seat's own seed, and
// tells it of the latest events. If it wants events, the game keeps them from then on.
func Join(strategy Strategy, g *game.Game, s game.Seat) (Bot, error) {
	if r, returning := strategy.(Returning); returning {
		b, err := r.History.Seat(r.Strategy, g.View(s), r.Since)
		if b.Observes() {
			g.KeepEvents(true)
		}
		return b, err
	}
	b, err := Start(strategy, g.View(s), g.Seed(s))
	if b.Observes() {
		g.KeepEvents(true)
		b.Observe(g)
	}
	return b, err
}

// Observes reports whether the strategy wants events.
func (b *Bot) Observes() bool { return b.observer != nil }

// Observe tells the strategy what its seat may know of the game's last action.
// It must follow every action, whoever took it.
func (b *Bot) Observe(g *game.Game) {
	if b.Observes() {
		for e := range g.EventsFor(b.seat) {
			b.Tell(g.View(b.seat), e)
		}
	}
}

// Tell passes on one event, to a strategy that [Bot.Observes].
func (b *Bot) Tell(v *game.View, e game.Event) { b.observer.Observe(v, e) }

// Decide returns the strategy's next action, which may be illegal: see [Illegal].
// Any error of the strategy's own counts as an idle answer.
func (b *Bot) Decide(v *game.View) (game.Action, error) {
	if b.idle > mostIdle && !b.Patient {
		return game.Action{}, errStalling
	}
	var action game.Action
	var err error
	if b.plans {
		action, err = b.plan(v)
	} else {
		action, err = b.strategy.Decide(v)
	}
	switch kind := action.Kind(); {
	case err != nil, kind == game.KindClearOrders, kind == game.KindDefendMost:
		b.idle++
	case b.idle > 0 && (v.Phase() != game.PhaseOrders || kind == game.KindSeal): // a draft can be cleared again
		b.idle = 0
	}
	return action, err
}

func (b *Bot) plan(v *game.View) (game.Action, error) {
	return b.blitz.Next(v, b.Choosers, b.strategy.Decide)
}

// Succeed takes over the idle answers of the seat's last bot, so that strategies
// cannot stall by handing the seat round.
func (b *Bot) Succeed(last *Bot) {
	if !last.Patient {
		b.idle = last.idle
	}
}

// Illegal returns the failure of a strategy whose action the game has refused.
func Illegal(refusal error) error { return fmt.Errorf("illegal action: %w", refusal) }
