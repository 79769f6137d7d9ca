package bot

import (
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// supply moves inner armies towards the border. Its buffers are sized once for a map.
type supply struct {
	board    *board.Map
	incoming [][]board.Territory
	steps    []int16 // 1 on a border, one more for each move away, 0 where none can be reached
	queue    []board.Territory
}

// fortify moves all but one army from the strongest inner territory one step
// towards the nearest border, or else ends the turn.
func (s *supply) fortify(v *game.View) game.Action {
	from, most := board.None, 1
	for t := range v.Sources() {
		if v.Armies(t) > most && !v.IsBorder(t) {
			from, most = t, v.Armies(t)
		}
	}
	if from == board.None {
		return game.EndTurn()
	}
	for _, to := range v.Map().Neighbours(from) {
		if v.IsBorder(to) {
			return game.Fortify(from, to, most-1)
		}
	}
	s.survey(v)
	for to := range s.nearer(from) {
		return game.Fortify(from, to, most-1)
	}
	return game.EndTurn()
}

// survey measures every own territory's distance to a border, searching back from the borders.
func (s *supply) survey(v *game.View) {
	if s.board != v.Map() {
		s.learn(v.Map())
	}
	clear(s.steps)
	queue := s.queue[:0]
	for t := range v.Own() {
		if v.IsBorder(t) {
			s.steps[t], queue = 1, append(queue, t)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, t := range s.incoming[queue[i]] {
			if s.steps[t] == 0 && v.Owner(t) == v.Seat() {
				s.steps[t], queue = s.steps[queue[i]]+1, append(queue, t)
			}
		}
	}
}

func (s *supply) learn(m *board.Map) {
	*s = supply{m, make([][]board.Territory, m.Size()), make([]int16, m.Size()), make([]board.Territory, m.Size())}
	for from := range board.Territory(m.Size()) {
		for _, to := range m.Neighbours(from) {
			s.incoming[to] = append(s.incoming[to], from)
		}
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
