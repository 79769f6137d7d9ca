package game

import (
	"errors"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

// assignment is a seat's mission, if it has been dealt one.
type assignment struct {
	board.Mission
	dealt     bool
	destroyed bool // the seat has itself eliminated the player that it names
}

// Mission returns this seat's mission, or any player's once the game is over.
func (v *View) Mission(s Seat) (mission board.Mission, known bool) {
	a := v.assignmentOf(s)
	return a.Mission, a.dealt
}

// Quarry returns the player whom a known mission asks its holder to destroy. It
// is [Nobody] if there is none, or if the mission's territories count instead.
func (v *View) Quarry(s Seat) Seat {
	a := v.assignmentOf(s)
	return v.quarry(s, &a)
}

func (v *View) assignmentOf(s Seat) assignment {
	switch {
	case s == v.seat:
		return v.assignment
	case v.seated(s):
		return v.assignments[s]
	}
	return assignment{}
}

func (p *public) quarry(s Seat, a *assignment) Seat {
	if named := Seat(a.Destroy - 1); named != s && (a.destroyed || p.alive.has(named)) {
		return named
	}
	return Nobody
}

func (p *public) missionProgress(s Seat, a *assignment) (have, need int) {
	if p.quarry(s, a) != Nobody {
		return count(a.destroyed), 1
	}
	owned, continents := s.owned(), p.chart.Continents
	if a.Territories > 0 {
		have, need = min(p.garrisoned(owned, a.Armies), a.Territories), a.Territories
	}
	for _, c := range a.Continents {
		have, need = have+continents[c].Count(p.land, owned), need+continents[c].Size
	}
	var room [3]board.Continent
	for others := room[:0]; len(others) < a.OtherContinents; {
		nearest, missing := board.Continent(0), p.size+1
		for c := range board.Continent(len(continents)) {
			lacks := continents[c].Size - continents[c].Count(p.land, owned)
			if lacks < missing && continents[c].Size > 0 && !slices.Contains(a.Continents, c) && !slices.Contains(others, c) {
				nearest, missing = c, lacks
			}
		}
		others = append(others, nearest)
		have, need = have+continents[nearest].Size-missing, need+continents[nearest].Size
	}
	return have, need
}

// isFarFrom tells at a glance of most missions that are not met.
func (p *public) isFarFrom(s Seat, a *assignment) bool {
	if p.quarry(s, a) != Nobody {
		return !a.destroyed
	}
	for _, c := range a.Continents {
		if !p.chart.Continents[c].Within(p.land, s.owned()) {
			return true
		}
	}
	return p.territories[s.slot()] < a.Territories
}

// garrisoned counts the territories of a set that have at least so many armies.
func (p *public) garrisoned(set ground.Set, armies int) (n int) {
	if armies <= 1 {
		return p.land.Count(set)
	}
	for _, z := range p.land {
		n += z.Count(z.In(set)&z.Strong, armies, math.MaxInt)
	}
	return n
}

// dealMissions gives one to each living seat that has none.
func (g *Game) dealMissions() {
	if g.public.rules.Goal != GoalMissions {
		return
	}
	g.dealer.seed(g.config.Key.Derive("missions", 0))
	for s := range g.public.alive.all() {
		v := g.View(s)
		if v.assignment.dealt {
			continue
		}
		dealt := g.pickMission(g.missionsFor(s))
		v.assignment = assignment{Mission: *dealt, dealt: true}
		if g.keepEvents {
			e := g.emit(EventMission, s, board.None, board.None, 0)
			e.Mission, e.audience = dealt, s.only()
		}
	}
}

// missionsFor returns those that a seat may be dealt: not met, not held by another,
// and naming no absent seat. They come from the map's own if it has enough, else
// from the standard ones, and on a map too small for that some are held twice.
func (g *Game) missionsFor(s Seat) []*board.Mission {
	p := g.public
	own, standard := p.board.Missions()
	playable := 0
	for i := range own {
		playable += count(own[i].Destroy <= p.players)
	}
	if playable < p.players {
		own = nil
	}
	for i, deck := range [...][]board.Mission{own, standard, standard} {
		g.undealt = g.undealt[:0]
		for j, m := range deck {
			have, need := p.missionProgress(s, &assignment{Mission: m})
			if m.Destroy <= p.players && have < need && (i == 2 || !g.isHeld(m)) {
				g.undealt = append(g.undealt, &deck[j])
			}
		}
		if len(g.undealt) > 0 {
			break
		}
	}
	return g.undealt // never empty: a living rival can always be named
}

func (g *Game) isHeld(m board.Mission) bool {
	for s := range Seat(g.public.players) {
		if a := &g.View(s).assignment; a.dealt && a.Equal(m) {
			return true
		}
	}
	return false
}

func (g *Game) pickMission(among []*board.Mission) *board.Mission {
	s := g.script
	if s == nil {
		return among[g.dealer.below(len(among))]
	}
	for _, m := range among {
		if len(s.Missions) > 0 && m.Equal(s.Missions[0]) {
			s.Missions = s.Missions[1:]
			return m
		}
	}
	s.err = errors.New("a mission is missing, or could not have been dealt")
	return among[0]
}

// showMissions makes every mission public, as the game ends.
func (g *Game) showMissions() {
	for s := range Seat(g.public.players) {
		g.public.assignments[s] = g.View(s).assignment
	}
}
