package game

import "github.com/sortie/sortie/combat"

// fightOut is a short cut for most of a simulation's actions: a legal fight to the end
// within one zone, that nobody is told of. It does just what [Game.apply] would, or else
// nothing, and reports which.
func (g *Game) fightOut(s Seat, a Action) bool {
	p, from, to := g.public, a.From(), a.To()
	if p == nil || g.keepEvents || g.script != nil || a.amount != 0 || p.phase != PhaseAttack || p.turn != s || p.rules.Combat != combat.Rolled ||
		uint(from>>6) >= uint(len(p.land)) || from>>6 != to>>6 {
		return false
	}
	z, here, there := p.land[from>>6], uint(from)&63, uint(to)&63
	if !g.views[s.slot()].facing().Opens(z, here, there) {
		return false
	}
	g.events, g.eventsKept = g.events[:0], false
	p.engage(from, to)
	attackers, defenders := z.Armies[here]-1, z.Armies[there]
	if p.rules.DefenceDice == DefenceTwo {
		attackers, defenders = g.dice.Blitz(attackers, defenders, 0)
	} else {
		attackers, defenders = g.dice.BlitzAgainst(attackers, defenders, 0, p.defenceDice(to))
	}
	loser := Seat(z.Owners[there])
	overrun := defenders == 0 && a.Kind() == KindAllIn && p.territories[loser.slot()] > 1 && p.seats[p.turn.slot()].cards <= fullHand
	if overrun { // all move in, nobody is put out, and the attacks go on
		z.SetArmies(here, 1)
		z.SetArmies(there, attackers)
		p.noteConquest(z, there, attackers)
		p.handOver(z, there, p.turn)
	} else {
		g.settle(z.Armies[here]-1, attackers, defenders, leastAfter(a.Kind(), attackers))
	}
	if g.public.rules.Goal != GoalConquest && g.endIfGoalMet() {
		overrun = false
	}
	switch {
	case g.sights == nil:
	case overrun && p.territories[Nobody.slot()] == 0:
		g.sightOf(p.turn).copyTurn(p)
		g.shareLand(p.battle.From, p.battle.To)
		g.shareConquest(loser)
	default:
		g.updateSights(a)
	}
	return true
}
