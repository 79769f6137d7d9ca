package bot

import (
	"cmp"
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// supply moves inner armies towards the border. Its buffers are sized once for a map.
type supply struct {
	board *board.Map
	steps []int16           // 1 on a border, one more for each move away, 0 where none can be reached
	first []board.Territory // the first step on the way to each territory, plus 1; 0 where none is known
	queue []board.Territory
}

// fortify moves all but one army from the strongest inner territory one step
// towards the nearest border, or else ends the turn.
func (s *supply) fortify(v *game.View) game.Action {
	from, most := strongestSource(v, false)
	if from == board.None {
		return game.EndTurn()
	}
	if to := s.firstStep(v, from); to != board.None {
		return game.Fortify(from, to, most-1)
	}
	return game.EndTurn()
}

// firstStep returns the earliest neighbour of an inner territory that lies on a
// shortest way to a border. For one stack this beats a whole survey.
func (s *supply) firstStep(v *game.View, from board.Territory) board.Territory {
	side := ground.Of(v)
	z, place := side.Land().At(from)
	if steps := side.TowardsBorder(z, place); steps != 0 {
		return z.Territory(ground.Lowest(steps))
	}
	s.prepare(v.Map())
	clear(s.first)
	queue := append(s.queue[:0], from)
	for i := 0; i < len(queue); i++ {
		for _, t := range s.board.Neighbours(queue[i]) {
			if s.first[t] != 0 || t == from {
				continue
			}
			s.first[t] = cmp.Or(s.first[queue[i]], t+1)
			if v.IsBorder(t) {
				return s.first[t] - 1
			}
			queue = append(queue, t)
		}
	}
	return board.None
}

// survey measures every own territory's distance to a border, searching back from the borders.
func (s *supply) survey(v *game.View) {
	s.prepare(v.Map())
	clear(s.steps)
	queue := s.queue[:0]
	for t := range v.Own() {
		if v.IsBorder(t) {
			s.steps[t], queue = 1, append(queue, t)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, t := range s.board.Incoming(queue[i]) {
			if s.steps[t] == 0 && v.Owner(t) == v.Seat() {
				s.steps[t], queue = s.steps[queue[i]]+1, append(queue, t)
			}
		}
	}
}

func (s *supply) prepare(m *board.Map) {
	if s.board != m {
		*s = supply{m, make([]int16, m.Size()), make([]board.Territory, m.Size()), make([]board.Territory, m.Size())}
	}
}

// nearer yields the neighbours that the last survey found nearer to a border.
func (s *supply) nearer(from board.Territory) iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		for _, to := range s.board.Neighbours(from) {
			if s.steps[to] > 0 && s.steps[to] == s.steps[from]-1 && !yield(to) {
				return
			}
		}
	}
}
