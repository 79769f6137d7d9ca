package positionfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// maxDiceArmies is lower than the limit without dice, since every roll is made and recorded.
const maxDiceArmies = 1_000_000

// readSections reads all that follows the header but the orders.
func (p *parser) readSections(sections []section) {
	var holdings, hands []line
	hasPosition := false
	for _, s := range sections[1:] {
		switch {
		case p.swamped() || s.name == "orders":
		case s.name == "position" && s.argument == "":
			hasPosition, holdings = true, append(holdings, s.lines...)
		case (s.name == "hands" || s.name == "cards") && s.argument == "":
			if p.inTurns(s.line, "[hands]") {
				hands = append(hands, s.lines...)
			}
		default:
			p.fail(s.line, text.Unknown("section", s.text, []string{"[position]", "[hands]", "[orders NAME]"}))
		}
	}
	if !hasPosition {
		p.failf(sections[0].line, "there is no [position] section")
	}
	p.readBoard(holdings)
	p.readHands(hands)
}

func (p *parser) readBoard(lines []line) {
	size := p.Map.Size()
	// The place after the last territory is for "*".
	listedOn, owners, armies := make([]int, size+1), slices.Repeat([]game.Seat{game.Nobody}, size+1), make([]int, size+1)
	for _, l := range lines {
		if p.swamped() {
			break
		}
		name, holding, ok := text.CutLast(l.text, ":")
		if !ok {
			p.failf(l, "%s is no line of a position, which is like \"Alaska: Ann 5\"", text.Quote(l.text))
			continue
		}
		t, label := board.Territory(size), "*"
		if name != label {
			var err error
			if t, err = p.territory(name); p.fail(l, err) {
				continue
			}
			label = p.Map.Label(t)
		}
		if listedOn[t] != 0 {
			p.failf(l, "%s is listed twice: it is on line %d too", label, listedOn[t])
			continue
		}
		var err error
		listedOn[t] = l.number
		if owners[t], armies[t], err = p.holding(holding); err != nil {
			p.failf(l, "%s: %w", label, err)
		}
	}
	for t := range size {
		if listedOn[t] == 0 {
			owners[t], armies[t] = owners[size], armies[size]
		}
	}
	p.Start.Owners, p.Start.Armies = owners[:size], armies[:size]
}

// holding reads "Ann 5", "neutral 2" or "empty".
func (p *parser) holding(typed string) (owner game.Seat, armies int, err error) {
	if text.Fold(typed) == "empty" {
		return game.Nobody, 0, nil
	}
	name, count, ok := text.CutLast(typed, " ")
	if !ok {
		return game.Nobody, 0, fmt.Errorf("give an owner and armies, like \"Ann 5\", not %s", text.Quote(typed))
	}
	if owner = game.Neutral; text.Fold(name) != neutral {
		owner, err = p.Seat(name)
	}
	if err != nil {
		return owner, 0, err
	}
	if rules, _ := p.Rules.Complete(len(p.Players)); rules.Combat == combat.Rolled {
		armies, err = text.Whole("in a game with dice, armies", count, 1, maxDiceArmies)
	} else {
		armies, err = text.Whole("armies", count, 1, combat.MaxArmies)
	}
	return owner, armies, err
}

// readHands reads lines like "Ann: Alaska, wild, cavalry" and "Bob: 3".
func (p *parser) readHands(lines []line) {
	taken := make([]bool, p.Map.DeckSize())
	// Cards named by territory come first, so that one named by symbol never takes their place.
	for _, bySymbol := range []bool{false, true} {
		for _, l := range lines {
			if p.swamped() {
				return
			}
			if err := p.readHand(l.text, bySymbol, taken); !bySymbol || errors.Is(err, errNoCard) {
				p.fail(l, err)
			}
		}
	}
}

var errNoCard = errors.New("the deck has no such card left")

// readHand adds those of a line's cards that are named by symbol, or else the others.
func (p *parser) readHand(typed string, bySymbol bool, taken []bool) error {
	name, list, ok := strings.Cut(typed, ":")
	if !ok {
		return fmt.Errorf("%s is no hand, which is like \"Ann: Alaska, wild\" or \"Bob: 3\"", text.Quote(typed))
	}
	s, err := p.Seat(name)
	if err != nil {
		return err
	}
	seat := &p.Start.Seats[s]
	if hidden, err := text.Whole("cards", strings.TrimSpace(list), 0, p.Map.DeckSize()); err == nil {
		seat.HiddenCards = hidden
		return nil
	}
	for _, item := range items(list) {
		symbol := wire.Symbol(text.Fold(item))
		if (symbol <= board.Wild) != bySymbol {
			continue
		}
		shows := func(face board.Face) bool { return face.Symbol == symbol }
		if !bySymbol {
			t, err := p.territory(item)
			if err != nil {
				return err
			}
			shows = func(face board.Face) bool { return face.Territory == t }
		}
		card := board.Card(0)
		for int(card) < len(taken) && (taken[card] || !shows(p.Map.Face(card))) {
			card++
		}
		if int(card) == len(taken) {
			return fmt.Errorf("%s: %w", text.Quote(item), errNoCard)
		}
		taken[card], seat.Cards = true, append(seat.Cards, card)
	}
	return nil
}
