package search

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// road is a way that armies can take in a round. One with both ends alike stays at home.
type road struct {
	from, to board.Territory
	owner    eval.Side
	against  int // the road on which a rival would meet it head on, or -1
}

// traffic is orders as the armies on each road, deployments included.
type traffic []int64

// roadMap numbers the roads of one round.
type roadMap struct {
	roads       []road
	first       []int   // by territory: its road home, which its others follow
	into        [][]int // by territory
	free, fixed []int64 // by territory: the armies that may leave, and that may not
}

func newRoadMap(g *eval.Geography, blank *game.Game, state *eval.State) *roadMap {
	n := len(state.Owner)
	m := &roadMap{first: make([]int, n+1), into: make([][]int, n), free: make([]int64, n), fixed: make([]int64, n)}
	for t := range board.Territory(n) {
		owner := state.Owner[t]
		if owner != eval.Unowned {
			m.free[t] = int64(blank.View(game.Seat(owner)).Spare(t))
		}
		m.fixed[t] = int64(blank.Referee().Armies(t)) - m.free[t]
		m.roads = append(m.roads, road{t, t, owner, -1})
		for _, to := range g.Out[t] {
			m.roads = append(m.roads, road{t, to, owner, -1})
		}
		m.first[t+1], m.into[t] = len(m.roads), make([]int, 0, len(g.In[t])+1)
	}
	for i := range m.roads {
		r := &m.roads[i]
		if m.into[r.to] = append(m.into[r.to], i); !g.Allied(r.owner, state.Owner[r.to]) {
			r.against = m.between(r.to, r.from)
		}
	}
	return m
}

// between returns the road from one territory to another, or -1.
func (m *roadMap) between(from, to board.Territory) int {
	for i := m.first[from]; i < m.first[from+1]; i++ {
		if m.roads[i].to == to {
			return i
		}
	}
	return -1
}

// leaving returns the part of some traffic that starts in a territory, the road home first.
func (m *roadMap) leaving(flow traffic, t board.Territory) traffic {
	return flow[m.first[t]:m.first[t+1]]
}

// deployed returns the new armies that some traffic puts on a territory.
func (m *roadMap) deployed(flow traffic, t board.Territory) int64 {
	armies := -m.free[t]
	for _, n := range m.leaving(flow, t) {
		armies += n
	}
	return armies
}

// enter writes the orders for some territories into traffic. Supporters count as staying at home.
func (m *roadMap) enter(flow traffic, own []board.Territory, o orders) {
	for _, t := range own {
		clear(m.leaving(flow, t))
		flow[m.first[t]] = m.free[t]
	}
	for _, a := range o {
		switch armies := int64(a.Amount()); a.Kind() {
		case game.KindPlace:
			flow[m.first[a.To()]] += armies
		case game.KindSend:
			if home := m.first[a.From()]; armies <= flow[home] {
				flow[home] -= armies
				flow[m.between(a.From(), a.To())] += armies
			}
		}
	}
}

// orders is the reverse of [roadMap.enter].
func (m *roadMap) orders(flow traffic, own []board.Territory) (o orders) {
	for _, t := range own {
		if armies := m.deployed(flow, t); armies > 0 {
			o = append(o, game.Place(t, int(armies)))
		}
	}
	for _, t := range own {
		for i := m.first[t] + 1; i < m.first[t+1]; i++ {
			if flow[i] > 0 {
				o = append(o, game.Send(t, m.roads[i].to, int(flow[i])))
			}
		}
	}
	return o
}
