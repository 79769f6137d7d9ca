package search

import (
	"math"
	"slices"

	"github.com/sortie/sortie/board"
)

// edit is a change to a [sketch]'s traffic that is on trial.
type edit struct {
	shifts  []shift
	touched []board.Territory
	results []result // of each touched territory
	// The seat's roads with armies on them, and its territories with new ones. Both may list some that no longer have.
	used   []int
	funded []board.Territory
}

// shift moves armies from one road to another. If those start apart, it moves a deployment.
type shift struct {
	from, to int
	armies   int64
}

// climb tries so many changes for each of the seat's territories, and keeps those that gain.
func (s *sketch) climb(tries int) {
	for left, stale := tries*len(s.own), 0; left > 0; left, stale = left-1, stale-1 {
		if stale <= 0 {
			s.takeStock()
			stale = 2 * len(s.own)
		}
		if len(s.used) == 0 {
			return
		}
		s.propose()
		s.keep(0)
	}
}

func (s *sketch) takeStock() {
	s.used, s.funded = s.used[:0], s.funded[:0]
	for _, t := range s.own {
		for i := s.first[t]; i < s.first[t+1]; i++ {
			if s.flow[i] > 0 {
				s.used = append(s.used, i)
			}
		}
		if s.deployed(s.flow, t) > 0 {
			s.funded = append(s.funded, t)
		}
	}
}

// propose puts a change on trial. The seat must have armies to move.
func (s *sketch) propose() {
	s.shifts, s.touched = s.shifts[:0], s.touched[:0]
	from := oneOf(&s.random, s.used...)
	source := s.roads[from].from
	switch kind := s.random.below(16); {
	case kind < 8:
		to := s.anyRoad(source)
		s.shift(from, to, s.portion(s.flow[from], to))
	case kind < 10:
		to := s.anyRoad(source)
		s.gather(source, to, s.portion(s.free[source]+s.deployed(s.flow, source), to))
		if s.random.below(2) == 0 {
			s.fund(to, true)
		}
	case kind < 14:
		s.fund(s.anyRoad(oneOf(&s.random, s.front...)), false)
	default:
		s.converge(s.roads[s.anyRoad(source)].to)
	}
}

func (s *sketch) anyRoad(from board.Territory) int {
	return s.first[from] + s.random.below(s.first[from+1]-s.first[from])
}

// portion picks how many of some armies take a road: all, any number, one, or just
// enough to win at its end in one of the samples, or to win there without loss.
func (s *sketch) portion(most int64, to int) int64 {
	switch kind := s.random.below(8); {
	case kind < 3 || most <= 1:
		return most
	case kind == 3:
		return 1
	case kind > 5:
		f, k := &s.fields[s.roads[to].to], s.random.below(samples)
		lacking := max(f.foes[k]*int64(kind-5), f.foes[k]+1) - f.friends[k]
		for _, i := range f.own {
			lacking -= s.flow[i]
		}
		if lacking > 0 {
			return min(lacking, most)
		}
	}
	return 1 + int64(s.random.below(int(min(most, 1<<30))))
}

// gather moves up to so many armies from the roads of a territory to a road.
func (s *sketch) gather(source board.Territory, to int, armies int64) {
	from := s.anyRoad(source)
	for range s.leaving(s.flow, source) {
		if from != to {
			moved := min(armies, s.flow[from])
			s.shift(from, to, moved)
			armies -= moved
		}
		if from++; from == s.first[source+1] {
			from = s.first[source]
		}
	}
}

// fund moves a part of one deployment to a road, or the whole of all.
func (s *sketch) fund(to int, all bool) {
	switch {
	case all:
		for _, source := range s.funded {
			if source != s.roads[to].from {
				s.gather(source, to, s.deployed(s.flow, source))
				s.regroup(source)
			}
		}
	case len(s.funded) > 0:
		source := oneOf(&s.random, s.funded...)
		s.gather(source, to, s.portion(s.deployed(s.flow, source), to))
		if source != s.roads[to].from {
			s.regroup(source)
		}
	}
}

// regroup at times joins the armies that a territory has left, most often at home.
func (s *sketch) regroup(t board.Territory) {
	if s.random.below(2) == 0 {
		s.gather(t, oneOf(&s.random, s.first[t], s.anyRoad(t)), math.MaxInt64)
	}
}

// converge sends most of the armies in and around a territory there, and at times all the new ones.
func (s *sketch) converge(t board.Territory) {
	own := s.fields[t].own
	for _, to := range own {
		if source := s.roads[to].from; s.random.below(4) > 0 {
			s.gather(source, to, math.MaxInt64)
		}
	}
	if s.random.below(2) == 0 {
		s.fund(oneOf(&s.random, own...), true)
	}
}

func (s *sketch) shift(from, to int, armies int64) {
	if armies == 0 || from == to {
		return
	}
	s.flow[from] -= armies
	s.flow[to] += armies
	s.shifts = append(s.shifts, shift{from, to, armies})
	for _, i := range [...]int{from, to} {
		if s.touch(s.roads[i].to); s.opposed[i] {
			s.touch(s.roads[i].from)
		}
	}
}

func (s *sketch) touch(t board.Territory) {
	if !slices.Contains(s.touched, t) {
		s.touched = append(s.touched, t)
	}
}

// keep keeps the change on trial if it gains more than a bar, and else takes it back.
func (s *sketch) keep(bar int64) bool {
	var gain int64
	var newlyWon uint32
	s.results = s.results[:0]
	for _, t := range s.touched {
		r, was := s.fight(t), &s.fields[t]
		s.results, gain, newlyWon = append(s.results, r), gain+r.worth-was.worth, newlyWon|r.won&^was.won
	}
	// Most changes lose with no hope of making it up in continents.
	if gain > bar || newlyWon != 0 {
		if s.exchange() > bar {
			return true
		}
		s.exchange()
	}
	s.unshift()
	return false
}

// exchange swaps the results on trial with those noted, and returns what that gains.
func (s *sketch) exchange() (gain int64) {
	for i, t := range s.touched {
		was := s.fields[t].result
		gain += s.note(t, s.results[i])
		s.results[i] = was
	}
	return gain
}

// undo takes back the change that was last kept.
func (s *sketch) undo() {
	s.exchange()
	s.unshift()
}

func (s *sketch) unshift() {
	for _, sh := range s.shifts {
		s.flow[sh.from] += sh.armies
		s.flow[sh.to] -= sh.armies
	}
}
