package hosted

import (
	"slices"

	"github.com/sortie/sortie/game"
)

const (
	// missesAllowed is how many turns in a row a person may miss before a bot takes the seat.
	missesAllowed = 2
	// returningGrace is the least that a person has, in milliseconds, on taking a seat back.
	returningGrace = 30_000
)

// clock is a seat's time for the present turn or round, as [Time.Served] counts it.
type clock struct {
	running bool
	left    int64 // at the moment since
	since   int64
}

func (c clock) deadline() int64 { return c.since + c.left }

func (c *clock) run(running bool, now int64) {
	if c.running {
		c.left = c.deadline() - now
	}
	c.running, c.since = running, now
}

func (c *clock) allow(least, now int64) {
	c.run(c.running, now)
	c.left = max(c.left, least)
}

func (g *Game) turnLength() int64 { return int64(g.Setup.TurnSeconds) * 1000 }

// keepTime starts and stops the clocks after a step. In a simultaneous round they
// run on while a seat is sealed, so that all share one deadline.
func (g *Game) keepTime(s Step) {
	v, now := g.referee(), s.Entry.Served
	fresh := s.Entry.Kind == Started || slices.ContainsFunc(s.Events, func(e game.Event) bool {
		return e.Kind == game.EventTurn || e.Kind == game.EventRound || v.SettingUp() && e.Kind != game.EventLastRound
	})
	for i := range g.seats {
		c := &g.seats[i].clock
		if fresh {
			*c = clock{left: g.turnLength()}
		}
		c.run(g.simultaneous() || v.MustAct(game.Seat(i)), now)
	}
}

// deadline returns when a person who must act runs out of time.
func (g *Game) deadline(s game.Seat) (served int64, ok bool) {
	ok = g.engine != nil && g.Setup.TurnSeconds > 0 && g.seats[s].Player == Human && g.referee().MustAct(s)
	return g.seats[s].clock.deadline(), ok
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
		if c.seats[s].misses >= missesAllowed && c.referee().Alive(s) && !c.Over() {
			if err := c.add(Entry{Kind: HandedOver, Seat: s, Player: Substitute}); err != nil {
				return err
			}
		}
	}
	return nil
}

// standIn plays a seat until its clock is no longer out.
func (c *Change) standIn(s game.Seat) error {
	for {
		if at, timed := c.deadline(s); !timed || at > c.now.Served {
			return nil
		}
		a, err := fallbackMove(c.engine.View(s))
		if err != nil {
			return err
		}
		if err := c.add(Entry{Kind: Played, Seat: s, Actions: Actions{a}}); err != nil {
			return err
		}
	}
}
