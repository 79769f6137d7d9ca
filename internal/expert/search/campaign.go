package search

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// campaigns offers long plans whose reward comes only at the end: eliminating a
// player, taking a continent, breaking one. Each is routed in so many ways.
func (s *search) campaigns(l *line, ways int) {
	r := &s.router
	s.hunts(l, 2*ways)
	s.pursue(l, 2*ways)
	force, largest := s.force(l)
	for i := range s.Regions {
		region := &s.Regions[i]
		holder, missing, toll := s.Holder(&l.State, region), 0, float32(0)
		if region.Bonus < 0 || s.Allied(holder, l.Mover) || s.examined > s.limit {
			continue
		}
		for _, t := range region.Members {
			if !s.Allied(l.Owner[t], l.Mover) {
				missing, toll = missing+1, toll+s.Toll(&l.State, t)
			}
		}
		want := func() {
			clear(r.wanted)
			for _, t := range region.Members {
				r.wanted[t] = !s.Allied(l.Owner[t], l.Mover)
			}
		}
		if holder != eval.Unowned {
			want()
			s.launch(l, s.route(l, 1, 0))
		}
		for way := 0; way < ways && toll < min(force, l.pool+largest+largest); way++ {
			if want(); !s.launch(l, s.route(l, missing, way)) {
				break
			}
		}
	}
}

// force returns the armies that the mover can attack with, and the largest stack of them.
func (s *search) force(l *line) (all, largest float32) {
	for t, owner := range l.Owner {
		if owner == l.Mover && l.Armies[t] > 1 && s.IsBorder(&l.State, board.Territory(t)) {
			all, largest = all+l.Armies[t]-1, max(largest, l.Armies[t]-1)
		}
	}
	return all + l.pool, largest
}

// hunts offers the best way found to eliminate each rival within reach. One that
// wins cards to trade at once may pay for the next, so the hunt goes on from it.
func (s *search) hunts(l *line, ways int) {
	s.router.wanted = resized(s.router.wanted, len(l.Owner))
	var tolls [eval.Unowned + 1]float32
	var land [eval.Unowned + 1]int
	for t, owner := range l.Owner {
		tolls[owner] += s.Toll(&l.State, board.Territory(t))
		land[owner]++
	}
	force, _ := s.force(l)
	for prey := range eval.Unowned {
		if s.Allied(prey, l.Mover) || land[prey] == 0 || land[prey] > s.lapses.horizon || tolls[prey] > mul(1.15, force)+2 {
			continue
		}
		var best *line
		for way := 0; way < ways && (way < 2 || best != nil); way++ {
			for t, owner := range l.Owner {
				s.router.wanted[t] = owner == prey
			}
			if steps := s.route(l, len(l.Owner), way); steps == nil {
				continue
			} else if found := s.replay(l, steps); found != nil {
				best = s.better(found, best)
			}
		}
		if best == nil {
			continue
		}
		if best.cashed && s.examined < 2*s.limit {
			s.hunts(best, (ways+1)/2)
		}
		s.offer(&s.level, best)
	}
}

// launch offers the line that a route makes, and reports whether there was a route.
func (s *search) launch(l *line, route []step) bool {
	if route == nil {
		return false
	}
	if result := s.replay(l, route); result != nil {
		s.offer(&s.level, result)
	}
	return true
}
