package terminal

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/lastseen"
)

// witness follows a game through one pair of eyes: a seat's, the spectators' or
// the referee's. All that is printed for somebody comes from theirs.
type witness struct {
	seat      game.Seat // Nobody for the spectators and the referee
	isReferee bool

	lastSeen lastseen.Board // under fog
	round    int            // in which the next action is taken
}

func refereeWitness() *witness { return &witness{seat: game.Nobody, isReferee: true} }

func (w *witness) view(g *game.Game) *game.View {
	if w.isReferee {
		return g.Referee()
	}
	return g.View(w.seat)
}

// follow returns what the witness is told of the opening, or of the last action. It must be called for each.
func (w *witness) follow(g *game.Game) []game.Event {
	if w.isReferee {
		return slices.Clone(g.Events())
	}
	v, events := w.view(g), slices.Collect(g.EventsFor(w.seat))
	if v.Rules().Fog {
		if w.lastSeen == nil {
			w.lastSeen, w.round = make(lastseen.Board, v.Map().Size()), v.Round()
			w.lastSeen.Begin(v)
		}
		w.lastSeen.Follow(slices.Values(events), w.round)
	}
	w.round = v.Round()
	return events
}

// isSecret reports whether an event is for its seat or its team alone, however clear the weather.
func isSecret(e game.Event) bool { return e.Kind == game.EventCards || e.Kind == game.EventMission }

// foggy reports whether the fog is down: it falls when the armies are set up, and lifts at the end.
func foggy(v *game.View) bool {
	return v.Rules().Fog && v.Phase() != game.PhaseOver && (!v.SettingUp() || v.NamingCapitals())
}
