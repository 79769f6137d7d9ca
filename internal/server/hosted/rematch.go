package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// RematchRequest is what a client may want of a rematch beyond what the last game had.
type RematchRequest struct {
	Lobby bool `json:"lobby"`
	Wait  bool `json:"wait"`
}

// Rematch returns the setup of a finished game's rematch, hosted by the holder
// of a seat's secret. Its id is the same whoever asks.
func (g *Game) Rematch(by game.Seat, secret string, r RematchRequest, now Time) (*Setup, error) {
	if !g.Over() {
		return nil, apierror.Conflict.Because("the game is not over yet")
	}
	s, players := *g.Setup, len(g.seats)
	s.ID, s.Previous, s.Created, s.Key = idFor("rematch", s.ID), s.ID, now.Wall, game.NewKey()
	s.Host, s.Invite = game.Seat((int(by)+1)%players), DigestOf(invitation(s.ID, secret))
	s.Lobby, s.Wait, s.Shuffle = r.Lobby, s.Wait || r.Wait, false
	places := make([]Place, players)
	for i, old := range g.seats {
		if old.Secret != "" {
			old.Player = Human
		}
		if old.Secret == revoked {
			old.Secret = ""
		}
		places[(i+1)%players] = Place{Occupant: old.Occupant}
	}
	nameTheRest(places)
	s.Seats = occupants(places)
	return &s, nil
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
	if c.rematch != "" {
		return nil
	}
	return c.add(Entry{Kind: Rematched, Seat: game.Nobody, Text: rematch})
}
