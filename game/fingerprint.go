package game

import (
	"math/bits"

	"github.com/sortie/sortie/board"
)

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
