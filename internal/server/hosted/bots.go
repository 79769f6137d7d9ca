package hosted

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// Substitute is the strategy that takes a seat whose person has not come or has gone.
const Substitute = "medium"

// MaxEffort bounds the expert's search, so that one game cannot hold up the bots of the others.
const MaxEffort = 4 * expert.DefaultEffort

// ReadPlayer returns the proper name of a player that a client asks for: [Human] or a built-in strategy.
func ReadPlayer(player string) (string, error) {
	const longest = 200
	if len(player) > longest {
		return "", apierror.BadRequest.Because("the player %s is longer than %d characters", text.Quote(player), longest)
	}
	spec, err := roster.Parse(player)
	if err != nil {
		return "", apierror.BadRequest.Wrap(err)
	}
	if spec.Kind != roster.Builtin && spec.Kind != roster.Human {
		return "", apierror.BadRequest.Because("the server runs no programs: a seat is for a human or a built-in strategy")
	}
	if spec.Parameters[roster.Effort] > MaxEffort {
		return "", apierror.BadRequest.Because("on a server the expert's effort is at most %s", text.Number(MaxEffort))
	}
	return spec.Name, nil
}

// NextBot returns the earliest seat that waits for a bot, or [game.Nobody].
func (g *Game) NextBot() game.Seat {
	for i, s := range g.seats {
		if g.engine != nil && s.Player != Human && g.public().MustAct(game.Seat(i)) {
			return game.Seat(i)
		}
	}
	return game.Nobody
}

// BotMoves is what bots have decided on a copy of a game.
type BotMoves struct {
	minFreshVersion int
	entries         []Entry // each with the Player that decided it
	// Faults are strategies' failures, for which a fallback move was made instead.
	Faults []error

	unfinished bot.Func // the last entry's bot, if it was stopped in mid-turn
	reached    int      // minFreshVersion once all the moves were added; else 0
}

// resume returns the unfinished bot if it is to go on in g just where it stopped, or else nil.
func (p *BotMoves) resume(g *Game, s game.Seat) bot.Func {
	if p == nil || p.reached != g.minFreshVersion {
		return nil
	}
	if last := p.entries[len(p.entries)-1]; last.Seat != s || last.Player != g.seats[s].Player {
		return nil
	}
	return p.unfinished
}

// Unfinished reports whether the moves are worth passing to the next [Game.Think].
func (p *BotMoves) Unfinished() bool { return p != nil && p.unfinished != nil }

// Think plays the bots of a copy of a game, which it spoils. It goes on until a
// person must act, a simultaneous round resolves, or enough says to stop; that is
// asked after each action, and told whether the bot has more to do. A bot that
// the previous slice, which may be nil, stopped in mid-turn keeps what it had in mind.
func (g *Game) Think(previous *BotMoves, enough func(midTurn bool) bool) (*BotMoves, error) {
	moves, round := &BotMoves{minFreshVersion: g.minFreshVersion}, g.public().Round()
	resolved := func() bool { return g.simultaneous() && g.public().Round() != round }
	g.engine.KeepEvents(false)
	for s, stop := g.NextBot(), false; s != game.Nobody && !stop; s = g.NextBot() {
		v, entry := g.engine.View(s), Entry{Kind: Played, Seat: s, Player: g.seats[s].Player}
		decide := previous.resume(g, s)
		if previous = nil; decide == nil {
			decide = g.newBot(s, g.engine.Seed(s).Derive("version", g.Version).Derive("entry", len(moves.entries)))
		}
		for v.MustAct(s) && !stop {
			a, err := decide(v)
			if err != nil {
				moves.Faults = append(moves.Faults, fmt.Errorf("%s in seat %d: %w", entry.Player, s, err))
				decide = fallbackMove
				a, err = decide(v)
			}
			if err = errors.Join(err, g.engine.Apply(s, a)); err != nil {
				return nil, err
			}
			entry.Actions = append(entry.Actions, a)
			stop = resolved() || enough(v.MustAct(s))
		}
		if moves.entries = append(moves.entries, entry); v.MustAct(s) && !resolved() {
			moves.unfinished = decide
		}
	}
	return moves, nil
}

// newBot returns a function that makes a seat's decisions and never panics or answers illegally.
func (g *Game) newBot(s game.Seat, seed game.Key) bot.Func {
	var strategy bot.Strategy
	return func(v *game.View) (a game.Action, err error) {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("panic: %v", p)
			}
		}()
		if strategy == nil {
			if strategy, err = startStrategy(g.seats[s].Player, v, seed); err != nil {
				return a, err
			}
		}
		if a, err = strategy.Decide(v); err != nil {
			return a, err
		}
		return a, v.Check(a)
	}
}

func startStrategy(player string, v *game.View, seed game.Key) (bot.Strategy, error) {
	spec, err := roster.Parse(player)
	if err != nil || spec.Kind != roster.Builtin { // not even a tampered database starts a program
		return nil, errors.New("it is no built-in strategy")
	}
	strategy, err := spec.New(context.Background(), roster.Options{})
	if starter, ok := strategy.(bot.Starter); ok {
		err = starter.Start(v, seed)
	}
	return strategy, err
}

// AddBotMoves applies as many of the moves as still fit: people may have acted while the bots thought.
func (c *Change) AddBotMoves(moves *BotMoves) error {
	if c.minFreshVersion != moves.minFreshVersion {
		return nil
	}
	for _, e := range moves.entries {
		if c.seats[e.Seat].Player != e.Player || !c.public().MustAct(e.Seat) || c.simultaneous() && c.minFreshVersion != moves.minFreshVersion {
			return nil
		}
		e.Player = ""
		// A resignation or a changed standing defence makes no request stale, yet can spoil the moves.
		if trial := e; c.Clone().Apply(&trial, nil) != nil {
			return nil
		}
		if err := c.add(e); err != nil {
			return err
		}
	}
	moves.reached = c.minFreshVersion
	return nil
}

// fallbackMove returns a legal action that brings the turn nearer its end and starts no battle.
func fallbackMove(v *game.View) (game.Action, error) {
	switch v.Phase() {
	case game.PhaseAttack, game.PhaseFortify:
		return game.EndTurn(), nil
	case game.PhaseDefend:
		return game.DefendMost(true), nil
	}
	a, err := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin).Decide(v)
	if v.Phase() == game.PhaseOrders && (a.Kind() != game.KindPlace || v.ToPlace() == 0) {
		return game.Seal(), nil
	}
	return a, err
}
