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
	p := g.started()
	message := g.hashed[:0]
	add := func(numbers ...int) { message = appendNumbers(message, numbers...) }
	addCards := func(cards []board.Card) {
		add(len(cards))
		for _, card := range cards {
			add(int(card))
		}
	}
	add(p.round, int(p.turn), int(p.phase), p.toPlace, p.setsTraded, int(p.alive))
	for t := range board.Territory(p.size) {
		add(int(p.owner(t)), p.land.Armies(t))
	}
	for s := range Seat(p.players) {
		addCards(g.View(s).hand)
	}
	addCards(p.discards)
	message = g.appendVariants(message)
	g.hashed = message
	return sha256.Sum256(message)
}

func appendNumbers(message []byte, numbers ...int) []byte {
	for _, n := range numbers {
		message = binary.AppendVarint(message, int64(n))
	}
	return message
}

// appendVariants adds what later options keep. Each adds nothing to a game without it.
func (g *Game) appendVariants(message []byte) []byte {
	p := g.public
	add := func(numbers ...int) { message = appendNumbers(message, numbers...) }
	for s := range Seat(p.players) {
		switch a := &g.View(s).assignment; p.rules.Goal {
		case GoalCapitals:
			add(int(p.seats[s.slot()].capital))
		case GoalMissions:
			add(a.Destroy, count(a.destroyed), a.Territories, a.Armies, a.OtherContinents, len(a.Continents))
			for _, c := range a.Continents {
				add(int(c))
			}
		}
	}
	if p.rules.Teams > 0 {
		add(int(p.resigned))
	}
	if p.rules.Fortify == FortifyUnlimited {
		add(int(p.fortified))
	}
	for t := range p.taken() {
		add(int(t))
	}
	return message
}

// Fingerprint returns a quick key for a search's table of positions. Of two games
// with the same map and rules, it is equal if they can go on in the same ways,
// and else all but surely different. It covers hands and drafts, but not the dice
// to come or the order of a hand. It may change between releases: do not store it.
func (g *Game) Fingerprint() uint64 {
	f := g.started().fingerprint()
	for s := range Seat(g.public.players) {
		f = g.public.addSecrets(f, &g.View(s).secrets)
	}
	return uint64(f)
}

// Fingerprint is [Game.Fingerprint] of only what this seat may see.
func (v *View) Fingerprint() uint64 {
	f := v.fingerprint().with(int(v.seat))
	for _, known := range v.side {
		if known != nil {
			f = v.addSecrets(f, known)
		}
	}
	return uint64(f)
}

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
		p.toPlace, p.round, p.lastRound, p.setsTraded, int(p.resigned), int(p.fortified))
	if p.phase != PhaseOver {
		f = f.with(count(p.mayTrade), count(p.bonusTaken), count(p.conquered))
	}
	if p.phase == PhaseDefend || p.phase == PhaseOccupy {
		f = f.with(int(p.battle.From), int(p.battle.To), p.battle.Dice)
	}
	for s := range Seat(p.players) {
		seat := &p.seats[s.slot()]
		f = f.with(seat.cards, seat.reserve, seat.outlasted, int(seat.capital))
	}
	for t := range board.Territory(p.size) {
		f = f.with(int(p.owner(t)), p.land.Armies(t))
	}
	for t := range p.taken() {
		f = f.with(int(t))
	}
	return f.withCards(p.discards)
}

func (p *public) addSecrets(f fingerprint, s *secrets) fingerprint {
	f = f.withCards(s.hand)
	if a := &s.assignment; a.dealt {
		f = f.with(a.Destroy, count(a.destroyed), a.Territories, a.Armies, a.OtherContinents)
		for _, c := range a.Continents {
			f = f.with(int(c))
		}
	}
	if p.phase != PhaseOrders {
		return f
	}
	for t, place := range s.draft.places {
		if place.deployed > 0 {
			f = f.with(-1-t, place.deployed)
		}
	}
	for i, armies := range s.draft.columns {
		if armies > 0 {
			f = f.with(i, armies, int(s.draft.places[p.borders[i].to].ally))
		}
	}
	return f
}
