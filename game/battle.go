package game

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/ground"
)

// engage notes an attack. Attacks in a row between the same two territories
// count as one battle.
func (p *public) engage(from, to board.Territory) {
	if p.battle.From != from || p.battle.To != to {
		p.battles++
	}
	p.battle.From, p.battle.To = from, to
}

func (g *Game) attack(from, to board.Territory, dice int) {
	p := g.public
	p.engage(from, to)
	p.battle.Dice = dice
	defender := p.owner(to)
	if most := p.defendingDice(to); most < 2 || p.defendMost.has(defender) {
		g.defend(most)
		return
	}
	p.await(PhaseDefend, defender)
	if g.keepEvents {
		e := g.emit(EventAttack, p.turn, from, to, dice)
		e.Other, e.Changes = defender, nil
	}
}

// defend makes the one roll that the battle is waiting for. An empty territory,
// with no dice, falls without it.
func (g *Game) defend(dice int) {
	p := g.public
	sent, defenders := p.spare(p.battle.From), p.land.Armies(p.battle.To)
	attackers := sent
	var rolls []combat.Roll
	p.await(PhaseAttack, p.turn)
	if dice > 0 {
		roll := g.roll(p.battle.Dice, dice)
		attackerLoss, defenderLoss := roll.Losses()
		attackers, defenders = attackers-attackerLoss, defenders-defenderLoss
		if g.keepEvents {
			rolls = append(rolls, roll)
		}
	}
	g.tellBattle(sent, attackers, defenders, rolls)
	g.settle(sent, attackers, defenders, p.battle.Dice)
}

func (g *Game) setDefendMost(s Seat, always bool) {
	p := g.public
	if !always {
		p.defendMost &^= s.only()
		return
	}
	p.defendMost |= s.only()
	if p.phase == PhaseDefend && p.waiting.has(s) {
		g.defend(p.defendingDice(p.battle.To))
	}
}

// blitz fights an AllIn or a Blitz; the amount of the first is 0.
func (g *Game) blitz(a Action) {
	p, from, to := g.public, a.From(), a.To()
	p.engage(from, to)
	sent, defenders := p.spare(from), p.land.Armies(to)
	var attackers int
	if g.keepEvents || g.script != nil {
		attackers, defenders = g.blitzByRolls(sent, defenders, a.amount)
	} else {
		attackers, defenders = g.dice.BlitzAgainst(sent, defenders, a.amount, p.defenceDice(to))
	}
	g.settle(sent, attackers, defenders, leastAfter(a.Kind(), attackers))
}

// leastAfter returns how many of the attackers that have won an AllIn or a Blitz must move in.
func leastAfter(kind Kind, attackers int) int {
	if kind == KindBlitz {
		return min(attackers, combat.MaxAttackDice) // the last roll of a win costs the attacker nothing
	}
	return attackers
}

// blitzByRolls is [combat.Dice.Blitz] with every roll told.
func (g *Game) blitzByRolls(sent, defenders, stopAt int) (attackersLeft, defendersLeft int) {
	attackers, most := sent, g.public.defenceDice(g.public.battle.To)
	var rolls []combat.Roll
	for attackers > stopAt && defenders > 0 && !g.script.failed() {
		roll := g.roll(min(attackers, combat.MaxAttackDice), min(defenders, most))
		attackerLoss, defenderLoss := roll.Losses()
		attackers, defenders, rolls = attackers-attackerLoss, defenders-defenderLoss, append(rolls, roll)
	}
	g.tellBattle(sent, attackers, defenders, rolls)
	return attackers, defenders
}

func (g *Game) assault(from, to board.Territory, sent int) {
	p := g.public
	p.engage(from, to)
	attackers, defenders := combat.Duel(p.rules.Combat, sent, p.land.Armies(to))
	g.tellBattle(sent, attackers, defenders, nil)
	g.settle(sent, attackers, defenders, attackers)
}

// tellBattle tells of a turn's battle that is about to be settled, as it stands before any move-in.
func (g *Game) tellBattle(sent, attackers, defenders int, rolls []combat.Roll) {
	p := g.public
	from, to := p.battle.From, p.battle.To
	if !g.keepEvents || p.land.Armies(to) == 0 {
		return
	}
	holder := p.owner(to)
	if defenders == 0 {
		holder = p.turn
	}
	e := g.emit(EventBattle, holder, from, to, 0)
	e.Changes[0].Armies -= sent - attackers
	e.Changes[1].Owner, e.Changes[1].Armies = holder, defenders
	e.Rolls, e.Forces = rolls, []Force{
		{Seat: p.turn, Ally: Nobody, Armies: sent, Survivors: attackers},
		{Seat: p.owner(to), Ally: Nobody, Defender: true, Armies: p.land.Armies(to), Survivors: defenders},
	}
}

// settle leaves a turn's battle with so many of the attackers sent, and so many defenders.
// With none of those the territory falls, and from least to all of the attackers may
// move in. It asks how many only if there is a choice and the game goes on.
func (g *Game) settle(sent, attackers, defenders, least int) {
	p := g.public
	source, here := p.land.At(p.battle.From)
	target, there := p.land.At(p.battle.To)
	moved := 0
	if defenders == 0 && least >= attackers {
		moved = attackers
	}
	source.SetArmies(here, source.Armies[here]-sent+attackers-moved)
	target.SetArmies(there, defenders+moved)
	if defenders > 0 {
		return
	}
	p.noteConquest(target, there, least)
	p.phase = PhaseOccupy
	if loser := p.handOver(target, there, p.turn); p.territories[loser.slot()] == 0 && p.alive.has(loser) {
		g.eliminate(g.View(loser), g.View(p.turn))
		if g.oneSideLeft() {
			g.occupy(attackers - moved)
			g.endIfDecided(0)
			return
		}
	}
	if moved > 0 {
		g.completeConquest()
	}
}

func (p *public) noteConquest(z *ground.Zone, place uint, least int) {
	p.conquered, p.battle.Dice = true, least
	if p.rules.Advance == AdvanceTrench {
		z.Taken |= 1 << place
	}
}

// occupy moves armies into the territory taken, beside any that [Game.settle] has moved.
func (g *Game) occupy(armies int) {
	p := g.public
	p.addArmies(p.battle.From, -armies)
	p.addArmies(p.battle.To, armies)
	g.completeConquest()
}

func (g *Game) completeConquest() {
	p := g.public
	p.phase = PhaseAttack
	if p.seats[p.turn.slot()].cards > fullHand {
		p.phase = PhaseTrade
	}
	if g.keepEvents {
		g.emitPlain(EventOccupy, p.turn, p.battle.From, p.battle.To, p.land.Armies(p.battle.To))
	}
}
