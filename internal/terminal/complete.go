package terminal

import (
	"iter"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// complete extends a line as far as all that could be meant agree, and returns
// those choices. The name being typed may have begun several words back.
func (s *session) complete(v *game.View, line string) (completed string, choices []string) {
	for _, offer := range []func(*game.View, []string) []string{s.offer, s.offerTerritories} {
		for start := range len(line) + 1 {
			if start > 0 && line[start-1] != ' ' {
				continue
			}
			choices = beginningWith(offer(v, splitWords(line[:start])), line[start:])
			if len(choices) == 1 {
				return line[:start] + choices[0] + " ", nil
			} else if len(choices) > 1 {
				if shared := sharedStart(choices); len(shared) > len(line[start:]) {
					return line[:start] + shared, choices
				}
				return line, choices
			}
		}
	}
	return line, nil
}

func beginningWith(names []string, typed string) []string {
	begun := text.Fold(typed)
	if strings.HasSuffix(typed, " ") {
		begun += " "
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(text.Fold(name), begun) })
}

func sharedStart(names []string) string {
	shared := []rune(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	return string(shared)
}

// offer returns what may come after some words.
func (s *session) offer(v *game.View, before []string) []string {
	if len(before) == 0 {
		return namesOf(available(v))
	}
	if found := matching(available(v), before[0]); len(found) == 1 && found[0].offers != nil {
		return found[0].offers(s, v, before[1:])
	}
	return nil
}

func (s *session) labelsWhere(wanted func(board.Territory) bool) []string {
	var labels []string
	for t, label := range s.parser.labels {
		if wanted(board.Territory(t)) {
			labels = append(labels, label)
		}
	}
	return labels
}

func (s *session) offerTerritories(*game.View, []string) []string { return s.parser.labels }

func (s *session) offerPlaces(v *game.View, _ []string) []string { return s.labelsWhere(placeable(v)) }

func (s *session) offerFree(v *game.View, _ []string) []string { return s.labelsWhere(claimable(v)) }

func (s *session) offerAttack(v *game.View, before []string) []string {
	return s.offerMoves(v, before, v.Targets)
}

func (s *session) offerFortify(v *game.View, before []string) []string {
	return s.offerMoves(v, before, v.Destinations)
}

// offerMoves offers the territories whose armies have somewhere to go, and then those places.
func (s *session) offerMoves(v *game.View, before []string, reach func(from board.Territory) iter.Seq[board.Territory]) []string {
	if p, err := s.parser.parse(before, grammar{lone: owns(v)}); err == nil && owns(v)(p.to) {
		ends := slices.Collect(reach(p.to))
		return s.labelsWhere(func(to board.Territory) bool { return slices.Contains(ends, to) })
	}
	return s.labelsWhere(func(t board.Territory) bool { return owns(v)(t) && v.Spare(t) > 0 && slices.Collect(reach(t)) != nil })
}

// offerRoute offers where armies can leave from, and then where they can go.
func (s *session) offerRoute(v *game.View, before []string) []string {
	if last := len(before) - 1; last > 0 && strings.EqualFold(before[last], "for") {
		return s.names()
	}
	if p, err := s.parser.parse(before, grammar{lone: owns(v)}); err == nil {
		return s.labelsWhere(func(to board.Territory) bool { return v.Map().Borders(p.to, to) })
	}
	return s.labelsWhere(func(t board.Territory) bool { return owns(v)(t) && v.Spare(t) > 0 })
}

func (*session) offerContinents(v *game.View, _ []string) []string { return continentNames(v.Map()) }

func (*session) offerCommands(v *game.View, _ []string) []string { return namesOf(commands(v)) }

func (*session) offerDefence(*game.View, []string) []string { return defenceWords }

func (*session) offerStrategies(*game.View, []string) []string { return strategyNames() }

func (s *session) offerNames(*game.View, []string) []string { return s.names() }

func (s *session) offerHandover(_ *game.View, before []string) []string {
	if len(before) == 0 {
		return s.names()
	}
	return strategyNames()
}
