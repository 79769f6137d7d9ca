// Package lastseen remembers how each territory stood when a seat last saw it, for showing under the fog.
package lastseen

import (
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Sighting is how a territory stood when it was last in sight.
type Sighting struct {
	Owner  game.Seat
	Armies int
	Round  int // in which it went out of sight; 0 if it was never in it
}

// Board has a sighting for each territory.
type Board []Sighting

// Begin notes all that a view shows at the opening of a game.
func (b Board) Begin(v *game.View) {
	for t := range board.Territory(len(b)) {
		if v.Sees(t) {
			b[t] = Sighting{v.Owner(t), v.Armies(t), max(v.Round(), 1)}
		}
	}
}

// Follow takes the seat's events of one action, which was taken in a round.
func (b Board) Follow(events iter.Seq[game.Event], round int) {
	for e := range events {
		for _, c := range e.Changes {
			seen := &b[c.Territory]
			if seen.Round = round; !c.Unseen {
				seen.Owner, seen.Armies = c.Owner, c.Armies
			}
		}
	}
}
