package game

// verdict is the one place that says whether a game is decided, and for whom.
// Its ending is zero while the game goes on.
func (p *public) verdict() (Ending, Seat) {
	switch p.alive.size() {
	case 0:
		return Drawn, Nobody
	case 1:
		return Won, p.alive.first()
	}
	return 0, Nobody
}

func (p *public) decided() bool {
	ending, _ := p.verdict()
	return ending != 0
}

// endIfDecided ends the game if it is decided, and reports whether it did.
func (g *Game) endIfDecided() bool {
	ending, winner := g.public.verdict()
	if ending != 0 {
		g.end(ending, winner)
	}
	return ending != 0
}

func (g *Game) end(ending Ending, winner Seat) {
	p := g.public
	p.ending, p.winner, p.phase, p.waiting, p.toPlace, p.mayTrade = ending, winner, PhaseOver, 0, 0, false
	g.tellOf(EventOver, winner, 0)
}
