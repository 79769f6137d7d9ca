package game

import (
	"slices"

	"github.com/sortie/sortie/board"
)

// dismiss puts seats out of the game, all at one moment.
func (p *public) dismiss(out seatSet) {
	gone := p.players - p.alive.size()
	for s := range Seat(p.players) {
		if out.has(s) {
			p.seats[s.slot()].outlasted = gone
		}
	}
	p.alive &^= out
}

// eliminate puts out a player whose last territory has fallen in a turn.
func (g *Game) eliminate(loser, winner *View) {
	if g.public.quarry(winner.seat, &winner.assignment) == loser.seat {
		winner.assignment.destroyed = true
	}
	g.public.dismiss(loser.seat.only())
	if g.keepEvents {
		g.emit(EventEliminated, loser.seat, board.None, board.None, len(loser.hand)).Other = winner.seat
		if len(loser.hand) > 0 {
			g.emitCards(winner.seat, loser.seat, slices.Clone(loser.hand))
		}
	}
	g.setHand(winner, append(winner.hand, loser.hand...))
	g.setHand(loser, loser.hand[:0])
}

// dismissLandless puts out those whom a simultaneous round has left with nothing.
func (g *Game) dismissLandless() {
	p := g.public
	var out seatSet
	for s := range Seat(p.players) {
		if p.alive.has(s) && p.territories[s.slot()] == 0 {
			out |= s.only()
			g.tellOf(EventEliminated, s, 0)
		}
	}
	if out != 0 {
		p.dismiss(out)
	}
}

func (g *Game) resign(v *View) {
	p, s := g.public, v.seat
	if p.phase == PhaseOccupy && p.turn == s {
		g.occupy(p.battle.Dice)
	}
	defending := p.phase == PhaseDefend && p.waiting.has(s)
	g.abandon(v)
	if p.phase == PhaseOccupy && g.oneSideLeft() {
		g.occupy(p.battle.Dice)
	}
	switch {
	case g.endIfDecided(0):
	case p.phase == PhaseOrders:
		for other := range Seat(p.players) {
			g.View(other).dropSupport(s)
		}
		for mate := range (p.sides[s.slot()] & p.alive).all() {
			g.cutIncome(g.View(mate))
		}
		g.stopWaitingFor(s)
	case defending:
		p.await(PhaseAttack, p.turn) // the attacker chooses anew, against neutral armies
	case p.turn == s && p.phase.settingUp():
		g.nextInSetup(s)
	case p.turn == s:
		g.passTurn()
	}
}

// cutIncome follows a teammate's resignation in mid-round, which may break a
// continent. A seat that has deployed more than it now earns must draft anew.
func (g *Game) cutIncome(v *View) {
	p := g.public
	v.draft.toDeploy = p.incomeThisRound(v.seat)
	for _, place := range v.draft.places {
		v.draft.toDeploy -= place.deployed
	}
	if v.draft.toDeploy >= 0 {
		return
	}
	if !p.waiting.has(v.seat) {
		g.tellOf(EventUnseal, v.seat, 0)
	}
	g.reopen(v)
}

// abandon turns a seat's armies neutral, and discards all else that it has.
func (g *Game) abandon(v *View) {
	p, s := g.public, v.seat
	abandoned := g.order[:0]
	for t := range board.Territory(p.size) {
		if p.owner(t) == s {
			p.setOwner(t, Neutral)
			abandoned = append(abandoned, t)
		}
	}
	p.discards = append(p.discards, v.hand...)
	g.setHand(v, v.hand[:0])
	v.draft.reset(0)
	p.seats[s.slot()].reserve = 0
	p.dismiss(s.only())
	if p.rules.Teams > 0 {
		p.resigned |= s.only()
	}
	if g.keepEvents {
		g.emit(EventResign, s, board.None, board.None, 0).Changes = p.changes(abandoned...)
	}
}
