package narrate

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// throughFog tells an event of which fog hides a part, and reports whether it is one.
func (n Narrator) throughFog(e game.Event) (sentence string, hidden bool) {
	who, armies, from, to := n.Name(e.Seat), text.Armies(e.Amount), n.label(e.From), n.label(e.To)
	inTurns := n.Rules.Mode == game.Turns
	switch {
	case !n.Rules.Fog:
		return "", false
	case e.Kind == game.EventTurn && e.Amount == 0:
		return who + " begins a turn.", true
	case from != "" && to != "", from == "" && to == "":
		return "", false
	}
	switch e.Kind {
	case game.EventAttack:
		return fmt.Sprintf("%s attacks %s (%s) out of the fog with %s.", who, to, n.Name(e.Other), text.Count(e.Amount, "die", "dice")), true
	case game.EventBattle:
		if inTurns {
			return n.battleThroughFog(e), true
		}
	case game.EventClash:
		return fmt.Sprintf("Clash on a border of %s: %s", from+to, n.Explain(e)), true
	case game.EventOccupy, game.EventFortify, game.EventMarch, game.EventReturn:
		if to == "" {
			return fmt.Sprintf("%s moves %s from %s into the fog.", who, armies, from), true
		}
		if e.Kind != game.EventOccupy {
			support := when(e.Other != game.Nobody, " in support of "+n.Name(e.Other))
			return fmt.Sprintf("%s moves %s out of the fog to %s%s.", who, armies, to, support), true
		}
	case game.EventStranded:
		return fmt.Sprintf("%s loses %s on the way home, because %s has fallen.", who, armies, to), true
	}
	return "", false
}

func (n Narrator) battleThroughFog(e game.Event) string {
	attacker, defender := e.Forces[0], e.Forces[1]
	who := n.Name(attacker.Seat)
	if e.To == board.None {
		lost := attacker.Armies - attacker.Survivors
		return fmt.Sprintf("%s attacks from %s into the fog%s.", who, n.label(e.From), when(lost > 0, ", and loses "+text.Number(lost)))
	}
	opening := fmt.Sprintf("%s attacks %s (%s) out of the fog", who, n.label(e.To), n.Name(defender.Seat))
	if len(e.Rolls) == 0 {
		return opening + ": " + n.Explain(e)
	}
	return opening + ": " + losses(who, attackerLosses(e), n.Name(defender.Seat), defender.Armies-defender.Survivors) + "."
}

// attackerLosses counts by the dice where there are any, since fog may hide the attacker's numbers.
func attackerLosses(battle game.Event) (lost int) {
	if len(battle.Rolls) == 0 {
		return battle.Forces[0].Armies - battle.Forces[0].Survivors
	}
	for _, roll := range battle.Rolls {
		attackerLoss, _ := roll.Losses()
		lost += attackerLoss
	}
	return lost
}
