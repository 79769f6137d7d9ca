package game

import (
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
)

// EventKind says what an [Event] tells, and so which of its fields are set.
type EventKind uint8

// The kinds of event.
const (
	EventRound      EventKind = iota + 1 // simultaneous round number Amount begins
	EventTurn                            // Seat's turn begins, with an income of Amount
	EventClaim                           // Seat claims To
	EventPlace                           // Seat places or deploys Amount armies on To
	EventTrade                           // Seat trades Cards for Amount armies, and 2 more on To unless that is None
	EventAttack                          // Seat attacks To from From with Amount dice, and waits for Other's
	EventBattle                          // Forces fight in To, which Seat then holds; in a turn they came From, and threw Rolls
	EventClash                           // Forces meet on the border of From and To, and Seat marches on
	EventOccupy                          // Seat moves Amount armies into To, just taken; in a turn they come From
	EventFortify                         // Seat moves Amount armies From To
	EventMarch                           // Seat's column of Amount armies leaves From for To, in support of Other if any
	EventReturn                          // Amount of Seat's supporters go home From To
	EventStranded                        // as EventReturn, but their home has fallen and they are lost
	EventDraw                            // Seat draws a card
	EventCards                           // secret: Seat receives Cards, from Other or from the deck
	EventSeal                            // Seat seals its orders
	EventUnseal                          // Seat reopens them
	EventEliminated                      // Seat is out; in a turn Other did it, and wins Amount cards
	EventResign                          // Seat resigns
	EventLastRound                       // the game will be capped after round Amount, or not at all if 0
	EventOver                            // the game is over, won by Seat, with its team, if anybody; after a [Stop], Amount is its Ending
	EventCapital                         // Seat names To as its capital
	EventMission                         // secret: Seat is dealt Mission
)

// Event is one thing that happened. Seats and territories that its kind does
// not use are [Nobody] and [board.None]. So are those that fog hides, and a hidden number is 0.
type Event struct {
	Kind        EventKind
	Seat, Other Seat
	From, To    board.Territory
	Amount      int
	Cards       []board.Card
	Forces      []Force // in a turn, the attacker's and then the defender's; else in seat order
	Rolls       []combat.Roll
	Mission     *board.Mission // the map's own, and not to be modified
	// Changes is how the territories that the event touched stand after it. Under
	// fog an action's last event also has those that came into sight, or went out of it.
	Changes []Change

	audience seatSet // who may be told; empty in an event that no game emitted
}

// Change is a territory's new owner and armies.
type Change struct {
	Territory board.Territory
	Owner     Seat
	Armies    int
	Unseen    bool // it has gone out of sight, and so reads as Nobody's, with no armies
}

// changes returns how some territories stand, passing over [board.None].
func (p *public) changes(territories ...board.Territory) (changes []Change) {
	for _, t := range territories {
		if t != board.None {
			changes = append(changes, Change{Territory: t, Owner: p.owner(t), Armies: p.land.Armies(t)})
		}
	}
	return changes
}

// Force is one player's part in a battle.
type Force struct {
	Seat      Seat
	Ally      Seat // whom it supports, or Nobody
	Defender  bool
	Armies    int
	Survivors int
}

// VisibleTo reports whether a seat, or with [Nobody] a spectator, may be told of the event.
func (e Event) VisibleTo(s Seat) bool {
	if e.audience == 0 {
		return e.Kind != EventCards || e.Seat == s
	}
	if s < 0 || s >= MaxPlayers {
		s = Nobody
	}
	return e.audience.has(s)
}

// Events returns what the last accepted action led to or, before the first, how
// the game opens. The next action reuses the slice, but each event may be kept.
// It is the referee's account: pass a seat only [Game.EventsFor] it.
func (g *Game) Events() []Event { return g.events }

// EventsFor yields [Game.Events] as a seat, or with [Nobody] a spectator, is told
// them. Under fog that includes parts of events that are not [Event.VisibleTo] it whole.
func (g *Game) EventsFor(s Seat) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		events := g.events
		if g.sights != nil && g.eventsKept {
			events = g.sightOf(g.View(s).seat).events
		}
		for _, e := range events {
			if e.VisibleTo(s) && !yield(e) {
				return
			}
		}
	}
}

// KeepEvents turns [Game.Events] off or on again. A game plays the same either
// way, but without events it is faster and allocates nothing.
func (g *Game) KeepEvents(keep bool) { g.keepEvents = keep }

// EventsKept reports whether [Game.Events] and [Game.Luck] tell of the last action.
func (g *Game) EventsKept() bool { return g.eventsKept }

// emit adds a public event that has just changed from and to, and returns it for more fields to be set.
func (g *Game) emit(kind EventKind, seat Seat, from, to board.Territory, amount int) *Event {
	g.events = append(g.events, Event{
		Kind: kind, Seat: seat, Other: Nobody, From: from, To: to, Amount: amount,
		Changes: g.public.changes(from, to), audience: everybody,
	})
	return &g.events[len(g.events)-1]
}

// emitCards tells a seat and its team in secret of the cards that it receives, from a player or from [Nobody].
func (g *Game) emitCards(s, from Seat, cards []board.Card) {
	e := g.emit(EventCards, s, board.None, board.None, 0)
	e.Other, e.Cards, e.audience = from, cards, g.public.sides[s.slot()]
}

// tell adds an event if events are kept.
func (g *Game) tell(kind EventKind, seat Seat, from, to board.Territory, amount int) {
	if g.keepEvents {
		g.emitPlain(kind, seat, from, to, amount)
	}
}

// emitPlain stays out of line so that tell, which is on every hot path, is inlined.
//
//go:noinline
func (g *Game) emitPlain(kind EventKind, seat Seat, from, to board.Territory, amount int) {
	g.emit(kind, seat, from, to, amount)
}

// tellOf adds an event about a seat alone.
func (g *Game) tellOf(kind EventKind, seat Seat, amount int) {
	g.tell(kind, seat, board.None, board.None, amount)
}
