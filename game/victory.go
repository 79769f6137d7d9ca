package game

// verdict is the one place that says whether a game is decided, and for whom:
// for the last side left, or else for one of the tested seats' sides that has met
// its goal. The ending is zero while the game goes on.
func (g *Game) verdict(tested seatSet) (Ending, Seat) {
	p := g.public
	if p.alive == 0 {
		return Drawn, Nobody
	}
	if first := p.alive.first(); p.alive&^p.sides[first.slot()] == 0 {
		return Won, first
	}
	if p.rules.Goal == GoalConquest {
		return 0, Nobody
	}
	for s := range tested.all() {
		if g.meetsGoal(s) {
			return Won, (p.alive & p.sides[s.slot()]).first()
		}
	}
	return 0, Nobody
}

func (g *Game) meetsGoal(s Seat) bool {
	p, a := g.public, &g.views[s.slot()].assignment
	if p.rules.Goal == GoalMissions && p.isFarFrom(s, a) {
		return false
	}
	have, need := p.goalProgress(s, a)
	return have >= need
}

// oneSideLeft reports whether the game is decided whatever its goal.
func (g *Game) oneSideLeft() bool {
	ending, _ := g.verdict(0)
	return ending != 0
}

// endIfDecided ends the game if there is a [Game.verdict], and reports whether it did.
func (g *Game) endIfDecided(tested seatSet) bool {
	ending, winner := g.verdict(tested)
	if ending != 0 {
		g.end(ending, winner)
	}
	return ending != 0
}

// endIfGoalMet tests the goal after an action of a turn. A conquest waits for its move-in.
func (g *Game) endIfGoalMet() bool {
	p := g.public
	return p.rules.Goal != GoalConquest && p.phase.inTurn() && p.phase != PhaseOccupy && g.meetsGoal(p.turn) && g.endIfDecided(p.turn.only())
}

// stop ends the game for the referee. A conquest is completed first, so that no territory is left empty.
func (g *Game) stop(ending Ending) {
	p := g.public
	if p.phase == PhaseOccupy {
		g.occupy(p.battle.Dice)
	}
	if p.phase == PhaseOver {
		return
	}
	for s := range Seat(p.players) {
		g.View(s).draft.reset(0)
	}
	g.end(ending, Nobody)
	if g.keepEvents {
		g.events[len(g.events)-1].Amount = int(ending)
	}
}

func (g *Game) end(ending Ending, winner Seat) {
	p := g.public
	p.ending, p.winner, p.phase, p.waiting = ending, winner, PhaseOver, 0
	p.toPlace, p.mayTrade, p.namingCapitals = 0, false, false
	if p.rules.Mode == Simultaneous {
		p.turn = Nobody // it was somebody's while the capitals were named
	}
	if p.rules.Goal == GoalMissions {
		g.showMissions()
	}
	g.tellOf(EventOver, winner, 0)
}
