package hosted

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
)

// history returns the moves in some runs of entries, which begin with the game's first.
func (g *Game) history(logs ...[]Entry) seating.History {
	h := seating.History{Config: g.config, Moves: make([]seating.Move, 0, g.moves)}
	for _, log := range logs {
		for i := range log {
			for _, a := range log[i].Actions {
				h.Moves = append(h.Moves, seating.Move{Seat: log[i].Seat, Action: a})
			}
		}
	}
	return h
}

// seatedBot is a strategy in a seat, guarded so that it never panics or answers illegally.
type seatedBot struct {
	bot    seating.Bot
	player string
	since  int
	fault  error // in observing; it is reported at the next decision
}

// seatedBots has, by seat, the bots that have been needed so far.
type seatedBots [game.MaxPlayers]*seatedBot

// seatBot seats a seat's strategy as if it had been there since it was given the
// seat. now is the seat's view at the end of the history. A strategy that fails on
// the way starts afresh from there, and is returned with its fault; nil if that fails too.
func seatBot(s seat, now *game.View, h seating.History) (*seatedBot, error) {
	b := &seatedBot{player: s.Player, since: s.since}
	seatFrom := func(move int) error {
		return guarded(func() error {
			strategy, err := newStrategy(s.Player)
			if err == nil {
				b.bot, err = h.Seat(strategy, now, move)
				b.bot.Choosers = new(h.Choosers())
			}
			return err
		})
	}
	fault := seatFrom(s.since)
	if fault != nil && seatFrom(len(h.Moves)) != nil {
		return nil, fault
	}
	return b, fault
}

// newStrategy is a variable so that tests can seat a strategy that misbehaves.
var newStrategy = func(player string) (bot.Strategy, error) {
	spec, err := roster.ParseName(player)
	if err != nil || spec.Kind != roster.Builtin { // not even a tampered database starts a program
		return nil, errors.New("it is no built-in strategy")
	}
	return spec.New(context.Background(), roster.Options{})
}

// holds reports whether the bot, which may be nil, is still the one in a seat.
func (b *seatedBot) holds(s seat) bool { return b != nil && b.player == s.Player && b.since == s.since }

func (b *seatedBot) decide(v *game.View) (a game.Action, err error) {
	if b.fault != nil {
		return a, b.fault
	}
	err = guarded(func() (err error) {
		if a, err = b.bot.Decide(v); err != nil {
			return err
		}
		if refusal := v.Check(a); refusal != nil {
			return seating.Illegal(refusal)
		}
		return nil
	})
	return a, err
}

// observe reports whether any of the bots wants events.
func (bots *seatedBots) observe() bool {
	for _, b := range bots {
		if b != nil && b.bot.Observes() {
			return true
		}
	}
	return false
}

// tell passes the events of the last action to the bots that want them.
func (bots *seatedBots) tell(engine *game.Game) {
	for _, b := range bots {
		if b != nil && b.fault == nil {
			b.fault = guarded(func() error {
				b.bot.Observe(engine)
				return nil
			})
		}
	}
}

// guarded runs a strategy's code, and returns its panic as an error.
func guarded(run func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return run()
}
