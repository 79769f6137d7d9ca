package hosted

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// returningGrace is the least that a person has, in milliseconds, on taking a seat back.
const returningGrace = 30_000

// clock is a seat's time for the present turn or round, as [Time.Served] counts it.
type clock struct {
	running bool
	left    int64 // at the moment since
	since   int64
	bank    int64 // what is left, at that moment too, for the whole game
	drawing bool  // the game waits for this person, so time beyond left comes out of the bank
}

func (c clock) deadline() int64 { return c.since + c.left + c.bank }

func (c clock) remaining(now int64) int64 {
	if !c.running {
		return c.left + c.bank
	}
	return c.deadline() - now
}

func (c *clock) run(running bool, now int64) {
	if c.running {
		left := c.left - (now - c.since)
		if c.left = max(left, 0); left < 0 && c.drawing {
			c.bank = max(c.bank+left, 0)
		}
	}
	c.running, c.since = running, now
}

func (c *clock) allow(least, now int64) {
	c.run(c.running, now)
	c.left = max(c.left, least)
}

func (g *Game) turnLength() int64 { return int64(g.Setup.TurnSeconds) * 1000 }

func (g *Game) bankLength() int64 { return int64(g.Setup.BankSeconds) * 1000 }

// retime gives everybody a whole turn's time, and a whole bank if its size has changed.
func (g *Game) retime(t Timing, now int64) {
	refill := t.BankSeconds != g.Setup.BankSeconds
	g.amend(func(s *Setup) { s.TurnSeconds, s.BankSeconds = t.TurnSeconds, t.BankSeconds })
	for i := range g.seats {
		c := &g.seats[i].clock
		c.run(false, now)
		if c.left = g.turnLength(); refill {
			c.bank = g.bankLength()
		}
	}
}

// keepTime starts and stops the clocks after a step. In a simultaneous round they
// run on while a seat is sealed, so that all share one deadline.
func (g *Game) keepTime(s Step) {
	v, now := g.referee(), s.Entry.Served
	fresh := s.Entry.Kind == Started || slices.ContainsFunc(s.Events, func(e game.Event) bool {
		return e.Kind == game.EventTurn || e.Kind == game.EventRound || v.SettingUp() && e.Kind != game.EventLastRound
	})
	if fresh {
		g.periods++
	}
	// Everybody sees the banks, so one that shrank would betray a battle in the fog.
	unseenDefence := g.config.Rules.Fog && v.Phase() == game.PhaseDefend
	for i := range g.seats {
		c, due := &g.seats[i].clock, v.MustAct(game.Seat(i))
		c.run(!g.paused && (g.simultaneous() || due), now)
		c.drawing = due && g.seats[i].Player == Human && !unseenDefence
		if fresh {
			c.left = g.turnLength()
		}
		if s.Entry.Kind == Started {
			c.bank = g.bankLength()
		}
	}
}

// timed reports whether a seat's decisions are made against the clock.
func (g *Game) timed(s game.Seat) bool {
	return g.engine != nil && !g.paused && g.Setup.TurnSeconds > 0 && g.seats[s].Player == Human
}

// deadline returns when a person who must act runs out of time.
func (g *Game) deadline(s game.Seat) (served int64, ok bool) {
	return g.seats[s].clock.deadline(), g.timed(s) && g.referee().MustAct(s)
}

// NextDeadline returns the earliest deadline of any person, as [Time.Served] counts.
func (g *Game) NextDeadline() (served int64, ok bool) {
	for s := range game.Seat(len(g.seats)) {
		if at, timed := g.deadline(s); timed && (!ok || at < served) {
			served, ok = at, true
		}
	}
	return served, ok
}

// Expire has a stand-in act for every person who has run out of time.
func (c *Change) Expire() error {
	for s := range game.Seat(len(c.seats)) {
		if at, timed := c.deadline(s); !timed || at > c.now.Served {
			continue
		}
		if err := c.add(Entry{Kind: Missed, Seat: s}); err != nil {
			return err
		}
		if err := c.standIn(s); err != nil {
			return err
		}
		if c.seats[s].misses >= wire.MissesToLoseASeat && c.referee().Alive(s) && !c.Over() {
			if err := c.add(Entry{Kind: HandedOver, Seat: s, Player: Substitute, Away: c.absence()}); err != nil {
				return err
			}
		}
	}
	return nil
}

// standIn plays a seat to the end of its turn, set-up move, defence or round.
func (c *Change) standIn(s game.Seat) error {
	for period := c.periods; c.periods == period && c.referee().MustAct(s); {
		a, err := fallbackMove(c.engine.View(s))
		if err != nil {
			return err
		}
		if err := c.add(Entry{Kind: Played, Seat: s, Actions: wire.Actions{a}}); err != nil {
			return err
		}
	}
	return nil
}

// noteLateDefence follows a seat's running out of time, or being hurried.
func (g *Game) noteLateDefence(s game.Seat) {
	if g.engine != nil && g.config.Rules.Fog && g.referee().Phase() == game.PhaseDefend && g.referee().MustAct(s) {
		g.seats[s].lateIn = g.periods
	}
}

// defendForTheLate keeps a turn under fog from waiting twice for one defender.
// The next turn waits again, or its attacker would learn of the miss.
func (c *Change) defendForTheLate() error {
	if s := c.engine.Next(); c.referee().Phase() == game.PhaseDefend && c.seats[s].lateIn == c.periods && c.seats[s].Player == Human {
		return c.standIn(s)
	}
	return nil
}
