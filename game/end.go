package game

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"

	"github.com/sortie/sortie/board"
)

// Ending is why a game is over. It is zero while the game goes on.
type Ending uint8

// The endings.
const (
	Won    Ending = iota + 1 // one player is left
	Drawn                    // none is
	Capped                   // the last round has been played; nobody has won
)

// String returns "won", "drawn", "capped" or "unfinished".
func (e Ending) String() string {
	if e > Capped {
		e = 0
	}
	return [...]string{"unfinished", "won", "drawn", "capped"}[e]
}

// Result is how a game ended, or how it stands.
type Result struct {
	Ending Ending
	Winner Seat // Nobody unless the game was won
	// Places ranks the seats from 1, equals sharing a place: the living by
	// territories and then armies, and after them the others, last out first.
	Places [MaxPlayers]int
	Rounds int
	// Turns counts the turns begun; in a simultaneous game, the rounds.
	Turns int
	// Battles counts border clashes too, and attacks in a row between the same
	// two territories as one.
	Battles int
}

// Result returns how the game ended, or how it stands.
func (v *View) Result() Result {
	r := Result{Ending: v.ending, Winner: v.winner(), Rounds: v.round, Turns: v.turns, Battles: v.battles}
	var armies [slots]int
	for _, l := range v.land {
		armies[l.owner.slot()] += l.armies
	}
	for s := range Seat(v.players) {
		r.Places[s] = 1
		for rival := range Seat(v.players) {
			own, other := &v.seats[s.slot()], &v.seats[rival.slot()]
			ahead := cmp.Or(other.territories-own.territories, armies[rival.slot()]-armies[s.slot()], other.outlasted-own.outlasted)
			if ahead > 0 {
				r.Places[s]++
			}
		}
	}
	return r
}

func (p *public) winner() Seat {
	if p.ending != Won {
		return Nobody
	}
	return p.alive.first()
}

// dismiss puts seats out of the game, all at one moment.
func (p *public) dismiss(out seatSet) {
	p.alive &^= out
	for s := range Seat(p.players) {
		if p.alive.has(s) {
			p.seats[s.slot()].outlasted++
		}
	}
}

// endIfDecided ends the game if fewer than two players are left, and reports whether it did.
func (g *Game) endIfDecided() bool {
	switch g.public.alive.size() {
	case 0:
		g.end(Drawn)
	case 1:
		g.end(Won)
	default:
		return false
	}
	return true
}

func (g *Game) end(ending Ending) {
	p := g.public
	p.ending, p.phase, p.waiting, p.toPlace, p.mayTrade = ending, PhaseOver, 0, 0, false
	g.tellOf(EventOver, p.winner(), 0)
}

func (g *Game) resign(v *View) {
	p, s := g.public, v.seat
	if p.phase == PhaseOccupy && p.turn == s {
		g.occupy(p.battle.Dice)
	}
	defending := p.phase == PhaseDefend && p.waiting.has(s)
	for t := range v.Own() {
		p.setOwner(t, Neutral)
	}
	p.discards = append(p.discards, v.hand...)
	v.setHand(v.hand[:0])
	v.draft.reset(0)
	p.seats[s.slot()].reserve = 0
	p.dismiss(s.only())
	g.tellOf(EventResign, s, 0)
	switch {
	case p.alive.size() == 1 && p.phase == PhaseOccupy:
		g.occupy(p.battle.Dice)
		g.end(Won)
	case g.endIfDecided():
	case p.phase == PhaseOrders:
		for other := range Seat(p.players) {
			g.View(other).dropSupport(s)
		}
		g.stopWaitingFor(s)
	case defending:
		p.await(PhaseAttack, p.turn) // the attacker chooses anew, against neutral armies
	case p.turn == s && p.phase <= PhaseSetup:
		g.nextInSetup(s)
	case p.turn == s:
		g.passTurn()
	}
}

// Hash returns the SHA-256 of the position: the board, the turn and every card.
// Cards can be guessed from it, so it is as secret as they are.
func (g *Game) Hash() [32]byte {
	p := g.public
	message := g.hashed[:0]
	add := func(numbers ...int) {
		for _, n := range numbers {
			message = binary.AppendVarint(message, int64(n))
		}
	}
	addCards := func(cards []board.Card) {
		add(len(cards))
		for _, card := range cards {
			add(int(card))
		}
	}
	add(p.round, int(p.turn), int(p.phase), p.toPlace, p.setsTraded, int(p.alive))
	for _, l := range p.land {
		add(int(l.owner), l.armies)
	}
	for s := range Seat(p.players) {
		addCards(g.View(s).hand)
	}
	addCards(p.discards)
	g.hashed = message
	return sha256.Sum256(message)
}
