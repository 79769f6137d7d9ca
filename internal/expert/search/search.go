package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// search finds the best plan for the rest of a turn: a beam search over
// conquests and whole campaigns, whose best few lines are then polished.
type search struct {
	*eval.Judge
	style      Style
	side       eval.Side // for whom positions are judged
	effort     int       // the style's, on this map
	random     generator
	lapses     lapses
	impatience float32 // how much progress is worth for its own sake
	restraint  float32 // what each of the first few conquests costs that earn no card
	lastRound  bool    // after this one the most land comes first
	cardCounts bool    // see [CardCounts]
	examined   int     // positions, this turn
	limit      int     // of examined, for the search under way

	// leastSuccess is the least chance that all of a plan's attacks may have together.
	leastSuccess float32

	// witness, if not nil, is shown each position as it is appraised.
	witness func(*line)

	// sources, if not empty, marks the only territories that may attack in this turn.
	sources []bool

	free       []*line
	level      beam
	finalists  beam
	candidates []candidateAttack
	trial      []step
	router     router
	places     []board.Territory
	distance   []int
}

// mayLead reports whether the rules let an attack start from t, once it is held.
func (s *search) mayLead(t board.Territory) bool { return len(s.sources) == 0 || s.sources[t] }

// beam keeps the best few lines, best first, no two of them alike.
type beam struct {
	lines []*line
	width int
}

func (b *beam) bar() float32 {
	if len(b.lines) < b.width {
		return -1
	}
	return b.lines[len(b.lines)-1].score()
}

// hasMomentum reports whether a line ends in a stack that could well go on.
func (l *line) hasMomentum() bool { return l.head != board.None && l.Armies[l.head] > 4 }

// offer gives a line to a beam, which releases whatever it has no room for.
func (s *search) offer(b *beam, l *line) {
	twin := slices.IndexFunc(b.lines, func(o *line) bool {
		return o.taken == l.taken && o.head == l.head && o.Traded == l.Traded && o.hasMomentum() == l.hasMomentum()
	})
	if twin < 0 && len(b.lines) == b.width {
		twin = b.width - 1
	}
	if twin >= 0 {
		if b.lines[twin].score() >= l.score() {
			s.release(l)
			return
		}
		s.release(b.lines[twin])
		b.lines = slices.Delete(b.lines, twin, twin+1)
	}
	at := len(b.lines)
	for at > 0 && b.lines[at-1].score() < l.score() {
		at--
	}
	b.lines = slices.Insert(b.lines, at, l)
}

// best returns the best line from any of the roots, within about so many
// positions. The plan so far, if any, starts from the first root.
func (s *search) best(roots []*line, plan []step, budget int) *line {
	if s.style.Priorities != nil {
		return s.byPriority(roots)
	}
	if s.prepare(budget); s.lapses.impulsive {
		return s.impulse(roots[0])
	}
	s.explore(roots, plan, budget)
	return s.choose(roots, budget/3)
}

// prepare empties the beams for a search of about so many positions.
func (s *search) prepare(budget int) {
	s.limit = s.examined + budget*2/3
	s.level = beam{s.level.lines[:0], 1 + budget/150}
	s.finalists = beam{s.finalists.lines[:0], min(2+budget/250, 12)}
}

// explore fills the finalists with the best lines that it finds, not yet fortified or polished.
func (s *search) explore(roots []*line, plan []step, budget int) {
	for _, root := range roots {
		s.standStill(root)
		s.campaigns(root, 1+budget/400)
		s.extend(root, 6+budget/20)
	}
	if len(plan) > 0 {
		if l := s.replay(roots[0], withoutFortify(plan)); l != nil {
			s.offer(&s.level, l)
		}
	}
	var parents []*line
	for stale := 0; len(s.level.lines) > 0; {
		parents, s.level.lines = s.level.lines, parents[:0]
		if stale++; parents[0].score() > s.finalists.lines[0].score() {
			stale = 0
		}
		for i, parent := range parents {
			// A line that still improves may overrun the budget: it is the turn's main business.
			if stale < 3 && s.examined < s.limit || i == 0 && stale == 0 && s.examined < s.limit+budget {
				if parent.cashed || i == 0 && budget > 300 {
					s.campaigns(parent, 1)
				}
				s.extend(parent, 4+budget/150)
			}
			s.offer(&s.finalists, parent)
		}
	}
}

