package game

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/sortie/sortie/board"
)

const (
	fullHand       = 5 // a turn may not start with so many cards
	territoryBonus = 2
)

// EscalatingValue returns what the next set pays under [CardsEscalating] once
// so many have been traded: 4, 6, 8, 10, 12, 15, and then 5 more each.
func EscalatingValue(traded int) int {
	if traded < 5 {
		return 4 + 2*traded
	}
	return 5*traded - 10
}

// Hand returns this seat's cards, oldest first.
func (v *View) Hand() []board.Card { return v.hand }

// HandSize returns how many cards a seat holds.
func (v *View) HandSize(s Seat) int { return v.seats[s.slot()].cards }

// SetsTraded returns how many sets all players have traded.
func (v *View) SetsTraded() int { return v.setsTraded }

// MayTrade reports whether this seat may trade a set now, if it has one.
func (v *View) MayTrade() bool { return v.turn == v.seat && (v.mayTrade || v.phase == PhaseTrade) }

// Sets yields each set in this seat's hand with what it would pay, not counting
// the 2 armies for an own territory.
func (v *View) Sets() iter.Seq2[[3]board.Card, int] {
	return func(yield func([3]board.Card, int) bool) {
		for i, first := range v.hand {
			for j, second := range v.hand[i+1:] {
				for _, third := range v.hand[i+j+2:] {
					if pays := v.setValue(first, second, third); pays > 0 && !yield([3]board.Card{first, second, third}, pays) {
						return
					}
				}
			}
		}
	}
}

// CardBonus returns the armies that trading a card would put on its territory, in
// this seat's present turn or else its next. Only one card a turn earns them.
func (v *View) CardBonus(card board.Card) int {
	if v.bonusTaken && v.turn == v.seat || !v.owns(v.board.Face(card).Territory) {
		return 0
	}
	return territoryBonus
}

// NextSet returns what the next set traded will pay, or 0 where that depends on its symbols.
func (v *View) NextSet() int { return v.rules.SetValue(v.setsTraded) }

// SetValue returns what a set pays under complete rules once so many have been
// traded, or 0 where that depends on its symbols.
func (r Rules) SetValue(traded int) (pays int) {
	switch r.Cards {
	case CardsEscalating:
		pays = EscalatingValue(traded)
	case CardsRising:
		pays = 4 + traded
	}
	return min(pays, cmp.Or(r.CardCap, pays))
}

// fixedValue returns what three symbols pay under [CardsFixed], or 0 if they are no set.
func fixedValue(a, b, c board.Symbol) uint8 {
	const mixed = 10
	var shown [board.Wild + 1]int
	shown[a]++
	shown[b]++
	shown[c]++
	for symbol, alike := range [...]uint8{board.Infantry: 4, board.Cavalry: 6, board.Artillery: 8} {
		switch {
		case shown[symbol] < 2:
		case shown[symbol]+shown[board.Wild] == 3:
			return alike
		default:
			return 0
		}
	}
	return mixed
}

var fixedValues = func() (table [board.Wild + 1][board.Wild + 1][board.Wild + 1]uint8) {
	for a := range board.Wild + 1 {
		for b := range board.Wild + 1 {
			for c := range board.Wild + 1 {
				table[a][b][c] = fixedValue(a, b, c)
			}
		}
	}
	return table
}()

// setValue returns what three cards pay, or 0 if they are no set.
func (p *public) setValue(a, b, c board.Card) int {
	fixed := fixedValues[p.board.Face(a).Symbol][p.board.Face(b).Symbol][p.board.Face(c).Symbol]
	if fixed == 0 || p.rules.Cards == CardsFixed {
		return int(fixed)
	}
	return p.rules.SetValue(p.setsTraded)
}

func (v *View) checkTrade(set [3]board.Card) error {
	a, b, c := set[0], set[1], set[2]
	switch {
	case v.rules.Cards == CardsNone:
		return errors.New("this game has no cards")
	case !v.MayTrade():
		return errors.New("no more trading this turn: cards are traded before armies are placed")
	case a == b || b == c || a == c || !slices.Contains(v.hand, a) || !slices.Contains(v.hand, b) || !slices.Contains(v.hand, c):
		return errors.New("a trade takes three different cards from your hand")
	case v.setValue(a, b, c) == 0:
		return errors.New("those cards are no set: it takes three alike, three different, or any three with a wild")
	}
	return nil
}

func (g *Game) trade(v *View, set [3]board.Card) {
	p := g.public
	pays, bonusOn := p.setValue(set[0], set[1], set[2]), board.None
	for _, card := range set {
		if t := p.board.Face(card).Territory; !p.bonusTaken && v.CardBonus(card) > 0 {
			p.addArmies(t, territoryBonus)
			p.bonusTaken, bonusOn = true, t
		}
	}
	g.setHand(v, slices.DeleteFunc(v.hand, func(c board.Card) bool { return c == set[0] || c == set[1] || c == set[2] }))
	p.discards = append(p.discards, set[:]...)
	p.setsTraded++
	p.toPlace += pays
	if g.keepEvents {
		g.emit(EventTrade, v.seat, board.None, bonusOn, pays).Cards = slices.Clone(set[:])
	}
	if len(v.hand) < fullHand {
		p.phase = PhasePlace
	}
}

func (g *Game) setHand(v *View, cards []board.Card) {
	v.hand, g.public.seats[v.seat.slot()].cards = cards, len(cards)
}

// draw gives a seat a card picked at random, which is the same as the top one
// of a shuffled deck but leaves no order to keep secret.
func (g *Game) draw(v *View) {
	p := g.public
	if len(g.deck) == 0 {
		g.deck, p.discards = append(g.deck, p.discards...), p.discards[:0]
	}
	if len(g.deck) == 0 {
		return
	}
	card := g.takeCard(g.pickCard())
	g.setHand(v, append(v.hand, card))
	if g.keepEvents {
		g.emit(EventDraw, v.seat, board.None, board.None, 0)
		g.emitCards(v.seat, Nobody, []board.Card{card})
	}
}

func (g *Game) takeCard(i int) board.Card {
	card, last := g.deck[i], len(g.deck)-1
	g.deck[i], g.deck = g.deck[last], g.deck[:last]
	return card
}
