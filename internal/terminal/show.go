package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

func continentNames(m *board.Map) []string {
	var names []string
	for c := range board.Continent(m.Continents()) {
		names = append(names, m.ContinentName(c))
	}
	return names
}

func (s *session) board(v *game.View, words []string) error {
	if v = s.sight(v); len(words) == 0 {
		s.console.print(s.painter().board(v)...)
		return nil
	}
	c, err := text.NewNames("continent", continentNames(v.Map())).Find(strings.Join(words, " "))
	if err != nil {
		return err
	}
	s.console.sayf("%s %+d", s.console.bold(v.Map().ContinentName(board.Continent(c))), v.Map().Bonus(board.Continent(c)))
	for _, t := range v.Map().Members(board.Continent(c)) {
		s.showFacing(v, t, v.Map().Neighbours(t))
	}
	return nil
}

// showFacing draws a territory, and after it some of its neighbours.
func (s *session) showFacing(v *game.View, t board.Territory, neighbours []board.Territory) {
	p := s.painter()
	var shown []string
	for _, other := range neighbours {
		shown = append(shown, p.territory(v, other, 1))
	}
	s.console.sayf("%s → %s", p.territory(v, t, 2), cmp.Or(strings.Join(shown, ", "), "nowhere"))
}

func (s *session) look(v *game.View, words []string) error {
	p, err := s.parser.parse(words, grammar{lone: func(board.Territory) bool { return true }, usage: "look TERRITORY"})
	if err != nil {
		return err
	}
	v = s.sight(v)
	m, painter := v.Map(), s.painter()
	s.console.say(s.describe(v, p.to))
	for t := range board.Territory(m.Size()) {
		switch out, in := m.Borders(p.to, t), m.Borders(t, p.to); {
		case out && in:
			s.console.print("  " + painter.territory(v, t, 2))
		case out:
			s.console.print("  " + painter.territory(v, t, 2) + " (one way, to there)")
		case in:
			s.console.print("  " + painter.territory(v, t, 2) + " (one way, from there)")
		}
	}
	return nil
}

// describe tells all that is known of a territory.
func (s *session) describe(v *game.View, t board.Territory) string {
	m, n, known := v.Map(), s.commentary.narrator, s.painter().known(v, t)
	line := fmt.Sprintf("%s, in %s, ", s.console.bold(m.Label(t)), m.ContinentName(m.ContinentOf(t)))
	switch {
	case v.Sees(t):
		line += fmt.Sprintf("is held by %s with %s.", n.Name(known.Owner), text.Armies(known.Armies))
	case known.Round == 0:
		line += "is under fog, and you have never seen it."
	default:
		line += fmt.Sprintf("is under fog. When you last saw it, in round %d, %s held it with %s.", known.Round, n.Name(known.Owner), text.Armies(known.Armies))
	}
	if founder := capitalOf(v, t); founder != game.Nobody {
		line += fmt.Sprintf(" It is the capital that %s named.", n.Name(founder))
	}
	if hasDice(v) && v.DefenceDice(t) > combat.MaxDefenceDice {
		line += fmt.Sprintf(" It defends with up to %d dice.", v.DefenceDice(t))
	}
	return line
}

func (s *session) mine(v *game.View, _ []string) error {
	var inner, waiting []string
	for t := range v.Own() {
		if dugIn(v, t) {
			waiting = append(waiting, fmt.Sprintf("%s (%d)", v.Map().Label(t), v.Armies(t)))
		} else if v.IsBorder(t) {
			s.showFacing(v, t, slices.Collect(v.Targets(t)))
		} else {
			inner = append(inner, fmt.Sprintf("%s (%d)", v.Map().Label(t), v.Armies(t)))
		}
	}
	if waiting != nil {
		s.console.say("Taken this turn, and so unable to attack until the next: " + text.List(waiting, "and") + ".")
	}
	if inner != nil {
		s.console.say("Behind the front: " + text.List(inner, "and") + ".")
	}
	return nil
}

func (s *session) standings(v *game.View, _ []string) error {
	s.console.print(s.painter().players(s.sight(v))...)
	s.showMission(v)
	if pays := v.NextSet(); pays > 0 && pays == v.Rules().CardCap {
		s.console.sayf("The next set of cards pays %d, and no set pays more.", pays)
	} else if pays > 0 {
		s.console.sayf("The next set of cards pays %d.", pays)
	}
	return nil
}

func (s *session) log(*game.View, []string) error {
	events := slices.Concat(s.commentary.log[:]...)
	if len(events) == 0 {
		s.console.say("Nothing has happened yet.")
	}
	for _, e := range events {
		s.console.sayAll(s.commentary.retell(s.console.style, s.commentary.narrator, e, math.MaxInt))
	}
	return nil
}
