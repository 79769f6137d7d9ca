package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// StartFrom makes a new game begin in a position, whose players keep their names and any colours.
func (s *Setup) StartFrom(mapID string, rules wire.Rules, start wire.Position, names []string, colours []int) error {
	read, err := rules.Rules()
	switch {
	case err != nil:
		return apierror.BadRequest.Wrap(err)
	case len(names) != len(s.Seats):
		return apierror.BadRequest.Because(`the position has %d players, and "players" lists %d`, len(names), len(s.Seats))
	}
	for i := range s.Seats {
		seat := &s.Seats[i]
		if seat.Player == Human && start.Seats[i].Out {
			return apierror.BadRequest.Because("%s is out in this position, so no person can play that seat", names[i])
		}
		seat.Name = unlike(text.Shorten(names[i], MaxName), seatNames(s.Seats[:i]))
		if len(colours) > 0 {
			seat.Colour = &colours[i]
		}
	}
	s.Map, s.Rules, s.RulesVersion, s.Start = mapID, rules, read.Version(), &start
	return nil
}

func seatNames(seats []Occupant) (names []string) {
	for _, seat := range seats {
		names = append(names, seat.Name)
	}
	return names
}

// start returns the position that the game begins in, or nil for a deal.
func (s *Setup) start() (*game.Position, error) {
	if s.Start == nil {
		return nil, nil
	}
	return s.Start.Position()
}
