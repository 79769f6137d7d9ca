package narrate

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Team names a seat's team by its members, as "Ann and Cy". Without teams it is the seat's name.
func (n Narrator) Team(s game.Seat) string {
	var members []string
	for other := range game.Seat(len(n.Names)) {
		if n.Rules.Team(other) == n.Rules.Team(s) {
			members = append(members, n.Name(other))
		}
	}
	return text.List(members, "and")
}

// Mission words a mission as a phrase: "hold Asia and Africa". The quarry is whom
// it now asks its holder to destroy, as [game.View.Quarry] gives it.
func (n Narrator) Mission(m board.Mission, quarry game.Seat) string {
	var parts []string
	if m.Territories > 0 {
		parts = append(parts, text.Count(m.Territories, "territory", "territories")+when(m.Armies > 1, " with at least "+text.Armies(m.Armies)+" on each"))
	}
	for _, c := range m.Continents {
		parts = append(parts, n.Map.ContinentName(c))
	}
	if other := when(m.Continents != nil, "other "); m.OtherContinents == 1 {
		parts = append(parts, "any "+other+"continent")
	} else if m.OtherContinents > 1 {
		parts = append(parts, fmt.Sprintf("any %d %scontinents", m.OtherContinents, other))
	}
	hold := "hold " + text.List(parts, "and")
	if quarry == game.Nobody {
		return hold
	}
	return fmt.Sprintf("destroy %s (or, if they go out some other way, %s)", n.Name(quarry), hold)
}

func (n Narrator) missionDealt(e game.Event) string {
	quarry := game.Seat(e.Mission.Destroy - 1)
	if quarry == e.Seat {
		quarry = game.Nobody
	}
	return fmt.Sprintf("%s is dealt a secret mission: %s.", n.Name(e.Seat), n.Mission(*e.Mission, quarry))
}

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
