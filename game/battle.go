package game

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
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
	defender := p.land[to].owner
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
	sent, defenders := p.spare(p.battle.From), p.land[p.battle.To].armies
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
	if loser, fell := g.settle(sent, attackers, defenders, rolls); fell {
		g.conquer(loser, p.battle.Dice, attackers)
	}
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
	sent, defenders := p.spare(from), p.land[to].armies
	var attackers int
	var rolls []combat.Roll
	if g.keepEvents || g.script != nil {
		attackers, defenders, rolls = g.blitzByRolls(sent, defenders, a.amount)
	} else {
		attackers, defenders = g.dice.BlitzAgainst(sent, defenders, a.amount, p.defenceDice(to))
	}
	loser, fell := g.settle(sent, attackers, defenders, rolls)
	if !fell {
		return
	}
	least := attackers
	if a.Kind() == KindBlitz {
		least = min(attackers, combat.MaxAttackDice) // the last roll of a win costs the attacker nothing
	}
	g.conquer(loser, least, attackers)
}

// blitzByRolls is [combat.Dice.Blitz] with every roll kept.
func (g *Game) blitzByRolls(attackers, defenders, stopAt int) (attackersLeft, defendersLeft int, rolls []combat.Roll) {
	most := g.public.defenceDice(g.public.battle.To)
	for attackers > stopAt && defenders > 0 && !g.script.failed() {
		roll := g.roll(min(attackers, combat.MaxAttackDice), min(defenders, most))
		attackerLoss, defenderLoss := roll.Losses()
		attackers, defenders, rolls = attackers-attackerLoss, defenders-defenderLoss, append(rolls, roll)
	}
	return attackers, defenders, rolls
}

func (g *Game) assault(from, to board.Territory, sent int) {
	p := g.public
	p.engage(from, to)
	attackers, defenders := combat.Duel(p.rules.Combat, sent, p.land[to].armies)
	if loser, fell := g.settle(sent, attackers, defenders, nil); fell {
		g.conquer(loser, attackers, attackers)
	}
}

// settle leaves a turn's battle with so many of the attackers sent, and so many
// defenders. With none of those the territory falls, and changes hands.
func (g *Game) settle(sent, attackers, defenders int, rolls []combat.Roll) (defender Seat, fell bool) {
	p := g.public
	from, to := p.battle.From, p.battle.To
	before := p.land[to]
	p.addArmies(from, attackers-sent)
	p.setArmies(to, defenders)
	if defenders == 0 {
		p.setOwner(to, p.turn)
	}
	if g.keepEvents && before.armies > 0 {
		e := g.emit(EventBattle, p.land[to].owner, from, to, 0)
		e.Rolls, e.Forces = rolls, []Force{
			{Seat: p.turn, Ally: Nobody, Armies: sent, Survivors: attackers},
			{Seat: before.owner, Ally: Nobody, Defender: true, Armies: before.armies, Survivors: defenders},
		}
	}
	return before.owner, defenders == 0
}

// conquer follows the fall of a territory, into which from least to most armies
// may move. It asks how many only if there is a choice and the game goes on.
func (g *Game) conquer(loser Seat, least, most int) {
	p := g.public
	p.conquered, p.battle.Dice = true, least
	if p.rules.Advance == AdvanceTrench {
		p.taken.add(p.battle.To)
	}
	if p.territories[loser.slot()] == 0 && p.alive.has(loser) {
		g.eliminate(g.View(loser), g.View(p.turn))
		if g.oneSideLeft() {
			g.occupy(most)
			g.endIfDecided(0)
			return
		}
	}
	if least < most {
		p.phase = PhaseOccupy
		return
	}
	g.occupy(most)
}

func (g *Game) occupy(armies int) {
	p := g.public
	p.addArmies(p.battle.From, -armies)
	p.setArmies(p.battle.To, armies)
	g.tell(EventOccupy, p.turn, p.battle.From, p.battle.To, armies)
	p.phase = PhaseAttack
	if p.seats[p.turn.slot()].cards > fullHand {
		p.phase = PhaseTrade
	}
}
