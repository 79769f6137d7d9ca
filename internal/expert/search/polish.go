package search

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// choose polishes the finalists, the best of them most, and returns the winner.
func (s *search) choose(roots []*line, budget int) *line {
	lines, end := s.finalists.lines, s.examined+budget
	for i, l := range lines {
		lines[i] = s.withFortify(l, 2+budget/200)
	}
	for {
		slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(b.score(), a.score()) })
		if len(lines) == 1 {
			return lines[0]
		}
		keep := (len(lines) + 1) / 2
		s.release(lines[keep:]...)
		lines = lines[:keep]
		share := max(end-s.examined, budget/2) / (2*keep - 1)
		for i, l := range lines {
			root := roots[0]
			if len(l.steps) > 0 && l.steps[0].kind == trade {
				root = roots[1]
			}
			s.limit = s.examined + share
			lines[i] = s.polish(root, l)
		}
	}
}

// better returns the better of two lines, of which the second may be nil, and releases the other.
func (s *search) better(l, other *line) *line {
	if other == nil {
		return l
	}
	if other.score() > l.score() {
		l, other = other, l
	}
	s.release(other)
	return l
}

// polish tries small changes to where a line places armies and leaves them.
func (s *search) polish(root, l *line) *line {
	if len(l.steps) == 0 {
		return l
	}
	for tries := 0; s.examined < s.limit && tries < 12*len(l.steps)+int(min(root.pool, 20))*4; tries++ {
		s.trial = append(s.trial[:0], l.steps...)
		i := s.random.below(len(s.trial))
		if root.pool > 0 && s.random.below(2) == 0 {
			i = slices.IndexFunc(s.trial, func(st step) bool { return st.kind == place })
		}
		switch st := &s.trial[i]; {
		case st.kind == trade:
			continue
		case st.kind == place:
			s.shift(root, l, i)
		case st.kind == attack && i == len(withoutFortify(s.trial))-1 && s.random.below(4) == 0:
			s.trial = slices.Delete(s.trial, i, i+1)
		case l.Armies[st.from]+l.Armies[st.to] < 3 && i == len(s.trial)-1:
			continue
		default:
			st.amount = min(max(st.amount+mul(0.2, float32(s.random.below(6))-2.5), 0), 1)
			if st.amount == l.steps[i].amount {
				continue
			}
		}
		l = s.better(l, s.replay(root, s.trial))
	}
	return l
}

// shift moves some of the armies of one of the trial's placements elsewhere.
func (s *search) shift(root, l *line, i int) {
	s.places = s.places[:0]
	for t, owner := range root.Owner {
		if t := board.Territory(t); s.Allied(owner, root.Mover) && t != s.trial[i].to && s.IsBorder(&l.State, t) {
			s.places = append(s.places, t)
		}
	}
	for _, st := range s.trial {
		if st.kind == attack && st.from != s.trial[i].to && root.Owner[st.from] == root.Mover {
			s.places = append(s.places, st.from)
		}
	}
	if len(s.places) == 0 {
		return
	}
	// Of two places, the one that is stronger or guards a continent is the likelier use.
	to, other := s.places[s.random.below(len(s.places))], s.places[s.random.below(len(s.places))]
	if use := func(t board.Territory) float32 { return s.interest(&l.State, l.Mover, t) + l.Armies[t]/(l.Armies[t]+4) }; use(other) > use(to) {
		to = other
	}
	from := &s.trial[i]
	moved := float32(1 + s.random.below(int(from.amount)))
	if from.amount -= moved; from.amount < 1 {
		from.to, from.amount = to, moved
		return
	}
	s.trial = slices.Insert(s.trial, i, step{kind: place, to: to, amount: moved})
}

