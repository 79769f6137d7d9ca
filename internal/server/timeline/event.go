// Package timeline turns a game's events into what the page shows: sentences,
// changes to the board, and replays with their charts.
package timeline

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/wire"
)

// maxRolls is how many of a battle's last rolls an event shows.
const maxRolls = 200

// Event is an event with its sentence and its effect on the board.
type Event struct {
	wire.Event
	Text    string   `json:"text"`
	Changes [][3]int `json:"changes,omitempty"` // territory, owner, armies
}

// Teller follows the board from event to event. It must be told every event, in order.
type Teller struct {
	narrator narrate.Narrator
	owners   []game.Seat
	armies   []int
	changes  [][3]int // by the event being told
}

// NewTeller returns a teller for the events that follow a position.
func NewTeller(v *game.View, names []string) *Teller {
	p := v.Position()
	return &Teller{narrator: narrate.Narrator{Map: v.Map(), Rules: v.Rules(), Names: names}, owners: p.Owners, armies: p.Armies}
}

// Tell returns those of the events that are visible.
func (t *Teller) Tell(events []game.Event, visible func(game.Event) bool) []Event {
	told := []Event{}
	for _, e := range events {
		t.changes = nil
		t.follow(e)
		if visible(e) {
			sentence := t.narrator.Event(e)
			e.Rolls = e.Rolls[max(len(e.Rolls)-maxRolls, 0):]
			told = append(told, Event{wire.FromEvent(e), sentence, t.changes})
		}
	}
	return told
}

func (t *Teller) set(at board.Territory, owner game.Seat, armies int) {
	if t.owners[at] != owner || t.armies[at] != armies {
		t.owners[at], t.armies[at] = owner, armies
		t.changes = append(t.changes, [3]int{int(at), int(owner), armies})
	}
}

func (t *Teller) add(at board.Territory, armies int) {
	if at != board.None {
		t.set(at, t.owners[at], t.armies[at]+armies)
	}
}

func (t *Teller) follow(e game.Event) {
	const cardBonus = 2
	switch e.Kind {
	case game.EventClaim:
		t.set(e.To, e.Seat, 1)
	case game.EventPlace, game.EventReturn:
		t.add(e.To, e.Amount)
	case game.EventTrade:
		t.add(e.To, cardBonus)
	case game.EventBattle:
		t.followBattle(e)
	case game.EventOccupy:
		t.add(e.From, -e.Amount)
		t.set(e.To, e.Seat, e.Amount)
	case game.EventFortify, game.EventMarch:
		t.add(e.From, -e.Amount)
		if t.owners[e.To] == e.Seat { // any other column arrives in a battle or an occupation
			t.add(e.To, e.Amount)
		}
	case game.EventResign:
		for at, owner := range t.owners {
			if owner == e.Seat {
				t.set(board.Territory(at), game.Neutral, t.armies[at])
			}
		}
	}
}

func (t *Teller) followBattle(e game.Event) {
	if e.From != board.None {
		t.add(e.From, e.Forces[0].Survivors-e.Forces[0].Armies)
		t.set(e.To, e.Seat, e.Forces[1].Survivors)
		return
	}
	held := 0
	for _, f := range e.Forces {
		if f.Ally == game.Nobody {
			held += f.Survivors
		}
	}
	t.set(e.To, e.Seat, held)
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
		return t.notice("missed", s, "%s did not choose in time, and defends with the most dice from now on.")
	case game.PhaseOrders:
		return t.notice("missed", s, "%s ran out of time; the orders are sealed as they stand.")
	}
	return t.notice("missed", s, "%s ran out of time; a stand-in finishes the turn.")
}

// notice makes an event of the server's own. The first argument of its sentence is the seat's name.
func (t *Teller) notice(kind string, s game.Seat, sentence string, more ...any) Event {
	return Event{Event: wire.Event{Type: kind, Seat: &s}, Text: fmt.Sprintf(sentence, append([]any{t.narrator.Name(s)}, more...)...)}
}
