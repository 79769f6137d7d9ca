package game

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

// sight is what one side, or the spectators, know of a game under fog: a public
// state of their own, into which the referee copies only what they may see. Their
// views read it as they otherwise read the true one. While the fog is down it
// keeps no set or count of territories for a hidden owner.
type sight struct {
	*public
	events []Event
}

// sightOf returns the sight of a player, or for [Nobody] the spectators'.
func (g *Game) sightOf(s Seat) *sight { return g.sightsBySeat[s.slot()] }

// Sees reports whether this seat can see t. Under fog, a territory that it cannot
// see reads as [Nobody]'s, with no armies.
func (v *View) Sees(t board.Territory) bool { return !isUnseen(v.land, t) }

func isUnseen(l ground.Land, t board.Territory) bool { return l[int(t)>>6].Unseen>>(t&63)&1 != 0 }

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

// updateSights follows an action. Most change only the mover's turn and two territories.
func (g *Game) updateSights(a Action) {
	p, before, kind := g.public, g.sights[0].public, a.Kind()
	if g.keepEvents {
		g.shareEvents()
	}
	switch steady := before.fogged && p.territories[Nobody.slot()] == 0; {
	case steady && unnoticed>>(kind&31)&1 != 0 && p.phase.inTurn() && p.turns == before.turns && p.alive == before.alive:
		g.sightOf(p.turn).copyTurn(p)
	case !p.fogHasFallen() || !before.fogged || kind == KindResign || p.phase == PhaseOrders && p.round != before.round || p.phase != PhaseOrders && !steady:
		g.redrawSights()
		return
	case p.phase == PhaseOrders && drafting>>kind&1 != 0:
		return
	case before.phase.inTurn() && p.alive == before.alive:
		g.shareProgress(before.turn)
	default:
		g.shareProgress(Nobody)
	}
	switch kind {
	case KindTrade:
		for _, card := range a.Cards() {
			if t := p.board.Face(card).Territory; t != board.None {
				g.shareLand(t, t)
			}
		}
	case KindPlace, KindClaim:
		g.shareLand(a.To(), a.To())
	case KindFortify:
		g.shareLand(a.From(), a.To())
	case KindAttack, KindAllIn, KindBlitz, KindAssault, KindDefend, KindDefendMost, KindOccupy:
		if p.battle.To != board.None {
			g.shareBattle()
		}
	}
}

func (g *Game) shareBattle() {
	p, to := g.public, g.public.battle.To
	loser := g.sightOf(p.turn).owner(to)
	if loser == Nobody { // the last empty territory
		g.redrawSights()
		return
	}
	g.shareLand(p.battle.From, to)
	if loser != p.turn && p.owner(to) == p.turn {
		g.shareConquest(loser)
	}
}

// Sets of kinds of action.
const (
	drafting uint32 = 1<<KindPlace | 1<<KindSend | 1<<KindSupport | 1<<KindClearOrders
	// Of these, rivals see only what they do to the board, unless a player goes out.
	unnoticed uint32 = 1<<KindPlace | 1<<KindAllIn | 1<<KindBlitz | 1<<KindAssault | 1<<KindOccupy | 1<<KindEndAttack
)

// shareProgress tells every sight all that it may know, apart from the land.
// If only one seat's standing can have changed, that is named.
func (g *Game) shareProgress(only Seat) {
	p := g.public
	outside := p.fromOutside()
	for _, s := range g.sights {
		if only != Nobody {
			s.seats[only.slot()] = p.seats[only.slot()]
		} else {
			copy(s.seats[1:p.players+1], p.seats[1:])
		}
		if len(s.discards) != len(p.discards) || s.setsTraded != p.setsTraded {
			s.discards = append(s.discards[:0], p.discards...)
		}
		if !s.fogged || s.viewer.has(p.turn) {
			s.copyTurn(p)
			continue
		}
		s.progress = outside
		if p.phase == PhaseDefend && s.viewer&p.waiting != 0 {
			s.phase, s.waiting, s.battle = p.phase, p.waiting, p.battle
		}
		if p.rules.Advance == AdvanceTrench {
			s.forgetTaken()
		}
	}
}

// copyTurn shows a side its own turn.
func (s *sight) copyTurn(p *public) {
	s.progress = p.progress
	if s.fogged {
		s.battles = 0
	}
	for i := 0; p.rules.Advance == AdvanceTrench && i < len(s.land); i++ {
		s.land[i].Taken = p.land[i].Taken
	}
}

// shareLand shows the armies on two territories, and the second's owner, to those who can see them.
func (g *Game) shareLand(from, to board.Territory) {
	if from>>6 != to>>6 {
		g.shareLand(from, from)
		from = to
	}
	zone := int(to) >> 6
	g.public.land[zone].ShowTo(g.seen[zone], uint(from), uint(to))
}

// shareConquest widens the mover's sight and narrows the loser's, around the territory of the battle.
func (g *Game) shareConquest(loser Seat) {
	p := g.public
	winner, zone, place := p.turn, int(p.battle.To)>>6, uint(p.battle.To)&63
	won, lost := g.sightOf(winner), g.sightOf(loser)
	won.tally(winner, won.land[zone], 1<<place, +1)
	won.tallyTeam(winner, won.land[zone], 1<<place)
	if lost != nil {
		lost.tally(loser, lost.land[zone], 1<<place, -1)
		lost.tallyTeam(loser, lost.land[zone], 1<<place)
	}
	for _, part := range p.land[zone].Around(place) {
		truth, z := p.land[part.Zone], won.land[part.Zone]
		revealed, concealed := part.Places&z.Unseen, uint64(0)
		won.territories[Nobody.slot()] -= z.Reveal(truth, revealed)
		if lost != nil {
			concealed = p.land.OutOfSight(truth, part.Places, p.held[loser.slot()])
			lost.territories[Nobody.slot()] += lost.land[part.Zone].Conceal(concealed)
		}
		if g.keepEvents {
			won.tellSeen(part.Zone, revealed)
			lost.tellSeen(part.Zone, concealed)
		}
	}
}

// tellSeen has the action's last event say that some places have come into sight, or gone out of it.
func (s *sight) tellSeen(zone int, flipped uint64) {
	for ; flipped != 0 && len(s.events) > 0; flipped &= flipped - 1 {
		t, last := territoryAt(zone, flipped), &s.events[len(s.events)-1]
		last.Changes = append(last.Changes, Change{t, s.owner(t), s.land.Armies(t), isUnseen(s.land, t)})
	}
}

// redrawSights follows any change at all.
func (g *Game) redrawSights() {
	p := g.public
	for _, s := range g.sights {
		s.fogged, s.assignments = p.fogHasFallen(), p.assignments
		s.discards = append(s.discards[:0], p.discards...)
		for i, z := range s.land {
			truth, before, unseen := p.land[i], z.Unseen, uint64(0)
			if s.fogged {
				unseen = p.land.OutOfSight(truth, truth.Places(), p.held[s.viewer.first().slot()])
			}
			z.Reveal(truth, truth.Places()&^unseen)
			z.Conceal(unseen)
			if g.keepEvents {
				s.tellSeen(i, before^unseen)
			}
		}
		s.recount()
	}
	g.shareProgress(Nobody)
}

// resetSights brings the sights up to date with a game that has been set up or copied.
func (g *Game) resetSights() {
	if g.sights == nil {
		return
	}
	for _, s := range g.sights {
		s.setRules(g.public.rules)
		s.events = s.events[:0]
	}
	g.redrawSights()
}
