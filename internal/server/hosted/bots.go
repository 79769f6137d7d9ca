package hosted

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roundcap"
)

// NextBot returns the earliest seat that waits for a bot, or [game.Nobody].
func (g *Game) NextBot() game.Seat {
	for i, s := range g.seats {
		if g.engine != nil && s.Player != Human && g.referee().MustAct(game.Seat(i)) && !g.paused && !g.holdsBack(game.Seat(i)) {
			return game.Seat(i)
		}
	}
	return game.Nobody
}

// BotMoves is what bots have decided in one slice of time, on a copy of a game.
type BotMoves struct {
	// Faults are strategies' failures, for which a fallback move was made instead.
	Faults []error

	minFreshVersion int     // of the copy, before the moves
	entries         []Entry // each with the Player that decided it
	bots            seatedBots
	moves           int  // in the copy's history, after these
	added           bool // all of them, to the game itself
}

// Continues reports whether the bots have more to do in g, and its history is
// just what they made it. Only then are they worth passing to the next [Game.Think].
func (m *BotMoves) Continues(g *Game) bool {
	return m != nil && m.added && m.moves == g.moves && g.NextBot() != game.Nobody
}

// Think plays the bots of a copy of a game, which it spoils; log is its history. It
// goes on until a person or a program must act, a simultaneous round resolves, the round cap is
// due, a bot has played a turn for a person, or enough says to stop; that is asked
// after each action, and told whether the bot has more to do.
//
// The bots play as at a bot.Table, wherever the slices are cut. The previous
// slice, which may be nil, only saves seating them again.
func (g *Game) Think(log []Entry, previous *BotMoves, enough func(midTurn bool) bool) (*BotMoves, error) {
	m := &BotMoves{minFreshVersion: g.minFreshVersion, moves: g.moves}
	if previous.Continues(g) {
		m.bots = previous.bots
	}
	round, stop := g.referee().Round(), false
	resolved := func() bool { return g.simultaneous() && g.referee().Round() != round }
	for s := g.NextBot(); s != game.Nobody && !stop && !g.AwaitsProgram(); s = g.NextBot() {
		v, entry := g.engine.View(s), Entry{Kind: Played, Seat: s, Player: g.seats[s].Player}
		if !m.bots[s].holds(g.seats[s]) {
			var err error
			m.bots[s], err = seatBot(g.seats[s], v, g.history(log, m.entries))
			m.noteFault(entry, err)
		}
		g.engine.KeepEvents(m.bots.observe())
		for v.MustAct(s) && !stop {
			a, err := m.decide(entry, v)
			if err = errors.Join(err, g.engine.Apply(s, a)); err != nil {
				return nil, err
			}
			m.bots.tell(g.engine)
			entry.Actions = append(entry.Actions, a)
			stop = resolved() || enough(v.MustAct(s))
		}
		m.entries, m.moves = append(m.entries, entry), m.moves+len(entry.Actions)
		if _, due := roundcap.Due(g.referee(), g.awaitsPeople()); due || g.seats[s].stint != (stint{}) {
			stop = true
		}
	}
	return m, nil
}

// decide returns the action of an entry's bot. One that fails loses its seat until the entry is complete.
func (m *BotMoves) decide(e Entry, v *game.View) (game.Action, error) {
	if b := m.bots[e.Seat]; b != nil {
		a, err := b.decide(v)
		if err == nil {
			return a, nil
		}
		m.noteFault(e, err)
		m.bots[e.Seat] = nil
	}
	return fallbackMove(v)
}

func (m *BotMoves) noteFault(e Entry, err error) {
	if err != nil {
		m.Faults = append(m.Faults, fmt.Errorf("%s in seat %d: %w", e.Player, e.Seat, err))
	}
}

// AddBotMoves applies as many of the moves as still fit: people may have acted while the bots thought.
func (c *Change) AddBotMoves(m *BotMoves) error {
	if c.minFreshVersion != m.minFreshVersion || c.paused {
		return nil
	}
	for _, e := range m.entries {
		roundClosed := c.simultaneous() && c.minFreshVersion != m.minFreshVersion
		if c.seats[e.Seat].Player != e.Player || !c.referee().MustAct(e.Seat) || roundClosed {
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
	m.added = true
	return nil
}
