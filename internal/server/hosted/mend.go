package hosted

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
)

// checkTarget refuses what a host would do to their own seat, or to one that is out.
func (g *Game) checkTarget(by, s game.Seat) error {
	switch {
	case s == by:
		return errOwnSeat
	case !g.referee().Alive(s):
		return apierror.Conflict.Because("%s is out of the game", g.seats[s].Name)
	}
	return nil
}

// assign has a strategy play a seat. After the start, a person's seat stays theirs to take back.
func (c *Change) assign(by game.Seat, r request) error {
	s := *r.Seat
	player, err := c.Programs.readPlayer(r.Player)
	switch {
	case err != nil:
		return err
	case player == Human:
		return apierror.BadRequest.Because(`"player" must be a strategy; a person needs a link`)
	case c.inLobby():
		return c.reassign(by, s, player)
	case c.engine == nil:
		return errNotBegun
	}
	if err := c.checkTarget(by, s); err != nil || c.seats[s].Player == player {
		return err
	}
	e := Entry{Kind: Assigned, Seat: s, Player: player, Away: c.seats[s].stint.away, Number: c.seats[s].stint.turns}
	if c.seats[s].Player == Human {
		e.Away = c.absence()
	}
	return c.add(e)
}

// hurry has a stand-in finish the turn that the host saw stalled. It counts as no miss.
func (c *Change) hurry(by game.Seat, r request) error {
	s := *r.Seat
	switch err := c.checkTarget(by, s); {
	case err != nil:
		return err
	case r.Version == nil:
		return ErrNoVersion
	case c.paused:
		return errPaused
	case *r.Version < c.minFreshVersion:
		return apierror.Stale.Because("the game has moved on meanwhile")
	case c.seats[s].Player != Human || !c.engine.View(by).MustAct(s):
		return apierror.Conflict.Because("the game is not waiting for %s", c.seats[s].Name)
	}
	if err := c.add(Entry{Kind: Hurried, Seat: s}); err != nil {
		return err
	}
	if !c.referee().MustAct(s) { // the turn waits for a defender, whom fog hides from the host
		if err := c.standIn(c.engine.Next()); err != nil {
			return err
		}
	}
	return c.standIn(s)
}

func (c *Change) pause(by game.Seat, _ request) error {
	if c.paused {
		return nil
	}
	return c.add(Entry{Kind: Paused, Seat: by})
}

func (c *Change) resume(by game.Seat, _ request) error {
	if !c.paused {
		return nil
	}
	return c.add(Entry{Kind: Resumed, Seat: by})
}

func (c *Change) changeClock(by game.Seat, r request) error {
	if r.TurnSeconds == nil {
		return apierror.BadRequest.Because(`"turn_seconds" is missing: send 0 for no limit`)
	}
	timing := Timing{*r.TurnSeconds, r.BankSeconds}
	if err := timing.check(); err != nil {
		return err
	}
	return c.add(Entry{Kind: Retimed, Seat: by, Timing: &timing})
}

func (c *Change) cancel(by game.Seat, _ request) error {
	if c.engine == nil {
		return c.add(Entry{Kind: Abandoned, Seat: by})
	}
	if err := c.add(Entry{Kind: Cancelled, Seat: by}); err != nil {
		return err
	}
	return c.add(Entry{Kind: Played, Seat: game.Nobody, Actions: wire.Actions{game.Stop(game.Cancelled)}})
}

// mend applies an entry of the host's, and returns what everybody is told of it.
func (g *Game) mend(e *Entry) (notice string, err error) {
	if !g.has(g.Setup.Host) || e.Kind == Retimed && e.Timing == nil {
		return "", errors.New("an entry of the host's lacks its host or its timing")
	}
	host, seat := g.seats[g.Setup.Host].Name, g.seats[e.Seat]
	switch e.Kind {
	case Assigned:
		if g.handOver(e); seat.Player == Human {
			return fmt.Sprintf("%s has a bot (%s) play for %s, who can take the seat back.", host, e.Player, seat.Name), nil
		}
		return fmt.Sprintf("%s changes the bot of %s from %s to %s.", host, seat.Name, seat.Player, e.Player), nil
	case Hurried:
		g.noteLateDefence(e.Seat)
		return fmt.Sprintf("%s has a stand-in finish the turn of %s.", host, seat.Name), nil
	case Paused:
		g.paused = true
		return host + " pauses the game.", nil
	case Resumed:
		g.paused = false
		return host + " lets the game go on.", nil
	case Retimed:
		g.retime(*e.Timing, e.Served)
		return fmt.Sprintf("%s sets the clock to %s.", host, e.Timing), nil
	}
	g.cancelled = true
	return host + " cancels the game.", nil
}
