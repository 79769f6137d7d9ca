package hosted

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// Away says why a bot plays a person's seat, if the game is to wait for that person.
// While nobody decides in person, such a bot plays one turn for each [Watched].
type Away string

// The ways of being away.
const (
	Watching Away = "watching" // the person has handed the seat over
	Absent   Away = "absent"   // the person has missed turns, or the host has given the seat to a bot
)

const maxStint = 1000 // turns

// stint is the terms on which a bot stands in for a person. The zero stint has it play on at full speed.
type stint struct {
	away  Away
	turns int  // left to play, if they are counted
	over  bool // the last of them has been played
}

// HandoverRequest is a person's wish that a bot play their seat, or that they play it again.
type HandoverRequest struct {
	Player  string `json:"player"`
	Paced   bool   `json:"paced"`
	Turns   int    `json:"turns"`
	Request string `json:"request"`
}

// HandOver gives the seat that a secret opens to a strategy, or back to its person.
func (c *Change) HandOver(secret string, r HandoverRequest) error {
	if r.Request != "" {
		return c.once(secret, r.Request, r, func(s game.Seat) error { return c.handOverAsAsked(s, r) })
	}
	s, err := c.SeatOf(secret)
	if err != nil {
		return err
	}
	return c.handOverAsAsked(s, r)
}

func (c *Change) handOverAsAsked(s game.Seat, r HandoverRequest) error {
	player, err := c.Programs.readPlayer(r.Player)
	wanted := stint{turns: r.Turns}
	if r.Paced {
		wanted.away = Watching
	}
	switch {
	case err != nil:
		return err
	case r.Turns < 0 || r.Turns > maxStint:
		return apierror.BadRequest.Because(`"turns" must be from 1 to %d, or absent for no end`, maxStint)
	case player == Human && wanted != stint{}:
		return apierror.BadRequest.Because(`"paced" and "turns" are for a bot`)
	case c.engine == nil:
		return errNotBegun
	case c.seats[s].Player == player && c.seats[s].stint == wanted:
		return nil
	case c.Over():
		return errOver
	case !c.referee().Alive(s):
		return errOut
	case c.seats[s].redraftCount >= maxRedrafts && player != Human:
		return errRedrafts
	}
	return c.add(Entry{Kind: HandedOver, Seat: s, Player: player, Away: wanted.away, Number: wanted.turns})
}

// Watch lets a held game go on by a turn, for a person who has seen it up to a version.
func (c *Change) Watch(s game.Seat, version int) error {
	if !c.held() || version != c.Version {
		return nil
	}
	return c.add(Entry{Kind: Watched, Seat: s})
}

// absence is how a person who has not asked for it is away.
func (g *Game) absence() Away {
	if g.Setup.Wait {
		return Absent
	}
	return ""
}

// awaitsPeople reports whether the game cannot run to its end without a person.
func (g *Game) awaitsPeople() bool {
	for i, s := range g.seats {
		if s.stint.away != "" && g.referee().Alive(game.Seat(i)) {
			return true
		}
	}
	return g.Attended()
}

// holdsBack reports whether a seat's bot must not move until a person is there.
func (g *Game) holdsBack(s game.Seat) bool {
	return g.seats[s].stint.away != "" && !g.watched && !g.Attended() && g.referee().Phase() != game.PhaseDefend
}

// held reports whether the game stands still for want of a person.
func (g *Game) held() bool {
	return g.engine != nil && !g.Over() && !g.paused && !g.Attended() && g.NextBot() == game.Nobody
}

// countTurns notes the turns that a step has ended.
func (g *Game) countTurns(step Step) {
	for _, e := range step.Events {
		switch {
		case e.Kind == game.EventRound && g.simultaneous():
			for s := range game.Seat(len(g.seats)) {
				g.turnEnded(s)
			}
		case e.Kind == game.EventTurn:
			if g.turn != game.Nobody {
				g.turnEnded(g.turn)
			}
			g.turn = e.Seat
		}
	}
}

func (g *Game) turnEnded(s game.Seat) {
	t := &g.seats[s].stint
	if t.away != "" {
		g.watched = false
	}
	if t.turns > 0 {
		t.turns--
		t.over = t.turns == 0
	}
}

// endStints gives back the seats whose bots have played their number of turns.
func (c *Change) endStints() error {
	for i, s := range slices.Clone(c.seats) {
		if !s.stint.over || c.Over() || !c.referee().Alive(game.Seat(i)) {
			continue
		}
		if err := c.add(Entry{Kind: HandedOver, Seat: game.Seat(i), Player: Human}); err != nil {
			return err
		}
	}
	return nil
}
