package game

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

func checkRoom(m *board.Map, rules Rules, players int) error {
	sides := players
	if rules.Neutral == NeutralOn {
		sides++
	}
	if m.Size() < sides {
		return fmt.Errorf("the map has %s, too few for %d sides", text.Count(m.Size(), "territory", "territories"), sides)
	}
	return nil
}

func startingArmies(players, territories int) int {
	const classicSize = 42
	return (max(50-5*players, 20)*territories + classicSize - 1) / classicSize
}

// open fills the empty board, and keeps the opening events whether or not later ones are.
func (g *Game) open(start *Position) {
	keep := g.keepEvents
	g.events, g.keepEvents, g.eventsKept = g.events[:0], true, true
	deal := &g.dealer
	if start != nil {
		g.restore(start, deal)
	} else {
		g.fillDeck()
		g.dealOut(deal)
	}
	g.resetSights()
	g.shareEvents()
	g.keepEvents = keep
}

// fillDeck puts every card that is not held or discarded in the deck, in order.
func (g *Game) fillDeck() {
	p := g.public
	g.deck = g.deck[:0]
	if p.rules.Cards == CardsNone {
		return
	}
	var gone cardSet
	gone.add(p.discards)
	for s := range Seat(p.players) {
		gone.add(g.View(s).hand)
	}
	for card := range board.Card(p.board.DeckSize()) {
		if !gone.has(card) {
			g.deck = append(g.deck, card)
		}
	}
}

func (g *Game) dealOut(deal *stream) {
	p, free := g.public, g.order
	for i := range free {
		j := deal.below(i + 1)
		free[i] = free[j]
		free[j] = board.Territory(i)
	}
	armies := startingArmies(p.players, len(free))
	for s := range Seat(p.players) {
		p.seats[s.slot()].reserve = armies
	}
	if p.rules.Neutral == NeutralOn {
		third := free[:len(free)/3]
		free = free[len(third):]
		p.seats[Neutral.slot()].reserve = armies
		p.dealTo(Neutral, third, 1)
		p.scatter(Neutral, third, 1, deal)
	}
	if p.rules.Setup == SetupClaim {
		g.nextInSetup(Nobody)
		return
	}
	for s := range Seat(p.players) {
		p.dealTo(s, free[s:], p.players)
		if p.rules.Setup == SetupQuick {
			p.scatter(s, free[s:], p.players, deal)
		}
	}
	g.nextInSetup(Seat((len(free) - 1) % p.players))
}

// dealTo gives s every step-th of the territories, with one army on each.
func (p *public) dealTo(s Seat, territories []board.Territory, step int) {
	for i := 0; i < len(territories); i += step {
		p.settle(s, territories[i])
	}
}

// scatter spreads the reserve of s at random over what dealTo gave it.
func (p *public) scatter(s Seat, territories []board.Territory, step int, deal *stream) {
	seat := &p.seats[s.slot()]
	for ; seat.reserve > 0; seat.reserve-- {
		p.addArmies(territories[step*deal.below(p.territories[s.slot()])], 1)
	}
}

// settle gives s a free territory with one army. Resignations can leave more
// to claim than a reserve holds, and then that army is free.
func (p *public) settle(s Seat, t board.Territory) {
	p.setOwner(t, s)
	p.setArmies(t, 1)
	seat := &p.seats[s.slot()]
	seat.reserve = max(seat.reserve-1, 0)
}

func (g *Game) claim(s Seat, t board.Territory) {
	if g.public.namingCapitals {
		g.nameCapital(s, t)
		return
	}
	g.public.settle(s, t)
	g.tell(EventClaim, s, board.None, t, 1)
	g.nextInSetup(s)
}

// nextInSetup passes the set-up on from a seat, or begins play.
func (g *Game) nextInSetup(after Seat) {
	p := g.public
	var placing seatSet
	for s := range Seat(p.players) {
		if p.alive.has(s) && p.seats[s.slot()].reserve > 0 {
			placing |= s.only()
		}
	}
	switch {
	case p.namingCapitals:
		g.beginPlay()
	case p.rules.Setup == SetupClaim && p.territories[Nobody.slot()] > 0:
		p.turn = p.alive.after(after)
		p.await(PhaseClaim, p.turn)
	case placing != 0:
		p.turn = placing.after(after)
		p.await(PhaseSetup, p.turn)
	default:
		g.beginPlay()
	}
}

// beginPlay follows the set-up: it has the capitals named or deals the missions, and begins the first round.
func (g *Game) beginPlay() {
	p := g.public
	next := p.nextToNameCapital()
	p.namingCapitals = next != Nobody
	switch {
	case p.namingCapitals:
		p.turn = next
		p.await(PhaseClaim, next)
	case p.rules.Mode == Simultaneous:
		g.beginRound()
	default:
		g.dealMissions()
		g.beginTurn(p.alive.first())
	}
}
