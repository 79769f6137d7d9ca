package ground

import (
	"math"

	"github.com/sortie/sortie/board"
)

// Side is a board as one seat faces it. A territory that is not its side's is hostile.
type Side struct {
	land      Land
	own, ours Set
	rules     *Rules
}

// Rules has the options that are asked about at every attack, where a copy of all the game's would cost too much.
type Rules struct{ Trench, Diceless bool }

// NewSide takes the seat's own set, and its whole side's.
func NewSide(l Land, own, ours Set, rules *Rules) Side { return Side{l, own, ours, rules} }

// Handle is a [Side] with no exported name, for a view to embed.
type Handle Side

func (h *Handle) asSide() *Side { return (*Side)(h) }

// Of returns the side of a game.View.
func Of(view interface{ asSide() *Side }) *Side { return view.asSide() }

// Land returns the board, which must not be changed.
func (s *Side) Land() Land { return s.land }

// Rules returns the game's.
func (s *Side) Rules() *Rules { return s.rules }

// Own returns the seat's places in a zone.
func (s *Side) Own(z *Zone) uint64 { return z.In(s.own) }

// Ours returns the places of the seat and its teammates.
func (s *Side) Ours(z *Zone) uint64 { return z.In(s.ours) }

// Sources returns the seat's places with an army to spare.
func (s *Side) Sources(z *Zone) uint64 { return z.In(s.own) & z.Strong }

// Ready returns the sources that are not dug in, and so may attack.
func (s *Side) Ready(z *Zone) uint64 { return z.In(s.own) & z.Strong &^ z.Taken }

// Lone returns a zone's hostile places with one army, provided that none in sight
// has fewer. It does not serve while a rival's conquest awaits its move-in.
func (s *Side) Lone(z *Zone) uint64 {
	if z.hasVacancy() {
		return 0
	}
	return ^(s.Ours(z) | z.Strong | z.Unseen)
}

// Hostile reports whether t is not the side's.
func (s *Side) Hostile(t board.Territory) bool { return !s.land.Has(s.ours, t) }

// IsBorder reports whether t has a hostile neighbour.
func (s *Side) IsBorder(t board.Territory) bool {
	return !s.land[int(t)>>6].topology.adjacent[t&63].Within(s.land, s.ours)
}

// Borders returns those among a zone's places that have a hostile neighbour.
func (s *Side) Borders(z *Zone, among uint64) uint64 {
	if among == 0 {
		return 0
	}
	borders := among & z.leadingTo(^s.Ours(z))
	for unsure := among & z.topology.irregular &^ borders; unsure != 0; unsure &= unsure - 1 {
		if !z.Adjacent(Lowest(unsure)).Within(s.land, s.ours) {
			borders |= unsure & -unsure
		}
	}
	return borders
}

// TowardsBorder returns an inner place's neighbours that lie on a shortest way to a border.
// It finds none unless all the zone's borders stay inside it and run both ways.
func (s *Side) TowardsBorder(z *Zone, place uint) (steps uint64) {
	if z.topology.irregular != 0 {
		return 0
	}
	for front, last := ^s.Ours(z), uint64(0); steps == 0 && front != last; {
		front, last = front|z.leadingTo(front), front
		steps = z.Near(place) & front
	}
	return steps
}

// Opens reports whether a place is ready, and another of its zone is hostile and [Zone.Near] it.
func (s *Side) Opens(z *Zone, from, to uint) bool {
	return s.Ready(z)>>from&1 != 0 && z.Near(from)&^s.Ours(z)>>to&1 != 0
}

// Targets returns a place's hostile neighbours, if [Zone.Near] has them all.
func (s *Side) Targets(z *Zone, place uint) (targets uint64, all bool) {
	return z.Near(place) &^ s.Ours(z), z.Near(place) != 0
}

// Weakest returns a place's hostile neighbour with the fewest armies, the earliest
// of equals, and those armies. Without one it returns [board.None] and [math.MaxInt].
// Like [Side.Lone] it may overlook a rival's conquest that awaits its move-in.
func (s *Side) Weakest(z *Zone, place uint) (weakest board.Territory, fewest int) {
	if lone := z.Near(place) & s.Lone(z); lone != 0 {
		return z.Territory(Lowest(lone)), 1
	}
	weakest, fewest, _ = s.Survey(z, place, 0)
	return weakest, fewest
}

// Survey is [Zone.Survey] of all a place's hostile neighbours. Without any, the weakest is [board.None].
func (s *Side) Survey(z *Zone, place uint, limit int) (weakest board.Territory, fewest, below int) {
	weakest, fewest = board.None, math.MaxInt
	if targets, _ := s.Targets(z, place); targets != 0 {
		at, armies, n := z.Survey(targets, limit)
		return z.Territory(at), armies, n
	}
	for _, part := range z.Adjacent(place) {
		there := s.land[part.Zone]
		at, armies, n := there.Survey(part.Places&^s.Ours(there), limit)
		if below += n; armies < fewest {
			weakest, fewest = there.Territory(at), armies
		}
	}
	return weakest, fewest, below
}

// CountTargets counts a place's hostile neighbours that have at least so many armies, and fewer than a limit.
func (s *Side) CountTargets(z *Zone, place uint, least, limit int) (n int) {
	if targets, all := s.Targets(z, place); all {
		return z.Count(targets, least, limit)
	}
	for _, part := range z.Adjacent(place) {
		there := s.land[part.Zone]
		n += there.Count(part.Places&^s.Ours(there), least, limit)
	}
	return n
}
