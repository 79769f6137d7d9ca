package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
)

// Luck is all that chance decided during one action.
type Luck struct {
	Rolls    []combat.Roll
	Drawn    []board.Card
	Missions []board.Mission // in seat order
}

// Luck returns what chance decided in the last action, provided that [Game.EventsKept].
func (g *Game) Luck() Luck {
	var luck Luck
	for _, e := range g.events {
		luck.Rolls = append(luck.Rolls, e.Rolls...)
		if e.Kind == EventCards && e.Other == Nobody {
			luck.Drawn = append(luck.Drawn, e.Cards...)
		}
		if e.Mission != nil {
			luck.Missions = append(luck.Missions, *e.Mission)
		}
	}
	return luck
}

// Replay is [Game.Apply] with the dice, cards and missions given, instead of drawn
// from the key. Luck that does not fit the action is an error too, but that one is
// found as the action unfolds, and leaves a game that is of no further use.
func (g *Game) Replay(s Seat, a Action, luck Luck) error {
	given := &script{Luck: luck}
	g.script = given
	err := g.Apply(s, a)
	g.script = nil
	if err == nil && given.err == nil && len(given.Rolls)+len(given.Drawn)+len(given.Missions) > 0 {
		return errors.New("there are more rolls, cards or missions than the action uses")
	}
	return cmp.Or(err, given.err)
}

// script is the luck that a replayed action has yet to use.
type script struct {
	Luck
	err error
}

func (s *script) failed() bool { return s != nil && s.err != nil }

func (g *Game) roll(attackDice, defenceDice int) combat.Roll {
	s := g.script
	if s == nil {
		return g.dice.RollAgainst(attackDice, defenceDice)
	}
	if len(s.Rolls) == 0 || !shows(s.Rolls[0].Attack[:], attackDice) || !shows(s.Rolls[0].Defence[:], defenceDice) {
		s.err = fmt.Errorf("a roll of %d dice against %d, highest first, is missing", attackDice, defenceDice)
		return combat.Roll{}
	}
	roll := s.Rolls[0]
	s.Rolls = s.Rolls[1:]
	return roll
}

// shows reports whether exactly count dice were rolled, and lie highest first.
func shows(dice []uint8, count int) bool {
	highest := uint8(6)
	for i, die := range dice {
		if die > highest || (die == 0) != (i >= count) {
			return false
		}
		highest = die
	}
	return true
}

// pickCard returns the place in the deck of the next card drawn.
func (g *Game) pickCard() int {
	s := g.script
	if s == nil {
		return g.cards.below(len(g.deck))
	}
	if len(s.Drawn) == 0 || !slices.Contains(g.deck, s.Drawn[0]) {
		s.err = errors.New("the card drawn is missing, or was not in the deck")
		return 0
	}
	i := slices.Index(g.deck, s.Drawn[0])
	s.Drawn = s.Drawn[1:]
	return i
}
