package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/lastseen"
	"github.com/sortie/sortie/internal/wire"
)

// Position is a viewer's position, with what it last saw where there now is fog.
type Position struct {
	Present
	LastSeen [][4]int `json:"last_seen,omitempty"` // territory, owner, armies, round
}

// Present is a position as it now stands.
type Present = wire.Position

// keepSightings follows a step of play, which was taken in a round, for every seat of a game with fog.
func (g *Game) keepSightings(round int) {
	if !g.config.Rules.Fog {
		return
	}
	starting := g.sightings == nil
	if starting {
		g.sightings = make(lastseen.Board, len(g.seats)*g.config.Map.Size())
	}
	for s := range game.Seat(len(g.seats)) {
		if starting {
			g.lastSeenBy(s).Begin(g.engine.View(s))
		} else {
			g.lastSeenBy(s).Follow(g.engine.EventsFor(s), round)
		}
	}
}

func (g *Game) lastSeenBy(s game.Seat) lastseen.Board {
	size := g.config.Map.Size()
	return g.sightings[int(s)*size:][:size]
}

// position returns the position that a seat, or a spectator, may see.
func (g *Game) position(s game.Seat) *Position {
	p := &Position{Present: wire.FromPosition(g.engine.View(s).Position())}
	if s == game.Nobody {
		return p
	}
	for _, t := range p.Unseen {
		if last := g.lastSeenBy(s)[t]; last.Round > 0 {
			p.LastSeen = append(p.LastSeen, [4]int{int(t), int(last.Owner), last.Armies, last.Round})
		}
	}
	return p
}
