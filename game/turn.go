package game

import "github.com/sortie/sortie/board"

func (g *Game) beginTurn(s Seat) {
	p := g.public
	p.turns++
	p.turn, p.toPlace, p.battle = s, p.income(s), noBattle
	p.mayTrade, p.bonusTaken, p.conquered = true, false, false
	p.fortified = 0
	p.forgetTaken()
	p.await(PhasePlace, s)
	if p.seats[s.slot()].cards >= fullHand {
		p.phase = PhaseTrade
	}
	g.tellOf(EventTurn, s, p.toPlace)
}

func (g *Game) place(v *View, t board.Territory, armies int) {
	p := g.public
	if p.phase == PhaseOrders {
		v.draft.deploy(t, armies)
		return
	}
	p.addArmies(t, armies)
	g.tell(EventPlace, v.seat, board.None, t, armies)
	if p.phase == PhaseSetup {
		p.seats[v.seat.slot()].reserve--
		g.nextInSetup(v.seat)
		return
	}
	p.mayTrade = false
	p.toPlace -= armies
	if p.toPlace == 0 {
		p.phase = PhaseAttack
	}
}

func (g *Game) fortify(v *View, from, to board.Territory, armies int) {
	p := g.public
	p.addArmies(from, -armies)
	p.addArmies(to, armies)
	g.tell(EventFortify, v.seat, from, to, armies)
	if p.rules.Fortify == FortifyUnlimited {
		p.phase = PhaseFortify
		p.fortified++
		if int(p.fortified) < p.size {
			return
		}
	}
	g.endTurn(v)
}

func (g *Game) endTurn(v *View) {
	if g.endIfGoalMet() {
		return
	}
	if p := g.public; p.conquered && p.rules.Cards != CardsNone {
		g.draw(v)
	}
	g.passTurn()
}

func (g *Game) passTurn() {
	p := g.public
	if next := p.alive.after(p.turn); next > p.turn || g.nextRound() {
		g.beginTurn(next)
	}
}

// nextRound counts a round as finished, and reports whether the cap allows another.
func (g *Game) nextRound() bool {
	p := g.public
	if last := p.capAfter(); last != 0 && p.round >= last {
		g.end(Capped, Nobody)
		return false
	}
	p.round++
	return true
}
