package game

import (
	"crypto/sha256"
	"encoding/binary"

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
