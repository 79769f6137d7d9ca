package terminal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

func (s *session) trade(v *game.View, words []string) error {
	s.exposed = v.Seat()
	if len(words) == 0 {
		set, pays := bestSet(v)
		if pays == 0 {
			return errors.New("you hold no set: it takes three alike, three different, or any three with a wild")
		}
		return s.do(v, game.Trade(set))
	}
	var set [3]board.Card
	words = strings.Fields(strings.ReplaceAll(strings.Join(words, " "), ",", " "))
	if len(words) != len(set) {
		return errors.New(`name three cards by the numbers that "cards" shows, or none for the best set`)
	}
	for i := range set {
		n, err := amount(words[i:i+1], 0)
		if err != nil || n < 1 || n > len(v.Hand()) {
			return fmt.Errorf("%s is none of your cards: you hold %d", text.Quote(words[i]), len(v.Hand()))
		}
		set[i] = v.Hand()[n-1]
	}
	return s.do(v, game.Trade(set))
}

// bestSet returns the set that brings most armies and, of those, spends fewest
// wild cards. A card that earns its 2 armies on the front comes first in it.
func bestSet(v *game.View) (best [3]board.Card, pays int) {
	worth := func(c board.Card) int {
		switch t := v.Map().Face(c).Territory; {
		case t == board.None:
			return -1
		case !owns(v)(t):
			return 0
		case v.IsBorder(t):
			return 2
		}
		return 1
	}
	most := 0
	for set, value := range v.Sets() {
		slices.SortStableFunc(set[:], func(a, b board.Card) int { return worth(b) - worth(a) })
		score := 4*value + min(worth(set[1]), 0) + min(worth(set[2]), 0)
		if worth(set[0]) > 0 {
			score += 4 * 2
		}
		if score > most {
			best, pays, most = set, value, score
		}
	}
	return best, pays
}

func (s *session) cards(v *game.View, _ []string) error {
	if s.showTeamCards(v); len(v.Hand()) == 0 {
		s.console.say("You hold no cards. Take a territory in your turn to draw one.")
		return nil
	}
	s.showHand(v)
	return nil
}

func (s *session) showTeamCards(v *game.View) {
	for _, mate := range teammates(v) {
		if hand := v.HandOf(mate); len(hand) > 0 {
			s.exposed = v.Seat()
			s.console.sayf("%s holds %s.", s.commentary.narrator.Name(mate), s.commentary.narrator.Cards(hand))
		}
	}
}

func (s *session) showHand(v *game.View) {
	s.exposed = v.Seat()
	var cards []string
	for i, card := range v.Hand() {
		name := s.commentary.narrator.Card(card)
		if t := v.Map().Face(card).Territory; t != board.None && owns(v)(t) {
			name = s.console.owned(v.Seat(), name) + " yours"
		}
		cards = append(cards, fmt.Sprintf("[%d] %s", i+1, name))
	}
	s.console.say("Your cards: " + strings.Join(cards, ", "))
	if _, pays := bestSet(v); pays > 0 && v.MayTrade() {
		s.console.say(s.console.bold(fmt.Sprintf(`You hold a set: "trade" cashes it for %d armies.`, pays)))
	}
}
