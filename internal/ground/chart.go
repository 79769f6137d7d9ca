package ground

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/sortie/sortie/board"
)

// Chart is a map's borders and continents, by zones. It never changes.
type Chart struct {
	Continents []Continent

	board    *board.Map
	zones    []zoneChart
	spanning []*Continent // those that lie in several zones
}

// Continent is one of a map's continents. Without members it has no bonus.
type Continent struct {
	Region
	Size, Bonus int
}

type zoneChart struct {
	all uint64
	// A place is irregular if it has a border that leaves the zone, or runs only one way.
	irregular  uint64
	continents []prize // those that lie wholly in the zone
	near       [64]uint64
	adjacent   [64]Region
	around     [64]Region
	// leadingTo has, for each byte of a set, the places with a border that leads into it.
	leadingTo [8][256]uint64
}

type prize struct {
	places    uint64
	bonus     int64
	continent *Continent
}

// latest lets games that are started together share one chart, in the processor's cache too.
var latest atomic.Pointer[Chart]

// ChartOf returns a map's chart.
func ChartOf(m *board.Map) *Chart {
	if c := latest.Load(); c != nil && c.board == m {
		return c
	}
	c := &Chart{board: m, Continents: make([]Continent, m.Continents()), zones: make([]zoneChart, (m.Size()+63)/64)}
	for t := range board.Territory(m.Size()) {
		c.zones[t>>6].add(m, t)
	}
	for i := range board.Continent(m.Continents()) {
		members, continent := m.Members(i), &c.Continents[i]
		*continent = Continent{regionOf(members), len(members), m.Bonus(i) * min(len(members), 1)}
		if r := continent.Region; len(r) == 1 {
			z := &c.zones[r[0].Zone]
			z.continents = append(z.continents, prize{r[0].Places, int64(continent.Bonus), continent})
		} else {
			c.spanning = append(c.spanning, continent)
		}
	}
	latest.Store(c)
	return c
}

func (z *zoneChart) add(m *board.Map, t board.Territory) {
	zone, place := int(t>>6), t&63
	around := slices.Concat(m.Neighbours(t), m.Incoming(t), []board.Territory{t})
	slices.Sort(around)
	z.all |= 1 << place
	z.adjacent[place], z.around[place] = regionOf(m.Neighbours(t)), regionOf(around)
	if len(z.around[place]) == 1 && slices.Equal(m.Neighbours(t), m.Incoming(t)) {
		z.near[place] = z.adjacent[place].in(zone)
	} else {
		z.irregular |= 1 << place
	}
	table, bit, incoming := &z.leadingTo[place/8], 1<<(place%8), regionOf(m.Incoming(t)).in(zone)
	for set := bit; set < len(table); set = (set + 1) | bit {
		table[set] |= incoming
	}
}

// NewLand returns a board for the map.
func (c *Chart) NewLand() Land {
	l := NewLand(c.board.Size())
	for i := range l {
		l[i].topology = &c.zones[i]
	}
	return l
}

// Whole yields the continents that are wholly in a set.
func (c *Chart) Whole(l Land, set Set) iter.Seq[*Continent] {
	return func(yield func(*Continent) bool) {
		for _, z := range l {
			for _, prize := range z.topology.continents {
				if prize.places&^z.In(set) == 0 && !yield(prize.continent) {
					return
				}
			}
		}
		for _, continent := range c.spanning {
			if continent.Within(l, set) && !yield(continent) {
				return
			}
		}
	}
}

// Bonus adds up what [Chart.Whole] would yield, without a branch on each continent.
func (c *Chart) Bonus(l Land, set Set) (sum int64) {
	for _, z := range l {
		held := z.In(set)
		for _, continent := range z.topology.continents {
			if paid := sum + continent.bonus; continent.places&^held == 0 {
				sum = paid
			}
		}
	}
	for _, continent := range c.spanning {
		if continent.Within(l, set) {
			sum += int64(continent.Bonus)
		}
	}
	return sum
}

// Places returns the places that have a territory.
func (z *Zone) Places() uint64 { return z.topology.all }

// Adjacent returns where armies can go from a place.
func (z *Zone) Adjacent(place uint) Region { return z.topology.adjacent[place&63] }

// Near is a short cut for [Zone.Adjacent]: all of it if it lies in the zone, or else perhaps none.
func (z *Zone) Near(place uint) uint64 { return z.topology.near[place&63] }

// Around returns what a place sees under fog: itself, and across its borders in either direction.
func (z *Zone) Around(place uint) Region { return z.topology.around[place&63] }

// leadingTo returns the places with a border that leads to one of those given.
func (z *Zone) leadingTo(places uint64) uint64 {
	t := &z.topology.leadingTo
	return t[0][byte(places)] | t[1][byte(places>>8)] | t[2][byte(places>>16)] | t[3][byte(places>>24)] |
		t[4][byte(places>>32)] | t[5][byte(places>>40)] | t[6][byte(places>>48)] | t[7][byte(places>>56)]
}
