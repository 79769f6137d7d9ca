package eval

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Geography is a map in the forms that judging and planning read fastest.
type Geography struct {
	Map     *board.Map
	Out, In [][]board.Territory // where armies can go from, and come to, each territory
	Regions []Region            // the continents that pay or cost something
	teams   [16]Side            // by side: the first seat of its team
}

// Region is a continent with a bonus.
type Region struct {
	Continent board.Continent
	Members   []board.Territory
	Gates     []board.Territory // the members that can be attacked from outside
	Bonus     float32
	// Worth is the bonus, marked down for each gate to guard and member to take.
	Worth float32
}

func newGeography(m *board.Map, rules game.Rules) Geography {
	g := Geography{Map: m, Out: make([][]board.Territory, m.Size()), In: make([][]board.Territory, m.Size())}
	g.teams[Unowned] = Unowned
	for side := range Unowned {
		g.teams[side] = Side(rules.Team(game.Seat(side)))
	}
	for t := range board.Territory(m.Size()) {
		g.Out[t], g.In[t] = m.Neighbours(t), m.Incoming(t)
	}
	for c := range board.Continent(m.Continents()) {
		r := Region{Continent: c, Members: m.Members(c), Bonus: float32(m.Bonus(c))}
		if len(r.Members) == 0 || r.Bonus == 0 {
			continue
		}
		for _, t := range r.Members {
			for _, from := range g.In[t] {
				if m.ContinentOf(from) != c {
					r.Gates = append(r.Gates, t)
					break
				}
			}
		}
		r.Worth = 12 * r.Bonus / float32(4*len(r.Gates)+len(r.Members)+4)
		g.Regions = append(g.Regions, r)
	}
	return g
}

// Allied reports whether two sides are the same, or in one team.
func (g *Geography) Allied(a, b Side) bool { return g.teams[a&15] == g.teams[b&15] }

// IsBorder reports whether the owner of t can attack from it.
func (g *Geography) IsBorder(s *State, t board.Territory) bool {
	for _, to := range g.Out[t] {
		if !g.Allied(s.Owner[to], s.Owner[t]) {
			return true
		}
	}
	return false
}

// Holder returns the player whom a region pays, or [Unowned]. Of a team, it is the member who has most of it.
func (g *Geography) Holder(s *State, r *Region) Side {
	holder, shared := s.Owner[r.Members[0]], false
	for _, t := range r.Members {
		if s.Owner[t] != holder {
			if shared = true; !g.Allied(s.Owner[t], holder) {
				return Unowned
			}
		}
	}
	if shared {
		var held [Unowned]int
		for _, t := range r.Members {
			held[s.Owner[t]]++
		}
		holder = Side(slices.Index(held[:], slices.Max(held[:])))
	}
	return holder
}
