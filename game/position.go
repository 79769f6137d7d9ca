package game

import (
	"slices"

	"github.com/sortie/sortie/board"
)

// Position is a snapshot from which a game can start, by [Config.Start].
//
// Only Owners and Armies are needed: the rest, left zero, means the start of
// the first seat's turn, or of a simultaneous round, in round 1. What a position
// leaves hidden is drawn at random, as it is by the quicker [Game.Sample].
type Position struct {
	Owners []Seat // by territory
	Armies []int  // by territory
	Seats  []SeatPosition
	Round  int
	// LastRound is the cap given by [SetLastRound].
	LastRound int
	// Phase, if zero, begins the turn or round and works out the income.
	Phase Phase

	// The rest is for games in turns.
	Turn       Seat
	ToPlace    int
	MayTrade   bool // nothing has been placed yet this turn
	BonusTaken bool // a card has put its 2 armies on a territory this turn
	Conquered  bool
	Battle     Battle // in PhaseDefend and PhaseOccupy
	SetsTraded int
	Discards   []board.Card
}

// SeatPosition is one seat's part of a [Position].
type SeatPosition struct {
	Out         bool // implied, once all is claimed, by holding no territory
	Outlasted   int  // by one who is out: how many went out earlier, which decides its place
	Cards       []board.Card
	HiddenCards int // held besides Cards
	Reserve     int // set-up armies not yet placed
	DefendsMost bool
	Sealed      bool
	Orders      []Action // as [View.Orders] gives them
}

// Position returns a snapshot of all that this seat may see.
func (v *View) Position() *Position {
	pos := &Position{
		Owners: make([]Seat, len(v.land)), Armies: make([]int, len(v.land)), Seats: make([]SeatPosition, v.players),
		Round: v.round, LastRound: v.lastRound, Phase: v.phase,
		Turn: v.turn, ToPlace: v.toPlace, MayTrade: v.mayTrade, BonusTaken: v.bonusTaken, Conquered: v.conquered,
		Battle: v.battle, SetsTraded: v.setsTraded, Discards: append([]board.Card(nil), v.discards...),
	}
	for t, l := range v.land {
		pos.Owners[t], pos.Armies[t] = l.owner, l.armies
	}
	for s := range Seat(v.players) {
		pos.Seats[s] = SeatPosition{
			Out: !v.Alive(s), Outlasted: v.seats[s.slot()].outlasted, HiddenCards: v.HandSize(s), Reserve: v.seats[s.slot()].reserve,
			DefendsMost: v.DefendsMost(s), Sealed: v.phase == PhaseOrders && v.Alive(s) && !v.MustAct(s),
		}
	}
	if v.seat != Nobody {
		v.reveal(&pos.Seats[v.seat])
	}
	return pos
}

func (v *View) reveal(seat *SeatPosition) {
	seat.Cards, seat.HiddenCards, seat.Orders = append([]board.Card(nil), v.hand...), 0, v.Orders()
}

// Position returns a snapshot with every seat's cards and orders.
func (g *Game) Position() *Position {
	pos := g.View(Nobody).Position()
	for s := range pos.Seats {
		g.View(Seat(s)).reveal(&pos.Seats[s])
	}
	return pos
}

func (pos *Position) seat(s Seat) SeatPosition {
	if int(s) < len(pos.Seats) {
		return pos.Seats[s]
	}
	return SeatPosition{}
}

func (pos *Position) alive(s Seat) bool {
	return !pos.seat(s).Out && (pos.Phase == PhaseClaim || slices.Contains(pos.Owners, s))
}

// restore puts a checked position on the empty board.
func (g *Game) restore(pos *Position, deal *stream) {
	p := g.public
	for t, owner := range pos.Owners {
		p.setOwner(board.Territory(t), owner)
		p.setArmies(board.Territory(t), pos.Armies[t])
	}
	p.round, p.lastRound, p.setsTraded = max(pos.Round, 1), pos.LastRound, pos.SetsTraded
	p.discards = append(p.discards, pos.Discards...)
	for s := range Seat(p.players) {
		seat, v := pos.seat(s), g.View(s)
		g.setHand(v, append(v.hand, seat.Cards...))
		p.seats[s.slot()].reserve = seat.Reserve
		if seat.DefendsMost {
			p.defendMost |= s.only()
		}
		if !pos.alive(s) {
			p.alive &^= s.only()
			p.seats[s.slot()].outlasted = seat.Outlasted
		}
	}
	g.dealHiddenCards(pos, deal)
	p.turn = pos.Turn
	if p.rules.Mode == Simultaneous {
		p.turn = Nobody
	}
	switch {
	case g.endIfDecided():
	case pos.Phase == PhaseOver:
		g.end(Capped, Nobody)
	case p.rules.Mode == Simultaneous:
		g.restoreRound(pos)
	case pos.Phase == 0:
		g.beginTurn(pos.Turn)
	default:
		g.restoreTurn(pos)
	}
}

func (g *Game) dealHiddenCards(pos *Position, deal *stream) {
	g.fillDeck()
	for s, seat := range pos.Seats {
		v := g.View(Seat(s))
		for range seat.HiddenCards {
			i := deal.below(len(g.deck))
			g.setHand(v, append(v.hand, g.deck[i]))
			g.deck = slices.Delete(g.deck, i, i+1) // in order, as if the card had been named
		}
	}
}

func (g *Game) restoreRound(pos *Position) {
	g.beginRound()
	for s, seat := range pos.Seats {
		v := g.View(Seat(s))
		for _, order := range seat.Orders {
			_ = v.tryOrder(order) // checked with the position
		}
		if seat.Sealed {
			g.public.waiting &^= v.seat.only()
		}
	}
}

func (g *Game) restoreTurn(pos *Position) {
	p := g.public
	p.toPlace, p.mayTrade, p.bonusTaken, p.conquered = pos.ToPlace, pos.MayTrade, pos.BonusTaken, pos.Conquered
	p.await(pos.Phase, pos.Turn)
	if p.exists(pos.Battle.From) && p.exists(pos.Battle.To) && pos.Battle.From != pos.Battle.To {
		p.battle = pos.Battle
	}
	if pos.Phase == PhaseDefend {
		p.waiting = p.land[p.battle.To].owner.only()
	}
	if !pos.Phase.settingUp() {
		p.turns++
	}
	if p.mayTrade {
		g.tellOf(EventTurn, p.turn, p.income(p.turn))
	}
}
