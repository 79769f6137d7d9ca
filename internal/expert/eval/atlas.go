package eval

import "github.com/sortie/sortie/board"

// Atlas is a map in the forms that judging and planning read fastest.
type Atlas struct {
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

func newAtlas(m *board.Map) Atlas {
	a := Atlas{Map: m, Out: make([][]board.Territory, m.Size()), In: make([][]board.Territory, m.Size())}
	for t := range board.Territory(m.Size()) {
		a.Out[t], a.In[t] = m.Neighbours(t), m.Incoming(t)
	}
	for c := range board.Continent(m.Continents()) {
		r := Region{Continent: c, Members: m.Members(c), Bonus: float32(m.Bonus(c))}
		if len(r.Members) == 0 || r.Bonus == 0 {
			continue
		}
		for _, t := range r.Members {
			for _, from := range a.In[t] {
				if m.ContinentOf(from) != c {
					r.Gates = append(r.Gates, t)
					break
				}
			}
		}
		r.Worth = 12 * r.Bonus / float32(4*len(r.Gates)+len(r.Members)+4)
		a.Regions = append(a.Regions, r)
	}
	return a
}

// IsBorder reports whether the owner of t can attack from it.
func (a *Atlas) IsBorder(s *State, t board.Territory) bool {
	for _, to := range a.Out[t] {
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
