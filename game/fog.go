package game

import (
	"math/bits"
	"slices"

	"github.com/sortie/sortie/board"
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

// updateSights follows an action. Most change only the mover's turn and two territories.
func (g *Game) updateSights(a Action) {
	p, before := g.public, &g.sights[0].progress
	if g.keepEvents {
		g.shareEvents()
	}
	from, to := a.From(), a.To()
	switch kind := a.Kind(); {
	case !p.fogHasFallen() || !g.sights[0].fogged || kind == KindResign || p.phase == PhaseOrders && p.round != before.round ||
		p.phase != PhaseOrders && p.territories[Nobody.slot()] > 0:
		g.redrawSights()
		return
	case p.phase == PhaseOrders && drafting>>kind&1 != 0:
		return
	case unnoticed>>kind&1 != 0 && p.turns == before.turns && p.alive == before.alive:
		g.sightOf(p.turn).copyTurn(p)
	default:
		g.shareProgress()
	}
	switch a.Kind() {
	case KindTrade:
		for _, card := range a.Cards() {
			if t := p.board.Face(card).Territory; t != board.None {
				g.shareLand(t, t)
			}
		}
		return
	case KindDefend, KindDefendMost, KindOccupy:
		from, to = p.battle.From, p.battle.To
	}
	if to == board.None {
		return
	}
	if from == board.None {
		from = to
	}
	loser := g.sightOf(p.turn).land[to].owner
	g.shareLand(from, to)
	if winner := p.land[to].owner; winner == p.turn && winner != loser {
		g.widenSight(winner, to)
		g.narrowSight(loser, to)
	}
}

// Sets of kinds of action.
const (
	drafting uint32 = 1<<KindPlace | 1<<KindSend | 1<<KindSupport | 1<<KindClearOrders
	// Of these, rivals see only what they do to the board, unless a player goes out.
	unnoticed uint32 = 1<<KindPlace | 1<<KindAllIn | 1<<KindBlitz | 1<<KindAssault | 1<<KindOccupy | 1<<KindEndAttack
)

// shareProgress tells every sight all that it may know, apart from the land.
func (g *Game) shareProgress() {
	p := g.public
	outside := p.fromOutside()
	for _, s := range g.sights {
		copy(s.seats[1:p.players+1], p.seats[1:])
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
			clear(s.taken)
		}
	}
}

// copyTurn shows a side its own turn.
func (s *sight) copyTurn(p *public) {
	s.progress = p.progress
	if s.fogged {
		s.battles = 0
	}
	if p.rules.Advance == AdvanceTrench {
		copy(s.taken, p.taken)
	}
}

// shareLand shows two territories, as they now stand, to those who can see them.
func (g *Game) shareLand(from, to board.Territory) {
	p := g.public
	source, target := p.land[from], p.land[to]
	for _, s := range g.sights[1:] {
		lands, unseen := s.land, s.unseen
		lands[from], lands[to] = source.unless(unseen.has(from)), target.unless(unseen.has(to))
		for word, strong := range p.strong {
			s.strong[word] = strong &^ unseen[word]
		}
	}
}

// unless returns the land, or a blank one if it is unseen. A branch on that would
// be mispredicted too often, so a mask does it: [Nobody] is all ones.
func (l land) unless(unseen bool) land {
	mask := -count(unseen)
	return land{l.armies &^ mask, l.owner | Seat(mask)}
}

// widenSight follows a player's conquest.
func (g *Game) widenSight(winner Seat, t board.Territory) {
	s := g.sightOf(winner)
	s.tally(winner, t, +1)
	s.tallyTeam(winner, t)
	for _, c := range s.around[t] {
		g.flipSeen(s, c.word, c.mask&s.unseen[c.word])
	}
}

// narrowSight follows the loss of a territory.
func (g *Game) narrowSight(loser Seat, t board.Territory) {
	if loser == Neutral {
		return
	}
	s, held := g.sightOf(loser), g.public.held[loser.slot()]
	s.tally(loser, t, -1)
	s.tallyTeam(loser, t)
	for _, c := range s.around[t] {
		g.flipSeen(s, c.word, s.outOfSight(c.word, c.mask, held))
	}
}

// outOfSight returns those of one word's territories that none of the held ones sees.
func (top *topology) outOfSight(word int, among uint64, held bitset) (unseen uint64) {
	for among &^= held[word]; among != 0; among &= among - 1 {
		seen := top.around[territoryAt(word, among)].meets(held)
		unseen |= among & -among & uint64(count(seen)-1)
	}
	return unseen
}

// flipSeen brings some territories of one word into sight or puts them out, and
// has the action's last event say so.
func (g *Game) flipSeen(s *sight, word int, flipped uint64) {
	p, unseen := g.public, s.unseen[word]^flipped
	s.unseen[word], s.strong[word] = unseen, p.strong[word]&^unseen
	s.owned[Nobody.slot()][word] ^= flipped
	s.territories[Nobody.slot()] += bits.OnesCount64(flipped&unseen) - bits.OnesCount64(flipped&^unseen)
	for ; flipped != 0; flipped &= flipped - 1 {
		t, hidden := territoryAt(word, flipped), flipped&-flipped&unseen != 0
		shown := p.land[t].unless(hidden)
		s.land[t] = shown
		if g.keepEvents && len(s.events) > 0 {
			last := &s.events[len(s.events)-1]
			last.Changes = append(last.Changes, Change{t, shown.owner, shown.armies, hidden})
		}
	}
}

// redrawSights follows any change at all.
func (g *Game) redrawSights() {
	p := g.public
	for _, s := range g.sights {
		s.fogged, s.assignments = p.fogHasFallen(), p.assignments
		s.discards = append(s.discards[:0], p.discards...)
		for word, unseen := range s.unseen {
			if s.fogged {
				all := ^uint64(0) >> max(64*(word+1)-len(p.land), 0)
				unseen ^= p.outOfSight(word, all, p.held[s.viewer.first().slot()])
			}
			g.flipSeen(s, word, unseen)
		}
		for t, l := range p.land {
			s.land[t] = l.unless(s.unseen.has(board.Territory(t)))
		}
		s.recount()
	}
	g.shareProgress()
}

// resetSights brings the sights up to date with a game that has been set up or copied.
func (g *Game) resetSights() {
	if g.sights == nil {
		return
	}
	for _, s := range g.sights {
		s.rules, s.events = g.public.rules, s.events[:0]
	}
	g.redrawSights()
}

// keepCapitals gives each unseen capital to the seat that named it, as it must be before
// the first round, and returns the territories that are left to guess.
func keepCapitals(lands []land, unseen bitset, hidden seatSet, capitalOf func(Seat) board.Territory) bitset {
	unseen = slices.Clone(unseen)
	for s := range Seat(MaxPlayers) {
		if t := capitalOf(s); within(int(t), 0, len(lands)-1) && unseen.has(t) {
			lands[t] = land{1, Neutral}
			if hidden.has(s) {
				lands[t].owner = s
			}
			unseen.flip(t)
		}
	}
	return unseen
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
