package game

import (
	"slices"

	"github.com/sortie/sortie/board"
)

// Clone returns a game that goes on by itself from here, with the same dice to come.
func (g *Game) Clone() *Game {
	c := new(Game)
	c.CopyFrom(g)
	c.keepEvents, c.eventsKept, c.events = g.keepEvents, g.eventsKept, slices.Clone(g.events)
	for i, s := range g.sights {
		c.sights[i].events = slices.Clone(s.events)
	}
	return c
}

// CopyFrom makes g a copy of another game, with the same dice to come. Like
// [Game.Reset] it reuses g's memory and views. It copies no events, and leaves
// [Game.KeepEvents] as it was.
func (g *Game) CopyFrom(other *Game) {
	if other == nil || other.public == nil {
		panic("there is no game to copy: the original is nil or empty, and a.CopyFrom(b) copies b into a")
	}
	g.copyPublic(other.public)
	g.config, g.dice, g.cards = other.config, other.dice, other.cards
	g.deck = append(g.deck[:0], other.deck...)
	for s := range Seat(g.public.players) {
		g.View(s).copyFrom(&other.View(s).secrets)
	}
	g.resetSights()
}

// Sample makes g one of the games that a view could be of, for a bot to search.
// The key decides the cards, missions and territories that the view does not show,
// and the dice to come. In a simultaneous round the rivals have drafted nothing, and have yet to
// seal. Memory and events are as for [Game.CopyFrom].
func (g *Game) Sample(v *View, key Key) {
	if v == nil || v.public == nil {
		panic("there is no game to sample: the View is nil or empty; get one from Game.View")
	}
	g.copyPublic(v.public)
	p := g.public
	g.config = Config{Map: p.board, Rules: p.rules, Players: p.players, Key: key}
	// Deriving two keys would cost as much as all the rest, and a sample has no secrets to keep.
	g.dice.Seed(key)
	key[0] ^= 0xff
	g.cards.seed(key)
	if v.fogged {
		hidden := p.alive &^ v.viewer
		if p.namingCapitals {
			keepCapitals(p.land, p.size, hidden, v.Capital)
		}
		guessUnseen(p.land, p.size, hidden, p.rules.Neutral == NeutralOn, &g.cards)
		p.recount()
	}
	for s := range Seat(p.players) {
		if seat := g.View(s); v.side[s] != nil {
			seat.copyFrom(v.side[s])
		} else {
			seat.hand, seat.assignment = seat.hand[:0], p.assignments[s]
			g.reopen(seat)
		}
	}
	if p.phase.inTurn() {
		g.dealMissions()
		g.events = g.events[:0]
	}
	g.fillDeck()
	for s := range Seat(p.players) {
		for seat := g.View(s); len(seat.hand) < p.seats[s.slot()].cards; {
			seat.hand = append(seat.hand, g.takeCard(g.cards.below(len(g.deck))))
		}
	}
	g.resetSights()
}

// reopen gives a seat an empty draft to write.
func (g *Game) reopen(v *View) {
	if p := g.public; p.phase == PhaseOrders {
		v.draft.reset(p.incomeThisRound(v.seat))
		p.waiting |= v.seat.only() & p.alive
	}
}

func (g *Game) copyPublic(from *public) {
	if !g.fits(from.board, from.rules, from.players) {
		g.allocate(from.board, from.topology, from.rules, from.players)
	}
	p := g.public
	p.setRules(from.rules)
	p.status, p.assignments = from.status, from.assignments
	p.land.CopyFrom(from.land)
	p.discards = append(p.discards[:0], from.discards...)
	g.events, g.eventsKept = g.events[:0], false
}

// fits reports whether g's memory serves for another game.
func (g *Game) fits(m *board.Map, rules Rules, players int) bool {
	p := g.public
	return p != nil && p.board == m && p.rules.Mode == rules.Mode && p.rules.Teams == rules.Teams && p.rules.Fog == rules.Fog && p.players == players
}

func (s *secrets) copyFrom(from *secrets) {
	s.hand, s.assignment = append(s.hand[:0], from.hand...), from.assignment
	s.draft.copyFrom(&from.draft)
}
