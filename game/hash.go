package game

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"github.com/sortie/sortie/board"
)

// Hash returns the SHA-256 of the position: the board, the turn and every card.
// Cards can be guessed from it, so it is as secret as they are. Records are
// checked against it, so it never changes; for a search use [Game.Fingerprint].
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

// Fingerprint returns a quick key for a search's table of positions. Of two games
// with the same map and rules, it is equal if they can go on in the same ways,
// and else all but surely different. It covers hands and drafts, but not the dice
// to come or the order of a hand. It may change between releases: do not store it.
func (g *Game) Fingerprint() uint64 {
	f := g.public.fingerprint()
	for s := range Seat(g.public.players) {
		f = g.View(s).addSecrets(f)
	}
	return uint64(f)
}

// Fingerprint is [Game.Fingerprint] of only what this seat may see.
func (v *View) Fingerprint() uint64 { return uint64(v.addSecrets(v.fingerprint())) }

type fingerprint uint64

func (f fingerprint) with(numbers ...int) fingerprint {
	for _, n := range numbers {
		hi, lo := bits.Mul64(uint64(f)^uint64(n)^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
		f = fingerprint(hi ^ lo)
	}
	return f
}

// withCards adds cards, in whatever order they lie.
func (f fingerprint) withCards(cards []board.Card) fingerprint {
	sum := f.with(len(cards))
	for _, card := range cards {
		sum += f.with(int(card), 0)
	}
	return sum
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (p *public) fingerprint() fingerprint {
	f := fingerprint(0).with(int(p.phase), int(p.turn), int(p.waiting), int(p.alive), int(p.defendMost), int(p.winner),
		p.toPlace, p.round, p.lastRound, p.setsTraded)
	if p.phase != PhaseOver {
		f = f.with(count(p.mayTrade), count(p.bonusTaken), count(p.conquered))
	}
	if p.phase == PhaseDefend || p.phase == PhaseOccupy {
		f = f.with(int(p.battle.From), int(p.battle.To), p.battle.Dice)
	}
	for s := range Seat(p.players) {
		seat := &p.seats[s.slot()]
		f = f.with(seat.cards, seat.reserve, seat.outlasted)
	}
	for _, l := range p.land {
		f = f.with(int(l.owner), l.armies)
	}
	return f.withCards(p.discards)
}

func (v *View) addSecrets(f fingerprint) fingerprint {
	f = f.with(int(v.seat)).withCards(v.hand)
	if v.phase != PhaseOrders {
		return f
	}
	for t, place := range v.draft.places {
		if place.deployed > 0 {
			f = f.with(-1-t, place.deployed)
		}
	}
	for i, armies := range v.draft.columns {
		if armies > 0 {
			f = f.with(i, armies, int(v.draft.places[v.borders[i].to].ally))
		}
	}
	return f
}
