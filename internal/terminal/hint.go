package terminal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/text"
)

// advise shows what the expert would do and why: one action, a whole placement, or a whole set of orders.
func (s *session) advise(v *game.View) ([]game.Action, error) {
	if s.rivalsPresent() && !s.options.Hints {
		return nil, errors.New("hints are off in a game between people; start or resume it with --hints to allow them")
	}
	actions, why := search.Hint(v, s.names(), s.history)
	s.console.say(text.Safe(why))
	if holdsSecrets(v) {
		s.exposed = v.Seat()
	}
	return actions, nil
}

func (s *session) hint(v *game.View, _ []string) error {
	actions, err := s.advise(v)
	if err != nil {
		return err
	}
	if v.Phase() != game.PhaseOrders {
		var commands []string
		for _, a := range actions {
			commands = append(commands, s.spell(v, a))
		}
		s.console.say(s.console.faint(`"follow" does it: ` + strings.Join(commands, "; ")))
		return nil
	}
	for _, order := range actions {
		s.console.say("  " + s.spell(v, order))
	}
	s.console.say(s.console.faint(`"follow" makes these your orders, for you to edit or seal.`))
	return nil
}

// follow relies on the expert giving the same game the same hint.
func (s *session) follow(v *game.View, _ []string) error {
	actions, err := s.advise(v)
	if err != nil {
		return err
	}
	if v.Phase() == game.PhaseOrders {
		if len(v.Orders()) > 0 {
			s.console.say(`These take the place of your own orders, which "undo" brings back.`)
		}
		return s.redraft(v, actions)
	}
	s.prompted.aim = nil
	for _, a := range actions {
		if err := s.do(v, a); err != nil {
			return err
		}
	}
	return nil
}

// spell writes an action as the command that takes it.
func (s *session) spell(v *game.View, a game.Action) string {
	label := v.Map().Label
	switch a.Kind() {
	case game.KindClaim:
		if v.NamingCapitals() {
			return "capital " + label(a.To())
		}
		return "claim " + label(a.To())
	case game.KindPlace:
		return fmt.Sprintf("place %d on %s", a.Amount(), label(a.To()))
	case game.KindTrade:
		line := "trade"
		for _, card := range a.Cards() {
			line += fmt.Sprintf(" %d", slices.Index(v.Hand(), card)+1)
		}
		return line
	case game.KindAttack, game.KindAssault:
		return fmt.Sprintf("attack %s to %s with %d", label(a.From()), label(a.To()), a.Amount())
	case game.KindAllIn:
		return fmt.Sprintf("all-in %s to %s", label(a.From()), label(a.To()))
	case game.KindBlitz:
		return fmt.Sprintf("blitz %s to %s %d", label(a.From()), label(a.To()), a.Amount())
	case game.KindDefend:
		return fmt.Sprintf("defend %d", a.Amount())
	case game.KindOccupy:
		return fmt.Sprintf("move %d", a.Amount())
	case game.KindFortify:
		return fmt.Sprintf("fortify %d from %s to %s", a.Amount(), label(a.From()), label(a.To()))
	case game.KindSend:
		return fmt.Sprintf("send %d from %s to %s", a.Amount(), label(a.From()), label(a.To()))
	case game.KindSupport:
		return fmt.Sprintf("send %d from %s to %s for %s", a.Amount(), label(a.From()), label(a.To()), s.seats[a.Ally()].name)
	}
	return "end"
}
