package game

import (
	"slices"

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
	defender := p.land[to]
	if defender.armies < combat.MaxDefenceDice || p.defendMost.has(defender.owner) {
		g.defend(min(defender.armies, combat.MaxDefenceDice))
		return
	}
	p.await(PhaseDefend, defender.owner)
	if g.keepEvents {
		g.emit(EventAttack, p.turn, from, to, dice).Other = defender.owner
	}
}

// defend makes the one roll that the battle is waiting for. An empty territory,
// with no dice, falls without it.
func (g *Game) defend(dice int) {
	p := g.public
	attackers, defenders := p.land[p.battle.From].armies-1, p.land[p.battle.To].armies
	p.await(PhaseAttack, p.turn)
	if dice > 0 {
		roll := g.roll(p.battle.Dice, dice)
		attackerLoss, defenderLoss := roll.Losses()
		if g.keepEvents {
			g.tellBattle(attackers, attackers-attackerLoss, defenders-defenderLoss, []combat.Roll{roll})
		}
		attackers, defenders = attackers-attackerLoss, defenders-defenderLoss
	}
	p.setArmies(p.battle.From, attackers+1)
	p.setArmies(p.battle.To, defenders)
	if defenders == 0 {
		g.conquer(p.battle.Dice, attackers)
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
		g.defend(combat.MaxDefenceDice)
	}
}

// blitz fights an AllIn or a Blitz; the amount of the first is 0.
func (g *Game) blitz(a Action) {
	p, from, to := g.public, a.From(), a.To()
	p.engage(from, to)
	attackers, defenders := p.land[from].armies-1, p.land[to].armies
	if g.keepEvents || g.script != nil {
		attackers, defenders = g.blitzByRolls(attackers, defenders, a.amount)
	} else {
		attackers, defenders = g.dice.Blitz(attackers, defenders, a.amount)
	}
	p.setArmies(from, attackers+1)
	p.setArmies(to, defenders)
	if defenders > 0 {
		return
	}
	least := attackers
	if a.Kind() == KindBlitz {
		least = min(attackers, combat.MaxAttackDice) // the last roll of a win costs the attacker nothing
	}
	g.conquer(least, attackers)
}

// blitzByRolls is [combat.Dice.Blitz] with every roll kept.
func (g *Game) blitzByRolls(sent, defenders, stopAt int) (attackers, defendersLeft int) {
	var rolls []combat.Roll
	for attackers = sent; attackers > stopAt && defenders > 0 && !g.script.failed(); {
		roll := g.roll(min(attackers, combat.MaxAttackDice), min(defenders, combat.MaxDefenceDice))
		attackerLoss, defenderLoss := roll.Losses()
		attackers, defenders, rolls = attackers-attackerLoss, defenders-defenderLoss, append(rolls, roll)
	}
	if g.keepEvents && rolls != nil {
		g.tellBattle(sent, attackers, defenders, rolls)
	}
	return attackers, defenders
}

func (g *Game) assault(from, to board.Territory, sent int) {
	p := g.public
	p.engage(from, to)
	attackers, defenders := combat.Duel(p.rules.Combat, sent, p.land[to].armies)
	if g.keepEvents && p.land[to].armies > 0 {
		g.tellBattle(sent, attackers, defenders, nil)
	}
	p.addArmies(from, attackers-sent)
	p.setArmies(to, defenders)
	if defenders == 0 {
		g.conquer(attackers, attackers)
	}
}

// tellBattle tells a turn's battle before its losses are taken from the board.
func (g *Game) tellBattle(sent, attackers, defenders int, rolls []combat.Roll) {
	p := g.public
	target := p.land[p.battle.To]
	e := g.emit(EventBattle, target.owner, p.battle.From, p.battle.To, 0)
	if defenders == 0 {
		e.Seat = p.turn
	}
	e.Rolls, e.Forces = rolls, []Force{
		{Seat: p.turn, Ally: Nobody, Armies: sent, Survivors: attackers},
		{Seat: target.owner, Ally: Nobody, Defender: true, Armies: target.armies, Survivors: defenders},
	}
}

// conquer hands over the battle's territory, into which from least to most
// armies may move. It asks how many only if there is a choice and the game goes on.
func (g *Game) conquer(least, most int) {
	p := g.public
	loser := p.land[p.battle.To].owner
	p.setOwner(p.battle.To, p.turn)
	p.conquered, p.battle.Dice = true, least
	if p.seats[loser.slot()].territories == 0 && p.alive.has(loser) {
		g.eliminate(g.View(loser), g.View(p.turn))
		if p.alive.size() == 1 {
			g.occupy(most)
			g.end(Won)
			return
		}
	}
	if least < most {
		p.phase = PhaseOccupy
		return
	}
	g.occupy(most)
}

func (g *Game) eliminate(loser, winner *View) {
	g.public.dismiss(loser.seat.only())
	if g.keepEvents {
		g.emit(EventEliminated, loser.seat, board.None, board.None, len(loser.hand)).Other = winner.seat
		if len(loser.hand) > 0 {
			e := g.emit(EventCards, winner.seat, board.None, board.None, 0)
			e.Other, e.Cards = loser.seat, slices.Clone(loser.hand)
		}
	}
	winner.setHand(append(winner.hand, loser.hand...))
	loser.setHand(loser.hand[:0])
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
