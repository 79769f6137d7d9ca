package terminal

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/table/lastseen"
	"github.com/sortie/sortie/internal/table/roundcap"
)

// witness follows a game through one pair of eyes: a seat's, the spectators' or
// the referee's. All that is printed for somebody comes from theirs.
type witness struct {
	seat      game.Seat // Nobody for the spectators and the referee
	isReferee bool

	lastSeen lastseen.Board // under fog
	round    int            // in which the next action is taken

	whyCapped map[int]string // by last round, for the caps set on bots that play alone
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
	w.noteCaps(g)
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

// noteCaps keeps the reason for a cap, which can be told only in the round that it is set.
func (w *witness) noteCaps(g *game.Game) {
	for _, e := range g.Events() {
		if e.Kind != game.EventLastRound {
			continue
		}
		if w.whyCapped == nil {
			w.whyCapped = map[int]string{}
		}
		w.whyCapped[e.Amount], _ = roundcap.Explain(w.view(g), e.Amount)
	}
}

// sentence tells an event that the witness has followed.
func (w *witness) sentence(n narrate.Narrator, e game.Event) string {
	if why := w.whyCapped[e.Amount]; e.Kind == game.EventLastRound && why != "" {
		return why
	}
	return n.Event(e)
}

// isSecret reports whether an event is for its seat or its team alone, however clear the weather.
func isSecret(e game.Event) bool { return e.Kind == game.EventCards || e.Kind == game.EventMission }

// foggy reports whether fog now keeps anything from a view. It never does from the referee's.
func foggy(v *game.View) bool {
	return v.Rules().Fog && slices.ContainsFunc(v.Position().Seats, func(seat game.SeatPosition) bool { return seat.Hidden })
}

// hidden reports whether fog keeps an owner's totals from a view.
func hidden(v *game.View, owner game.Seat) bool { return foggy(v) && !v.Allied(v.Seat(), owner) }
