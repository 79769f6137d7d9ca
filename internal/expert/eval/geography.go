package eval

import "github.com/sortie/sortie/board"

// Geography is a map in the forms that judging and planning read fastest.
type Geography struct {
	Map     *board.Map
	Out, In [][]board.Territory // where armies can go from, and come to, each territory
	Regions []Region            // the continents that pay or cost something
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

func newGeography(m *board.Map) Geography {
	g := Geography{Map: m, Out: make([][]board.Territory, m.Size()), In: make([][]board.Territory, m.Size())}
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

// IsBorder reports whether the owner of t can attack from it.
func (g *Geography) IsBorder(s *State, t board.Territory) bool {
	for _, to := range g.Out[t] {
		if s.Owner[to] != s.Owner[t] {
			return true
		}
	}
	return false
}

// Holder returns who holds all of a region, or [Unowned].
func (r *Region) Holder(s *State) Side {
	holder := s.Owner[r.Members[0]]
	for _, t := range r.Members {
		if s.Owner[t] != holder {
			return Unowned
		}
	}
	return holder
}
