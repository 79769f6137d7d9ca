package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// router grows a forest of attacks from the mover's territories over the wanted ones.
type router struct {
	wanted  []bool
	root    []board.Territory // where the armies on a held territory set out from, or None
	surplus []float32         // by root: its armies less the tolls of its attacks
	load    []float32         // the tolls of the attacks that go through a territory
	gain    []float32         // of the best road to a territory: armies left on arrival
	via     []board.Territory // the step before, on that road
	queue   []board.Territory
	attacks []step
	steps   []step
}

func resized[T any](list []T, size int) []T { return slices.Grow(list[:0], size)[:size] }

// route returns placements and attacks that take so many of the wanted territories,
// or nil if the armies fall far short. Every way after the first has a whim of its own.
func (s *search) route(l *line, count, way int) []step {
	whim := float32(min(way, 1))
	r, n := &s.router, len(l.Owner)
	r.root, r.surplus, r.attacks = resized(r.root, n), resized(r.surplus, n), r.attacks[:0]
	wanted := 0
	for t, owner := range l.Owner {
		if r.root[t], r.surplus[t] = board.None, l.Armies[t]-1; owner == l.Mover {
			r.root[t] = board.Territory(t)
		} else if r.wanted[t] {
			wanted++
		}
	}
	s.examined++
	var debt, paid float32
	head := board.None
	for range min(count, wanted) {
		start := len(r.attacks)
		if to := s.onward(l, head, l.pool-debt, whim); to != board.None {
			r.attacks = append(r.attacks, step{kind: attack, from: head, to: to})
		} else if !s.findRoad(l, whim) {
			return nil
		}
		for _, a := range r.attacks[start:] {
			root, toll := r.root[a.from], s.Toll(&l.State, a.to)
			debt += min(max(toll-r.surplus[root], 0), toll)
			r.surplus[root] -= toll
			r.root[a.to], r.wanted[a.to], head, paid = root, false, a.to, paid+toll
		}
		if debt > l.pool+eval.Sqrt(paid)+1 {
			return nil
		}
	}
	return s.provision(l)
}

// exits counts the wanted neighbours of a territory.
func (s *search) exits(t board.Territory) (count float32) {
	for _, to := range s.Out[t] {
		if s.router.wanted[to] {
			count++
		}
	}
	return count
}

// onward picks the next target of the stack at head: the one with the fewest
// ways on, which leaves the rest connected. It passes over a target that the
// stack cannot afford, or that a fresh stack beside it can.
func (s *search) onward(l *line, head board.Territory, credit, whim float32) board.Territory {
	r, best, fewest := &s.router, board.None, float32(1e9)
	if head == board.None || !s.mayLead(head) {
		return best
	}
	left := r.surplus[r.root[head]]
	for _, to := range s.Out[head] {
		toll := s.Toll(&l.State, to)
		if !r.wanted[to] || toll > max(left, 0)+credit {
			continue
		}
		if slices.ContainsFunc(s.In[to], func(from board.Territory) bool {
			return r.root[from] == from && from != r.root[head] && r.surplus[from] > max(left, toll)
		}) {
			continue
		}
		if exits := s.exits(to) + mul(2*whim, s.random.unit()); exits < fewest {
			best, fewest = to, exits
		}
	}
	return best
}

// findRoad adds the attacks that bring the most armies to some wanted territory.
func (s *search) findRoad(l *line, whim float32) bool {
	const unreached = -1e30
	r, n := &s.router, len(l.Owner)
	r.gain, r.via, r.queue = resized(r.gain, n), resized(r.via, n), r.queue[:0]
	for t, root := range r.root {
		if r.gain[t] = unreached; root != board.None {
			// Spare armies count for less than tolls, which are lost for good.
			surplus := max(r.surplus[root], 0)
			r.gain[t], r.queue = mul(surplus, 0.6-mul(0.5*whim, s.random.unit())), append(r.queue, board.Territory(t))
		}
	}
	best, most := board.None, float32(unreached)
	for i := 0; i < len(r.queue); i++ {
		from := r.queue[i]
		for _, to := range s.Out[from] {
			if r.root[to] != board.None || s.Allied(l.Owner[to], l.Mover) || !s.mayLead(from) {
				continue
			}
			gain := r.gain[from] - s.Toll(&l.State, to)
			if gain <= r.gain[to] || gain <= most {
				continue
			}
			if r.gain[to], r.via[to] = gain, from; !r.wanted[to] {
				r.queue = append(r.queue, to)
			} else if gain -= mul(0.4, s.exits(to)) + mul(2*whim, s.random.unit()); gain > most {
				best, most = to, gain
			}
		}
	}
	start := len(r.attacks)
	for to := best; to != board.None && r.root[to] == board.None; to = r.via[to] {
		r.attacks = append(r.attacks, step{kind: attack, from: r.via[to], to: to})
	}
	slices.Reverse(r.attacks[start:])
	return best != board.None
}

// provision shares the armies out over a forest of attacks: at each fork by the
// tolls ahead, and the pool so that every root has a like margin for bad luck.
func (s *search) provision(l *line) []step {
	r := &s.router
	r.load, r.steps = resized(r.load, len(l.Owner)), r.steps[:0]
	clear(r.load)
	for i := len(r.attacks) - 1; i >= 0; i-- {
		a := &r.attacks[i]
		if behind, ahead := r.load[a.from], r.load[a.to]; behind > 0 {
			behind, ahead = behind+eval.Sqrt(behind), ahead+eval.Sqrt(ahead)
			a.amount = behind / (behind + ahead)
		}
		r.load[a.from] += r.load[a.to] + s.Toll(&l.State, a.to)
	}
	for t, owner := range l.Owner {
		if owner == l.Mover && r.load[t] > 0 {
			r.steps = append(r.steps, step{kind: place, to: board.Territory(t)})
		}
	}
	for pool := l.pool; pool >= 1 && len(r.steps) > 0; {
		neediest, least := 0, float32(1e30)
		for i, st := range r.steps {
			if margin := (r.surplus[st.to] + st.amount) / eval.Sqrt(r.load[st.to]+1); margin < least {
				neediest, least = i, margin
			}
		}
		part := float32(1 + int(pool)/16)
		r.steps[neediest].amount += part
		pool -= part
	}
	r.steps = append(r.steps, r.attacks...)
	return r.steps
}
