package game

import (
	"github.com/sortie/sortie/board"
)

// Progress returns how near a player or its team is to the game's goal, which is
// met when it has what it needs. It counts capitals where those are the goal, and
// else territories; a mission to destroy a player needs 1. Both are 0 for a
// mission that this seat does not know, and what fog hides reads 0.
func (v *View) Progress(s Seat) (have, need int) {
	if !v.seated(s) {
		return 0, 0
	}
	known := v.assignmentOf(s)
	return v.goalProgress(s, &known)
}

func (p *public) goalProgress(s Seat, a *assignment) (have, need int) {
	held := p.held[s.slot()]
	switch p.rules.Goal {
	case GoalShare:
		return p.land.Count(held), (p.rules.Share*p.size + 99) / 100
	case GoalCapitals:
		for seat := range Seat(p.players) {
			if t := p.seats[seat.slot()].capital; t != board.None {
				have, need = have+count(p.land.Has(held, t)), need+1
			}
		}
		return have, need
	case GoalMissions:
		return p.missionProgress(s, a)
	}
	return p.land.Count(held), p.size
}

// Capital returns the territory that a player named as its capital, whoever holds it now, or [board.None].
func (v *View) Capital(s Seat) board.Territory {
	if !v.seated(s) {
		return board.None
	}
	return v.seats[s.slot()].capital
}

// NamingCapitals reports whether [PhaseClaim] asks for a capital, which is an own territory, and not for a free one.
func (v *View) NamingCapitals() bool { return v.namingCapitals }

func (p *public) isCapital(t board.Territory) bool {
	for s := range Seat(p.players) {
		if p.seats[s.slot()].capital == t {
			return true
		}
	}
	return false
}

// nextToNameCapital returns the earliest living seat without a capital, or [Nobody].
func (p *public) nextToNameCapital() Seat {
	for s := range p.alive.all() {
		if p.rules.Goal == GoalCapitals && p.seats[s.slot()].capital == board.None {
			return s
		}
	}
	return Nobody
}

func (g *Game) nameCapital(s Seat, t board.Territory) {
	g.public.seats[s.slot()].capital = t
	if g.keepEvents {
		g.emit(EventCapital, s, board.None, t, 0).Changes = nil
	}
	g.beginPlay()
}
