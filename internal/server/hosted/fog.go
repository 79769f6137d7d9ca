package hosted

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Position is a viewer's position, with what it last saw where there now is fog.
type Position struct {
	Present
	LastSeen [][4]int `json:"last_seen,omitempty"` // territory, owner, armies, round
}

// Present is a position as it now stands.
type Present = wire.Position

// sighting is a territory as a seat last saw it. Its round is the one in which it went out of sight, or 0.
type sighting struct {
	owner         game.Seat
	armies, round int
}

// keepSightings follows a step of play, which was taken in a round, for every seat of a game with fog.
func (g *Game) keepSightings(round int) {
	if !g.config.Rules.Fog {
		return
	}
	size := g.config.Map.Size()
	starting := g.sightings == nil
	if starting {
		g.sightings = make([]sighting, len(g.seats)*size)
	}
	for s := range game.Seat(len(g.seats)) {
		v, seen := g.engine.View(s), g.sightings[int(s)*size:]
		if starting {
			for t := range board.Territory(size) {
				seen[t] = sighting{owner: v.Owner(t), armies: v.Armies(t)}
			}
			continue
		}
		for e := range g.engine.EventsFor(s) {
			for _, c := range e.Changes {
				if c.Unseen {
					seen[c.Territory].round = round
				} else {
					seen[c.Territory] = sighting{owner: c.Owner, armies: c.Armies}
				}
			}
		}
	}
}

// position returns the position that a seat, or a spectator, may see.
func (g *Game) position(s game.Seat) *Position {
	p := &Position{Present: wire.FromPosition(g.engine.View(s).Position())}
	if s == game.Nobody {
		return p
	}
	for _, t := range p.Unseen {
		if last := g.sightings[int(s)*len(p.Owners)+int(t)]; last.round > 0 {
			p.LastSeen = append(p.LastSeen, [4]int{int(t), int(last.owner), last.armies, last.round})
		}
	}
	return p
}
