package search

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// pursue offers the ways to reach the game's goal in this turn, and else to take each capital.
func (s *search) pursue(l *line, ways int) {
	goal := &s.Goals[l.Mover]
	if !goal.Exists() {
		return
	}
	wanted := s.Wanted(nil, &l.State, l.Mover)
	more, _ := s.Short(&l.State, l.Mover)
	for way := range ways {
		if len(wanted) > 0 {
			s.want(wanted...)
			s.launch(l, s.route(l, len(wanted), way))
		} else {
			s.expand(l, more, way)
		}
	}
	for i := 0; i < len(wanted) && len(wanted) > 1 && s.Rules.Goal == game.GoalCapitals; i++ {
		s.want(wanted[i])
		s.launch(l, s.route(l, 1, 0))
	}
}

// want makes just those territories the router's targets.
func (s *search) want(targets ...board.Territory) {
	clear(s.router.wanted)
	for _, t := range targets {
		s.router.wanted[t] = true
	}
}

// expand offers a way to take so many weak territories, once those held have the garrisons that the goal asks.
func (s *search) expand(from *line, count, way int) {
	l, garrison := s.fork(from), float32(s.Goals[from.Mover].Garrison)
	for i, owner := range l.Owner {
		if t := board.Territory(i); owner == l.Mover && l.Armies[t] < garrison {
			l.place(t, float32(int(garrison-l.Armies[t]+0.99)))
		}
		s.router.wanted[i] = !s.Allied(owner, l.Mover) && l.Armies[i] < float32(3+2*way)
	}
	if count > 0 {
		s.launch(l, s.route(l, count, way))
	} else if len(l.steps) > len(from.steps) {
		l.place(s.strongestBorder(&l.State), l.pool)
		s.launch(l, []step{})
	}
	s.release(l)
}
