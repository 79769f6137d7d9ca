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
	// Stopped is, in [PhaseOver], the ending that [Stop] gave the game, if any.
	Stopped Ending
	// Capitals are by seat, with board.None for one that has none.
	Capitals []board.Territory
	// Unseen are the territories under fog, which are given as Nobody's. A game
	// that starts here shares them out among the seats that are Hidden.
	Unseen []board.Territory

	// The rest is for games in turns.
	Turn       Seat
	ToPlace    int
	MayTrade   bool // nothing has been placed yet this turn
	BonusTaken bool // a card has put its 2 armies on a territory this turn
	Conquered  bool
	Battle     Battle // in PhaseDefend and PhaseOccupy
	SetsTraded int
	Discards   []board.Card
	Taken      []board.Territory // this turn, under AdvanceTrench
	Fortified  int               // moves this turn, under FortifyUnlimited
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

	Resigned  bool           // and so does not share a team's win
	Hidden    bool           // by fog: it may hold unseen territories
	Mission   *board.Mission // nil has one dealt, under GoalMissions
	Destroyed bool           // it has itself eliminated the player that its mission names
	Won       bool           // by the game's goal, and is the Winner of the Result
}

// Position returns a snapshot of all that this seat may see.
func (v *View) Position() *Position {
	pos := &Position{
		Owners: make([]Seat, v.size), Armies: make([]int, v.size), Seats: make([]SeatPosition, v.players),
		Round: v.round, LastRound: v.lastRound, Phase: v.phase,
		Turn: v.turn, ToPlace: v.toPlace, MayTrade: v.mayTrade, BonusTaken: v.bonusTaken, Conquered: v.conquered,
		Battle: v.battle, SetsTraded: v.setsTraded, Discards: append([]board.Card(nil), v.discards...),
	}
	if v.ending.byReferee() {
		pos.Stopped = v.ending
	}
	for t := range board.Territory(v.size) {
		pos.Owners[t], pos.Armies[t] = v.Owner(t), v.Armies(t)
	}
	for s := range Seat(v.players) {
		pos.Seats[s] = SeatPosition{
			Out: !v.Alive(s), Outlasted: v.seats[s.slot()].outlasted, HiddenCards: v.HandSize(s), Reserve: v.seats[s.slot()].reserve,
			DefendsMost: v.DefendsMost(s), Sealed: v.phase == PhaseOrders && v.Alive(s) && !v.MustAct(s),
		}
		if known := v.side[s]; known != nil {
			v.reveal(&pos.Seats[s], known)
		}
	}
	v.addVariants(pos)
	return pos
}

func (p *public) reveal(seat *SeatPosition, known *secrets) {
	seat.Cards, seat.HiddenCards, seat.Orders = append([]board.Card(nil), known.hand...), 0, p.orders(&known.draft)
	seat.showMission(known.assignment)
}

// Position returns a snapshot of the whole board, with every seat's cards, orders and mission.
func (g *Game) Position() *Position {
	pos := g.Referee().Position()
	for s := range pos.Seats {
		g.public.reveal(&pos.Seats[s], &g.View(Seat(s)).secrets)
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
	// A game can end before a player has claimed anything: by the referee, or as the others resign.
	cutShort := pos.Stopped != 0 || pos.Phase == PhaseOver && pos.seat(s).Reserve > 0
	claiming := pos.Phase == PhaseClaim || cutShort && slices.Contains(pos.Owners, Nobody)
	return !pos.seat(s).Out && (claiming || slices.Contains(pos.Owners, s))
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
	g.restoreVariants(pos)
	p.turn = pos.Turn
	if p.rules.Mode == Simultaneous && !p.namingCapitals {
		p.turn = Nobody
	}
	switch {
	case g.endIfDecided(0):
	case pos.Stopped != 0:
		g.stop(pos.Stopped)
	case pos.Phase == PhaseOver && pos.winner() != Nobody:
		g.end(Won, pos.winner())
	case pos.Phase == PhaseOver:
		g.end(Capped, Nobody)
	case p.turn == Nobody:
		g.restoreRound(pos)
	case pos.Phase.settingUp():
		g.restoreTurn(pos)
	case pos.Phase == 0:
		g.dealMissions()
		g.beginTurn(pos.Turn)
	default:
		g.dealMissions()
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
	g.resetSights()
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
		p.waiting = p.owner(p.battle.To).only()
	}
	if !pos.Phase.settingUp() {
		p.turns++
	}
	if p.mayTrade {
		g.tellOf(EventTurn, p.turn, p.income(p.turn))
	}
}
