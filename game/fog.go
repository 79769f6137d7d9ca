package game

import "github.com/sortie/sortie/board"

// sight is what one side, or the spectators, know of a game under fog: a public
// state of their own, into which the referee copies only what they may see. Their
// views read it as they otherwise read the true one.
type sight struct {
	*public
	events []Event
}

// sightOf returns the sight of a seat, or for any other the spectators'.
func (g *Game) sightOf(s Seat) *sight {
	if !g.public.seated(s) {
		return &g.sights[0]
	}
	return &g.sights[1+g.public.rules.Team(s)]
}

// Sees reports whether this seat can see t. Under fog, a territory that it cannot
// see reads as [Nobody]'s, with no armies.
func (v *View) Sees(t board.Territory) bool { return !v.unseen.has(t) }

// hides reports whether fog keeps an owner's totals from the viewer.
func (p *public) hides(s Seat) bool { return p.fogged && s != Nobody && !p.viewer.has(s) }

// fogHasFallen reports whether the game is between its set-up and its end.
func (p *public) fogHasFallen() bool {
	return p.phase != PhaseOver && (!p.phase.settingUp() || p.namingCapitals)
}

// fromOutside returns the progress of a game as those see it whose turn it is not.
// A rival's turn reads as one long attack phase, since any more would betray its moves.
func (s progress) fromOutside() progress {
	s.battles = 0
	if s.phase.inTurn() {
		s.phase, s.waiting, s.battle = PhaseAttack, s.turn.only(), noBattle
		s.toPlace, s.fortified, s.mayTrade, s.bonusTaken, s.conquered = 0, 0, false, false, false
	}
	return s
}

// updateSights follows an action. With the zero action it follows any change at all.
func (g *Game) updateSights(a Action) {
	p := g.public
	fogged, outside := p.fogHasFallen(), p.fromOutside()
	news := outside != g.outside
	everything := a.Kind() == 0 || a.Kind() == KindResign || !fogged || !g.sights[0].fogged ||
		p.phase == PhaseOrders && outside.round != g.outside.round
	g.outside = outside
	for i := range g.sights {
		g.sights[i].events = g.sights[i].events[:0]
	}
	if g.keepEvents {
		g.shareEvents()
	}
	touched := [...]board.Territory{a.From(), a.To(), p.battle.From, p.battle.To}
	if a.Kind() == KindTrade {
		for i, card := range a.Cards() {
			touched[i] = p.board.Face(card).Territory
		}
	}
	for i := range g.sights {
		s := &g.sights[i]
		s.fogged = fogged
		if news || everything {
			s.copyNews(p)
		}
		if news || everything || s.viewer&(p.turn.only()|p.waiting) != 0 || s.phase == PhaseDefend {
			s.copyProgress(p, &outside)
		}
		if everything {
			s.assignments = p.assignments
			for t := range board.Territory(len(p.land)) {
				s.look(p, t)
			}
			continue
		}
		for _, t := range touched {
			if t != board.None && !s.unseen.has(t) && s.land[t] != p.land[t] {
				s.follow(p, t)
			}
		}
	}
}

// copyNews copies what everybody knows, beyond the game's progress.
func (s *sight) copyNews(p *public) {
	s.seats = p.seats
	s.discards = append(s.discards[:0], p.discards...)
}

func (s *sight) copyProgress(p *public, outside *progress) {
	switch {
	case !s.fogged || s.viewer.has(p.turn):
		s.progress = p.progress
		if s.fogged {
			s.battles = 0
		}
		copy(s.taken, p.taken)
		return
	case p.phase == PhaseDefend && s.viewer&p.waiting != 0:
		s.progress = *outside
		s.phase, s.waiting, s.battle = p.phase, p.waiting, p.battle
	default:
		s.progress = *outside
	}
	clear(s.taken)
}

// follow copies a change in a territory in sight. One that the viewers win or lose changes what they see.
func (s *sight) follow(p *public, t board.Territory) {
	if s.viewer.has(s.land[t].owner) == s.viewer.has(p.land[t].owner) {
		s.show(t, p.land[t])
		return
	}
	s.look(p, t)
	for _, near := range p.around[t] {
		s.look(p, near)
	}
}

// look brings one territory up to date: seen if it is the viewers' or borders one of theirs, and else blank.
func (s *sight) look(p *public, t board.Territory) {
	seen := !s.fogged || s.viewer.has(p.land[t].owner)
	for i := 0; !seen && i < len(p.around[t]); i++ {
		seen = s.viewer.has(p.land[p.around[t][i]].owner)
	}
	shown := land{owner: Nobody}
	if seen {
		shown = p.land[t]
	}
	s.show(t, shown)
	if seen != s.unseen.has(t) {
		return
	}
	s.unseen.flip(t)
	if last := len(s.events) - 1; last >= 0 {
		s.events[last].Changes = append(s.events[last].Changes, Change{t, shown.owner, shown.armies, !seen})
	}
}

func (s *sight) show(t board.Territory, l land) {
	if s.land[t].owner != l.owner {
		s.setOwner(t, l.owner)
	}
	s.setArmies(t, l.armies)
}

// resetSights brings the sights up to date with a game that has been set up or copied, without events.
func (g *Game) resetSights() {
	if g.sights == nil {
		return
	}
	keep := g.keepEvents
	g.keepEvents = false
	for _, s := range g.sights {
		s.rules = g.public.rules
	}
	g.updateSights(Action{})
	g.keepEvents = keep
}

// guessUnseen fills the unseen territories of a board with one of the ways that
// they could stand. Each living hidden player that has no land in sight gets
// some, and the armies are on average those of the territories in sight.
func guessUnseen(lands []land, unseen bitset, hidden seatSet, neutral bool, chance *stream) {
	landless, armies, occupied := hidden, 0, 0
	for _, l := range lands {
		landless &^= l.owner.only()
		armies, occupied = armies+l.armies, occupied+min(l.armies, 1)
	}
	const mostTypical = 1000 // one huge stack says nothing of the rest
	typical := min(max(armies/max(occupied, 1), 1), mostTypical)
	if neutral || hidden == 0 {
		hidden |= Neutral.only()
	}
	left := unseen.size()
	for t := range unseen.all() {
		owners := hidden
		if chance.below(left) < landless.size() {
			owners = landless
		}
		owner := owners.nth(chance.below(owners.size()))
		lands[t] = land{1 + chance.below(2*typical-1), owner}
		landless &^= owner.only()
		left--
	}
	for t := range lands {
		if l := &lands[t]; l.armies == 0 && hidden.has(l.owner) {
			l.armies = 1 // it has just been taken, and the move-in is out of sight
		}
	}
}
