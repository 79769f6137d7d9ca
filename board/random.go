package board

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/internal/text"
)

// Random makes a map of n territories, from 2 to 4,096, in continents joined by
// land and sea. It is connected, all its borders are two-way, and no two of them
// cross when drawn straight. The same n and seed give the same map on every
// machine; its name is "random:N:SEED".
func Random(n int, seed uint64) (*Map, error) {
	if n < 2 || n > maxTerritories {
		return nil, fmt.Errorf("a random map has from 2 to %s territories, not %s", text.Number(maxTerritories), text.Number(n))
	}
	w := &world{rng: rand.New(rand.NewPCG(seed, uint64(n))), cells: map[hex]Territory{}}
	w.spec.Name = fmt.Sprintf("random:%d:%d", n, seed)
	for len(w.land) < n {
		left := n - len(w.land)
		size := min(4+w.rng.IntN(7+n/256), (n+1)/2+1)
		if left-size < 3 {
			size = left
		}
		w.raiseContinent(size)
	}
	w.addSeaRoutes()
	w.setPoints()
	w.setBonuses()
	w.setNames()
	return New(w.spec)
}

// hex is a cell of a hexagonal lattice. Cells of one row lie two apart in x.
type hex struct{ x, y int }

// around lists the six steps in turn, so that step i+3 is opposite step i.
var around = [6]hex{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}

func (h hex) step(direction int) hex {
	return hex{h.x + around[direction].x, h.y + around[direction].y}
}

// remoteness grows with the distance from the centre, faster up and down than
// sideways, so that the world comes out wider than it is tall.
func (h hex) remoteness() int { return h.x*h.x + 14*h.y*h.y }

// world is a random map in the making. Territories are cells; cells that touch
// are neighbours; and a sea route runs straight through one empty cell that no
// other route uses. That is what keeps borders from crossing.
type world struct {
	rng   *rand.Rand
	spec  Spec
	land  []hex             // in map order
	cells map[hex]Territory // None where a sea route passes
	coast []Territory       // land that may still have free cells beside it
}

func (w *world) free(h hex) bool {
	_, taken := w.cells[h]
	return !taken
}

func (w *world) territoryAt(h hex) (Territory, bool) {
	t, taken := w.cells[h]
	return t, taken && t != None
}

// touching counts the territories around h that are in continent c, and those that are not.
func (w *world) touching(h hex, c Continent) (own, foreign int) {
	for direction := range around {
		if t, ok := w.territoryAt(h.step(direction)); ok && w.spec.Territories[t].Continent == c {
			own++
		} else if ok {
			foreign++
		}
	}
	return own, foreign
}

func (w *world) join(a, b Territory) {
	w.spec.Territories[a].Neighbours = append(w.spec.Territories[a].Neighbours, b)
	w.spec.Territories[b].Neighbours = append(w.spec.Territories[b].Neighbours, a)
}

func (w *world) raise(h hex, c Continent) Territory {
	t := Territory(len(w.land))
	w.land, w.coast, w.cells[h] = append(w.land, h), append(w.coast, t), t
	w.spec.Territories = append(w.spec.Territories, TerritorySpec{Continent: c})
	for direction := range around {
		if other, ok := w.territoryAt(h.step(direction)); ok {
			w.join(t, other)
		}
	}
	return t
}

// raiseContinent adds a compact continent that touches the others little. It
// falls short of size only if it is hemmed in.
func (w *world) raiseContinent(size int) {
	c, first := Continent(len(w.spec.Continents)), len(w.land)
	w.spec.Continents = append(w.spec.Continents, ContinentSpec{})
	w.found(c)
	for len(w.land) < first+size {
		var best hex
		bestScore, room := 0, false
		for _, member := range w.land[first:] {
			for direction := range around {
				h := member.step(direction)
				if !w.free(h) {
					continue
				}
				own, foreign := w.touching(h, c)
				score := 4*own - 9*foreign + w.rng.IntN(10)
				if h.remoteness() < member.remoteness() {
					score += 3
				}
				if !room || score > bestScore {
					best, bestScore, room = h, score, true
				}
			}
		}
		if !room {
			return
		}
		w.raise(best, c)
	}
}

// found raises a continent's first territory as near the centre as there is
// open sea, and joins it to the world by a sea route or an isthmus.
func (w *world) found(c Continent) {
	if c == 0 {
		w.raise(hex{}, c)
		return
	}
	var from Territory
	var strait, site hex
	least := -1
	w.coast = slices.DeleteFunc(w.coast, func(t Territory) bool {
		inland := true
		for direction := range around {
			near := w.land[t].step(direction)
			far := near.step(direction)
			if !w.free(near) || !w.free(far) || !w.free(far.step(direction)) {
				continue
			}
			if _, foreign := w.touching(far, c); foreign > 0 {
				continue
			}
			inland = false
			if cost := far.remoteness() * (16 + w.rng.IntN(5)); least < 0 || cost < least {
				from, strait, site, least = t, near, far, cost
			}
		}
		return inland
	})
	if w.rng.IntN(2) == 0 {
		w.raise(strait, c)
		return
	}
	w.cells[strait] = None
	w.join(from, w.raise(site, c))
}

// addSeaRoutes joins continents that face each other across one empty cell and
// have no border yet.
func (w *world) addSeaRoutes() {
	pair := func(a, b Territory) [2]Continent {
		ca, cb := w.spec.Territories[a].Continent, w.spec.Territories[b].Continent
		return [2]Continent{min(ca, cb), max(ca, cb)}
	}
	joined := map[[2]Continent]bool{}
	for t, territory := range w.spec.Territories {
		for _, n := range territory.Neighbours {
			joined[pair(Territory(t), n)] = true
		}
	}
	for _, i := range w.rng.Perm(len(w.land)) {
		for direction := range around {
			t, strait := Territory(i), w.land[i].step(direction)
			other, ok := w.territoryAt(strait.step(direction))
			if ok && w.free(strait) && !joined[pair(t, other)] {
				joined[pair(t, other)], w.cells[strait] = true, None
				w.join(t, other)
			}
		}
	}
}

// setPoints gives each cell pixels, shaken too little for borders to cross.
func (w *world) setPoints() {
	const halfColumn, row, shake, margin = 40, 69, 14, 60
	var corner hex
	for _, h := range w.land {
		corner = hex{min(corner.x, h.x), min(corner.y, h.y)}
	}
	for i, h := range w.land {
		t := &w.spec.Territories[i]
		t.X = margin + (h.x-corner.x)*halfColumn + w.rng.IntN(2*shake+1) - shake
		t.Y = margin + (h.y-corner.y)*row + w.rng.IntN(2*shake+1) - shake
	}
}

// setBonuses pays for size and for each territory that must be guarded. On the
// classic board this gives every bonus to within one army.
func (w *world) setBonuses() {
	weight := make([]int, len(w.spec.Continents))
	for _, t := range w.spec.Territories {
		weight[t.Continent]++
		if slices.ContainsFunc(t.Neighbours, func(n Territory) bool { return w.spec.Territories[n].Continent != t.Continent }) {
			weight[t.Continent]++
		}
	}
	for c := range weight {
		w.spec.Continents[c].Bonus = max(1, (5*weight[c]+4)/12)
	}
}
