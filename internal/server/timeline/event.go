// Package timeline turns a game's events into what the page shows: sentences,
// changes to the board, and replays with their charts.
package timeline

import (
	"fmt"
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/table/roundcap"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// maxRolls is how many of a battle's last rolls an event shows.
const maxRolls = 200

// Event is an event with its sentence and its effect on the board.
type Event struct {
	wire.Event
	Text    string   `json:"text"`
	Changes [][3]int `json:"changes,omitempty"` // territory, owner, armies
	Unseen  []int    `json:"unseen,omitempty"`  // those of the changed territories that went out of sight
	Losses  [][2]int `json:"losses,omitempty"`  // the attacker's and the defender's, by roll
}

// Teller puts events into their form for one viewer.
type Teller struct {
	narrator narrate.Narrator
	view     *game.View
	seen     []game.Change // by territory, as the viewer last knew it
}

// NewTeller returns a teller for the events that follow the present moment of a view. It must be told them all.
func NewTeller(v *game.View, names []string) *Teller {
	t := &Teller{narrator: narrate.Narrator{Map: v.Map(), Rules: v.Rules(), Names: names}, view: v, seen: make([]game.Change, v.Map().Size())}
	t.look()
	return t
}

func (t *Teller) look() {
	for at := range board.Territory(len(t.seen)) {
		t.seen[at] = game.Change{Territory: at, Owner: t.view.Owner(at), Armies: t.view.Armies(at), Unseen: !t.view.Sees(at)}
	}
}

// Tell returns one action's events, which must be those that the viewer may know of.
func (t *Teller) Tell(events iter.Seq[game.Event]) []Event {
	told := []Event{}
	for e := range events {
		told = append(told, t.tell(e))
	}
	t.look()
	return told
}

func (t *Teller) tell(e game.Event) Event {
	told := Event{Text: t.narrator.Event(e)}
	if e.Kind == game.EventOver && t.view.Result().Ending == game.Capped {
		told.Text = t.lastRoundOver()
	}
	if e.Kind == game.EventLastRound {
		if why, ok := roundcap.Explain(t.view, e.Amount); ok {
			told.Text = why
		}
	}
	e.Rolls = e.Rolls[max(len(e.Rolls)-maxRolls, 0):]
	told.Event = wire.FromEvent(e)
	for _, c := range e.Changes {
		if t.seen[c.Territory] != c { // an event also lists what it touched and left as it was
			t.seen[c.Territory] = c
			told.Changes = append(told.Changes, [3]int{int(c.Territory), int(c.Owner), c.Armies})
			if c.Unseen {
				told.Unseen = append(told.Unseen, int(c.Territory))
			}
		}
	}
	for _, roll := range e.Rolls {
		attacker, defender := roll.Losses()
		told.Losses = append(told.Losses, [2]int{attacker, defender})
	}
	return told
}

// lastRoundOver says who is placed first in a game that has been capped.
func (t *Teller) lastRoundOver() string {
	var first []string
	places := t.view.Result().Places
	for s := range game.Seat(t.view.Players()) {
		if places[s] == 1 {
			first = append(first, t.narrator.Name(s))
		}
	}
	return "The last round is over. First place, by land and then armies, goes to " + text.List(first, "and") + "."
}

// Handover tells that a seat has passed to a strategy, or to "human".
func (t *Teller) Handover(s game.Seat, player string) Event {
	if player == "human" {
		return t.notice("handover", s, "%s takes the seat back from the bot.")
	}
	return t.notice("handover", s, "A bot (%[2]s) now plays for %[1]s.", player)
}

// Missed tells that a seat has run out of time in a phase.
func (t *Teller) Missed(s game.Seat, phase game.Phase) Event {
	switch phase {
	case game.PhaseDefend:
		if t.view.Rules().Fog {
			return t.notice("missed", s, "%s did not choose in time, and defends with the most dice for the rest of this turn.")
		}
		return t.notice("missed", s, "%s did not choose in time, and defends with the most dice from now on.")
	case game.PhaseOrders:
		return t.notice("missed", s, "%s ran out of time; the orders are sealed as they stand, and any armies left over are deployed.")
	}
	return t.notice("missed", s, "%s ran out of time; a stand-in finishes the turn.")
}

// notice makes an event of the server's own. The first argument of its sentence is the seat's name.
func (t *Teller) notice(kind string, s game.Seat, sentence string, more ...any) Event {
	return Event{Event: wire.Event{Type: kind, Seat: &s}, Text: fmt.Sprintf(sentence, append([]any{t.narrator.Name(s)}, more...)...)}
}