// withFortify ends a line with the best move from its few most mobile stacks, if any helps.
func (s *search) withFortify(l *line, sources int) *line {
	if l.pool > 0 {
		l.place(s.strongestBorder(&l.State), l.pool)
	}
	s.measureDepth(l)
	stacks := s.candidates[:0]
	for i, owner := range l.Owner {
		t := board.Territory(i)
		if owner == l.Mover && l.Armies[t] >= 2 && slices.ContainsFunc(s.Out[t], func(to board.Territory) bool { return s.Allied(l.Owner[to], owner) }) {
			stacks = append(stacks, candidateAttack{from: t, promise: mul(l.Armies[t]-1, float32(1+2*min(s.distance[t], 1)))})
		}
	}
	slices.SortStableFunc(stacks, func(a, b candidateAttack) int { return cmp.Compare(b.promise, a.promise) })
	s.candidates = stacks
	best, most := step{}, l.worth
	active, _ := s.force(l)
	weigh := func(st step) {
		from, to := l.Armies[st.from], l.Armies[st.to]
		l.fortify(st.from, st.to, st.amount)
		worth := s.appraise(l)
		// The judge sees that armies are inland, but not how far.
		if nearer := s.distance[st.from] - s.distance[st.to]; nearer > 0 {
			moved := from - l.Armies[st.from]
			worth += mul(0.004, moved/(moved+8)) + mul(0.04, moved/(moved+active))
		}
		l.Armies[st.from], l.Armies[st.to], l.steps = from, to, l.steps[:len(l.steps)-1]
		if worth > most {
			best, most = st, worth
		}
	}
	for _, o := range stacks[:min(len(stacks), sources)] {
		for _, to := range s.destinations(l, o.from, 3*sources) {
			weigh(step{fortify, o.from, to, 0})
			if sources > 2 && s.distance[o.from] == 0 && l.Armies[o.from] > 3 {
				weigh(step{fortify, o.from, to, 0.5})
			}
		}
	}
	if best.kind != fortify {
		return l
	}
	if chosen := best; sources > 2 && s.distance[best.from] == 0 && l.Armies[best.from] > 4 {
		weigh(step{fortify, chosen.from, chosen.to, chosen.amount + 0.25})
		weigh(step{fortify, chosen.from, chosen.to, 0.75 - chosen.amount})
	}
	l.fortify(best.from, best.to, best.amount)
	l.worth = s.appraise(l)
	return l
}

// measureDepth finds how many moves each of the mover's territories is from a border.
func (s *search) measureDepth(l *line) {
	queue := s.places[:0]
	s.distance = slices.Grow(s.distance[:0], len(l.Owner))[:len(l.Owner)]
	for i, owner := range l.Owner {
		if s.distance[i] = len(l.Owner); s.Allied(owner, l.Mover) && s.IsBorder(&l.State, board.Territory(i)) {
			s.distance[i], queue = 0, append(queue, board.Territory(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, t := range s.In[queue[i]] {
			if s.Allied(l.Owner[t], l.Mover) && s.distance[t] == len(l.Owner) {
				s.distance[t], queue = s.distance[queue[i]]+1, append(queue, t)
			}
		}
	}
	s.places = queue
}

// destinations lists where it makes sense to fortify to: borders, and the way to them.
func (s *search) destinations(l *line, from board.Territory, most int) []board.Territory {
	found := append(s.places[:0], from)
	for i := 0; i < len(found) && (i == 0 || s.Rules.Fortify != game.FortifyAdjacent); i++ {
		for _, to := range s.Out[found[i]] {
			if l.Owner[found[i]] == l.Mover && s.Allied(l.Owner[to], l.Mover) && !slices.Contains(found, to) {
				found = append(found, to)
			}
		}
	}
	s.places = found
	deepest := max(s.distance[from]-1, 0)
	if s.Rules.Fortify != game.FortifyAdjacent {
		deepest = 0
	}
	found = slices.DeleteFunc(found[1:], func(t board.Territory) bool { return s.distance[t] > deepest })
	slices.SortStableFunc(found, func(a, b board.Territory) int { return cmp.Compare(l.Armies[b], l.Armies[a]) })
	return found[:min(len(found), most)]
}
