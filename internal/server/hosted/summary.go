package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Summary is a game in brief.
type Summary struct {
	ID        string      `json:"id"`
	Status    string      `json:"status"`
	Title     string      `json:"title"`
	MapName   string      `json:"map_name"`
	Mode      string      `json:"mode"`
	Round     int         `json:"round"`
	Names     []string    `json:"names"`
	Seat      game.Seat   `json:"seat"`
	YourTurn  bool        `json:"your_turn"`
	Deadline  int64       `json:"deadline,omitempty"`
	Winner    game.Seat   `json:"winner"`
	Winners   []game.Seat `json:"winners,omitempty"` // of a game of teams
	Place     int         `json:"place,omitempty"`   // the seat's, in a game that has run to its last round or is drawn by agreement
	Updated   int64       `json:"updated"`
	Colour    int         `json:"colour"`
	Paused    bool        `json:"paused,omitempty"`
	Cancelled bool        `json:"cancelled,omitempty"`
	Away      bool        `json:"away,omitempty"`
	Rematch   string      `json:"rematch,omitempty"`
	Created   int64       `json:"created,omitempty"`
	Bots      []string    `json:"bots,omitempty"` // the strategies of the seats that are no person's
}

// Summary returns the game in brief, for a seat or a spectator.
func (g *Game) Summary(s game.Seat, now Time) Summary {
	summary := Summary{
		ID: g.Setup.ID, Status: g.status(), Title: g.Setup.Title, MapName: g.config.Map.Name(), Mode: g.config.Rules.Get("mode"),
		Names: g.Names(), Seat: s, Winner: game.Nobody, Updated: g.updated,
		Paused: g.Paused(), Cancelled: g.cancelled, Rematch: g.rematch, Created: g.Setup.Created,
	}
	for _, seat := range g.seats {
		if !seat.isPersons() {
			summary.Bots = append(summary.Bots, seat.Player)
		}
	}
	if g.engine != nil {
		v := g.engine.View(s)
		result := v.Result()
		summary.Round, summary.Winner = v.Round(), result.Winner
		if v.Rules().Teams > 0 {
			summary.Winners = wire.FromResult(v).Winners
		}
		if (result.Ending == game.Capped || result.Ending == game.Agreed) && s != game.Nobody {
			summary.Place = result.Places[s]
		}
	}
	if s != game.Nobody {
		seat := g.seatState(s, s, now)
		summary.YourTurn, summary.Deadline = seat.MustAct && seat.Player == Human && !g.paused, seat.Deadline
		summary.Colour, summary.Away = seat.Colour, seat.Player != Human
	}
	return summary
}