func withoutFortify(plan []step) []step {
	if last := len(plan) - 1; last >= 0 && plan[last].kind == fortify {
		return plan[:last]
	}
	return plan
}

// standStill offers the plans that attack nothing.
func (s *search) standStill(root *line) {
	l := s.fork(root)
	l.head = s.strongestBorder(&l.State)
	l.place(l.head, l.pool)
	l.worth = s.appraise(l)
	s.offer(&s.finalists, l)
}

// candidateAttack is an attack worth a look.
type candidateAttack struct {
	from, to board.Territory
	promise  float32
}

// extend offers a line's most promising next conquests to the next level.
func (s *search) extend(parent *line, most int) {
	for _, o := range s.promising(parent, most) {
		defender := parent.Owner[o.to]
		parent.Owner[o.to] = parent.Mover
		ahead, behind := s.IsBorder(&parent.State, o.to), s.IsBorder(&parent.State, o.from)
		parent.Owner[o.to] = defender
		choice := parent.Armies[o.from]+parent.pool-s.Toll(&parent.State, o.to) > 3.5
		if ahead || !behind || !choice {
			s.try(parent, o, 0)
		}
		if behind && choice {
			s.try(parent, o, 1)
		}
	}
}

func (s *search) try(parent *line, o candidateAttack, stay float32) {
	l := s.fork(parent)
	if !s.attack(l, o.from, o.to, stay, anyDoubt) {
		s.release(l)
		return
	}
	// Defeat is judged only for a line that would be kept if defeat cost nothing.
	if l.worth = s.appraise(l); l.doubt > finalDoubt && l.score() > s.level.bar() {
		worth := l.worth
		s.release(l)
		l = s.fork(parent)
		s.attack(l, o.from, o.to, stay, finalDoubt)
		l.worth = worth
	}
	s.offer(&s.level, l)
}

// promising ranks the possible attacks by rule of thumb, and returns the first few.
func (s *search) promising(l *line, most int) []candidateAttack {
	list := s.candidates[:0]
	for i, owner := range l.Owner {
		from := board.Territory(i)
		force := l.Armies[from] + l.pool - 1
		if owner != l.Mover || force < 1 || !s.mayLead(from) {
			continue
		}
		for _, to := range s.Out[from] {
			toll := s.Toll(&l.State, to)
			if s.Allied(l.Owner[to], l.Mover) || force < mul(0.7, s.Defence(&l.State, to))+0.5 {
				continue
			}
			promise := min(force/toll, 2.5) + l.Armies[from]/(force+1) - toll/(toll+4) + s.interest(&l.State, l.Mover, to) + mul(0.3, s.random.unit())
			if from == l.head {
				promise += 0.7
			}
			at := len(list)
			for at > 0 && list[at-1].promise < promise {
				at--
			}
			if at < most {
				list = slices.Insert(list[:min(len(list), most-1)], at, candidateAttack{from, to, promise})
			}
		}
	}
	s.candidates = list
	return list
}

// interest is high where a conquest brings a continent nearer, or breaks one.
func (s *search) interest(state *eval.State, side eval.Side, t board.Territory) float32 {
	members := s.Map.Members(s.Map.ContinentOf(t))
	own, theirs := 1, 0
	for _, member := range members {
		switch owner := state.Owner[member]; {
		case s.Allied(owner, side):
			own++
		case s.Allied(owner, state.Owner[t]):
			theirs++
		}
	}
	share := float32(max(own, theirs)) / float32(len(members))
	if slices.Contains(s.Goals[side].Places, t) {
		return 1 + mul(0.5*share, share)
	}
	return mul(1.5*share, share)
}
