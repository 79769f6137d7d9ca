package terminal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
)

func (s *session) hint(v *game.View, _ []string) error {
	return errors.New("no hints yet")
}

func (s *session) follow(v *game.View, _ []string) error {
	if s.desk.pending == nil {
		return errors.New(`there is no hint to follow: type "hint" first`)
	}
	return s.do(v, s.desk.pending[0])
}

// spell writes an action as the command that takes it.
func (s *session) spell(v *game.View, a game.Action) string {
	label := v.Map().Label
	switch a.Kind() {
	case game.KindClaim:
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
	case game.KindEndAttack:
		return "stop"
	case game.KindSeal:
		return "seal"
	}
	return "end"
}
