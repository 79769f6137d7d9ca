package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// memory is the board as a seat last saw each territory, and as it guesses the rest.
type memory struct {
	owners []eval.Side
	armies []float32
	known  []bool
}

// Memory is what a seat remembers of the land under fog. The zero Memory has seen nothing.
type Memory struct{ memory }

// Memory returns a copy of what the player remembers.
func (p *Player) Memory() Memory { return Memory{p.memory.clone()} }

func (m memory) clone() memory {
	return memory{slices.Clone(m.owners), slices.Clone(m.armies), slices.Clone(m.known)}
}

// lift notes what is in sight, and fills in what the fog hides from a position.
func (m *memory) lift(v *game.View, g *eval.Geography, s *eval.State) {
	if n := len(s.Owner); len(m.owners) != n {
		*m = memory{make([]eval.Side, n), make([]float32, n), make([]bool, n)}
	}
	var hidden []board.Territory
	for i := range s.Owner {
		t := board.Territory(i)
		if v.Sees(t) {
			m.owners[t], m.armies[t], m.known[t] = s.Owner[t], s.Armies[t], true
			continue
		}
		// Land of the seat's own side is out of sight only because it has been lost.
		hidden = append(hidden, t)
		if owner := m.owners[t]; owner != eval.Unowned && (!v.Alive(game.Seat(owner)) || g.Allied(owner, s.Mover)) {
			m.known[t] = false
		}
	}
	var rivals []eval.Side
	for seat := range otherSeats(v) {
		if !v.Allied(seat, v.Seat()) {
			rivals = append(rivals, eval.Side(seat))
		}
	}
	if len(hidden) > 0 && len(rivals) > 0 {
		m.guessOwners(g, s, hidden, rivals)
		m.guessArmies(s, hidden, rivals)
	}
}

// guessOwners leaves hidden land with whoever last held it, or else gives it to the
// rival beside it who has least. A rival who is in the game must have some.
func (m *memory) guessOwners(g *eval.Geography, s *eval.State, hidden []board.Territory, rivals []eval.Side) {
	var land [eval.Unowned + 1]int
	for t, known := range m.known {
		if known {
			s.Owner[t] = m.owners[t]
			land[m.owners[t]]++
		}
	}
	for _, t := range hidden {
		if m.known[t] {
			continue
		}
		claim := func(rival eval.Side) (merit int) {
			for _, near := range g.In[t] {
				if s.Owner[near] == rival {
					merit += 3
				}
			}
			return merit - land[rival]
		}
		s.Owner[t] = slices.MaxFunc(rivals, func(a, b eval.Side) int { return claim(a) - claim(b) })
		land[s.Owner[t]]++
	}
	for _, rival := range rivals {
		for i := len(hidden) - 1; i >= 0 && land[rival] == 0; i-- {
			if t := hidden[i]; land[s.Owner[t]] > 1 {
				land[s.Owner[t]]--
				s.Owner[t], land[rival] = rival, 1
			}
		}
	}
}

// guessArmies takes each rival to be nearly as strong as the seat itself, as
// far as its hidden land allows, and to have added to the stacks last seen.
func (m *memory) guessArmies(s *eval.State, hidden []board.Territory, rivals []eval.Side) {
	var total, unseen [eval.Unowned + 1]float32
	for _, t := range hidden {
		if s.Armies[t] = 1; m.known[t] {
			s.Armies[t] = max(mul(0.7, m.armies[t]), 1)
		}
		unseen[s.Owner[t]] += s.Armies[t]
	}
	for t, owner := range s.Owner {
		total[owner] += s.Armies[t]
	}
	for _, t := range hidden {
		if owner := s.Owner[t]; slices.Contains(rivals, owner) {
			growth := min(max(mul(0.8, total[s.Mover])-total[owner], 0)/unseen[owner], 2)
			s.Armies[t] = float32(int(mul(s.Armies[t], 1+growth) + 0.5))
		}
	}
}

// Guess returns the position in a view, with what the fog hides filled in as the expert would.
func Guess(v *game.View, g *eval.Geography) (s eval.State) {
	if s.Load(v); v.Rules().Fog && v.Seat() != game.Nobody {
		new(memory).lift(v, g, &s)
	}
	return s
}
