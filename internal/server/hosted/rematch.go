package hosted

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// RematchRequest is what a client may want of a rematch beyond what the last game had.
type RematchRequest struct {
	Lobby bool `json:"lobby"`
	Wait  bool `json:"wait"`
}

// Rematch returns the setup of a finished game's rematch, hosted by the holder
// of a seat's secret. Its id is the same whoever asks. Everybody moves on by a seat,
// unless the game began in a position: that is played again as it was.
func (g *Game) Rematch(by game.Seat, secret string, r RematchRequest, now Time) (*Setup, error) {
	if !g.Over() {
		return nil, apierror.Conflict.Because("the game is not over yet")
	}
	s, players, shift := *g.Setup, len(g.seats), 1
	if s.Start != nil {
		shift, r.Lobby = 0, false
	}
	s.ID, s.Previous, s.Created, s.Key = cmp.Or(g.rematch, idFor("rematch", s.ID)), s.ID, now.Wall, game.NewKey()
	s.Host, s.Invite = game.Seat((int(by)+shift)%players), DigestOf(invitation(s.ID, secret))
	s.Lobby, s.Wait, s.Shuffle = r.Lobby, s.Wait || r.Wait, false
	places := make([]Place, players)
	for i, old := range g.seats {
		if old.Player = cmp.Or(old.relieved, old.Player); old.Secret != "" {
			old.Player = Human
		}
		if old.Secret == revoked {
			old.Secret = ""
		}
		if s.format() > 1 { // the first format knows only the colours of the seats' numbers
			old.Colour = new(g.colour(game.Seat(i)))
		}
		places[(i+shift)%players] = Place{Occupant: old.Occupant}
	}
	if s.Start == nil {
		nameTheRest(places)
	}
	s.Seats = occupants(places)
	return &s, nil
}

// CalledOff reports whether the game was cancelled before it began.
func (g *Game) CalledOff() bool { return g.cancelled && g.engine == nil }

// Replace turns the setup of a rematch that was called off into that of the next,
// hosted by the holder of a secret. Its id too is the same whoever asks.
func (s *Setup) Replace(secret string) {
	s.ID = idFor("another rematch", s.ID)
	s.Invite = DigestOf(invitation(s.ID, secret))
}

// Return seats a person of the last game: in the seat that is held for them or,
// if they have left or lost that, in a free one.
func (c *Change) Return(name, secret string) error {
	if _, err := c.SeatOf(secret); err == nil {
		return c.Accept(secret)
	}
	free := slices.IndexFunc(c.seats, seat.free)
	switch host := c.seats[c.Setup.Host].Name; {
	case c.cancelled:
		return errCancelled
	case c.engine != nil:
		return apierror.Conflict.Because("the rematch has begun, and you have no seat in it; ask %s, its host, for one", host)
	case free < 0:
		return apierror.Conflict.Because("every seat of the rematch is taken; ask %s, its host, to free or add one", host)
	}
	return c.seat(game.Seat(free), name, secret)
}

// Accept takes the seat that a rematch holds for a secret, unless it is taken already.
func (c *Change) Accept(secret string) error {
	s, err := c.SeatOf(secret)
	switch {
	case err != nil || c.seats[s].joined:
		return err
	case c.cancelled:
		return errCancelled
	}
	if err := c.useFormat(c.Setup.format()); err != nil {
		return err
	}
	return c.seat(s, "", secret)
}

// Announce tells everybody of the rematch.
func (c *Change) Announce(rematch string) error {
	if c.rematch == rematch {
		return nil
	}
	return c.add(Entry{Kind: Rematched, Seat: game.Nobody, Text: rematch})
}
