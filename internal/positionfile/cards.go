package positionfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// pile is a list of cards as typed: a hand, or with no holder the discards.
type pile struct {
	line
	holder game.Seat
	items  []string
	cards  *[]board.Card
}

// readCards reads the discards, and hands like "Ann: Alaska, wild, cavalry" and "Bob: 3".
func (p *parser) readCards(hands []line) {
	discards := p.given["discards"]
	piles := []pile{{discards, game.Nobody, items(discards.text), &p.Start.Discards}}
	for _, l := range hands {
		if p.swamped() {
			return
		}
		name, list, ok := strings.Cut(l.text, ":")
		if !ok {
			p.failf(l, "%s is no hand, which is like \"Ann: Alaska, wild\" or \"Bob: 3\"", text.Quote(l.text))
			continue
		}
		s, err := p.Seat(name)
		if p.fail(l, err) {
			continue
		}
		if hidden, err := text.Whole("cards", strings.TrimSpace(list), 0, p.Map.DeckSize()); err == nil {
			p.Start.Seats[s].HiddenCards = hidden
		} else {
			piles = append(piles, pile{l, s, items(list), &p.Start.Seats[s].Cards})
		}
	}
	taken := make([]bool, p.Map.DeckSize())
	// Cards named by territory come first, so that one named by symbol never takes their place.
	for _, bySymbol := range []bool{false, true} {
		for _, pile := range piles {
			if !p.swamped() {
				p.fail(pile.line, p.takeCards(pile, bySymbol, taken))
			}
		}
	}
}

func isSymbol(typed string) bool { return wire.Symbol(text.Fold(typed)) <= board.Wild }

var errNoCard = errors.New("the deck has no such card left")

// takeCards adds those of a pile's cards that are named by symbol, or else the others.
func (p *parser) takeCards(from pile, bySymbol bool, taken []bool) error {
	for _, item := range from.items {
		if isSymbol(item) != bySymbol {
			continue
		}
		var card board.Card
		var err error
		if bySymbol {
			card, err = p.cardWithSymbol(from, wire.Symbol(text.Fold(item)), taken)
		} else {
			card, err = p.cardOfTerritory(item, taken)
		}
		if errors.Is(err, errNoCard) {
			err = fmt.Errorf("%s: %w", text.Quote(item), err)
		}
		if err != nil {
			return err
		}
		taken[card], *from.cards = true, append(*from.cards, card)
	}
	return nil
}

func (p *parser) firstCard(taken []bool, fits func(board.Face) bool) (board.Card, error) {
	for card := range board.Card(len(taken)) {
		if !taken[card] && fits(p.Map.Face(card)) {
			return card, nil
		}
	}
	return 0, errNoCard
}

// cardWithSymbol picks a card whose territory the holder does not own, since the
// file does not say that it earns the 2 armies.
func (p *parser) cardWithSymbol(from pile, symbol board.Symbol, taken []bool) (board.Card, error) {
	card, err := p.firstCard(taken, func(face board.Face) bool {
		return face.Symbol == symbol && (face.Territory == board.None || p.Start.Owners[face.Territory] != from.holder)
	})
	if err != nil {
		if card, err = p.firstCard(taken, func(face board.Face) bool { return face.Symbol == symbol }); err == nil && from.holder != game.Nobody {
			p.warnf(from.line, "every %s card left shows a territory of %s's, so this one is %s, and may earn 2 armies",
				symbol, p.Players[from.holder], p.Map.Label(p.Map.Face(card).Territory))
		}
		return card, err
	}
	p.BySymbol = append(p.BySymbol, card)
	return card, nil
}

var withSymbol = regexp.MustCompile(`(?i)^(.+?) *\( *(infantry|cavalry|artillery) *\)$`)

// cardOfTerritory reads "Alaska" or "Alaska (infantry)".
func (p *parser) cardOfTerritory(typed string, taken []bool) (board.Card, error) {
	symbol := ""
	if parts := withSymbol.FindStringSubmatch(typed); parts != nil {
		typed, symbol = parts[1], text.Fold(parts[2])
	}
	t, err := p.territory(unquoted(typed))
	if err != nil {
		return 0, err
	}
	return p.firstCard(taken, func(face board.Face) bool {
		return face.Territory == t && (symbol == "" || face.Symbol.String() == symbol)
	})
}
