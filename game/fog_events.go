package game

import (
	"slices"

	"github.com/sortie/sortie/board"
)

// shareEvents tells each sight the last action's events, by what it saw before
// that action. The referee's events keep as their audience only those who were told them whole.
func (g *Game) shareEvents() {
	for _, s := range g.sights {
		s.events = s.events[:0]
		audience := s.viewer
		if audience == 0 {
			audience = Nobody.only()
		}
		for j := range g.events {
			e := &g.events[j]
			told, whole := s.witness(*e, g.public.battle.To)
			if told.audience &= audience; told.audience != 0 {
				s.events = append(s.events, told)
			}
			if !whole {
				e.audience &^= audience
			}
		}
	}
}

// witness returns an event as the viewers are told it, with no audience if they
// are not. The battlefield is where the turn's last battle was.
func (s *sight) witness(e Event, battlefield board.Territory) (told Event, whole bool) {
	unseen := func(t board.Territory) bool { return t != board.None && isUnseen(s.land, t) }
	told = e
	told.Changes = slices.DeleteFunc(slices.Clone(e.Changes), func(c Change) bool { return unseen(c.Territory) })
	fromUnseen, toUnseen := unseen(e.From), unseen(e.To)
	switch {
	case e.Kind == EventTurn && !s.viewer.has(e.Seat):
		told.Amount = 0
		return told, false
	case e.Kind == EventEliminated && e.Other != Nobody && unseen(battlefield):
		told.Other, told.Amount = Nobody, 0
		return told, false
	case e.Kind == EventCapital, !fromUnseen && !toUnseen:
		return told, len(told.Changes) == len(e.Changes)
	case e.Kind == EventTrade:
		told.To = board.None
	case toUnseen && (fromUnseen || e.From == board.None || e.Kind == EventAttack):
		return Event{}, false
	case fromUnseen:
		told.From = board.None
		if e.Rolls != nil { // the attacker's numbers are those of its territory
			told.Forces = []Force{{Seat: e.Forces[0].Seat, Ally: Nobody}, e.Forces[1]}
		}
	default:
		hideTarget(&told)
	}
	return told, false
}

// hideTarget leaves of a move into the fog only what shows where it started.
func hideTarget(e *Event) {
	e.To, e.Other = board.None, Nobody
	switch e.Kind {
	case EventBattle:
		e.Seat, e.Rolls, e.Forces = Nobody, nil, []Force{e.Forces[0], {Seat: Nobody, Ally: Nobody, Defender: true}}
	case EventStranded: // that their home has fallen is out of sight too
		e.Kind = EventReturn
	}
}
