package protocol

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Choice is a family of legal actions. It has the fields of an action, but with
// a list for To and a range for the amount: any one of each makes a legal action.
type Choice struct {
	Type   string            `json:"type"`
	From   *board.Territory  `json:"from,omitempty"`
	To     []board.Territory `json:"to,omitempty"`
	Armies Range             `json:"armies,omitzero"`
	Dice   Range             `json:"dice,omitzero"`
	AllIn  bool              `json:"all_in,omitempty"`
	StopAt *Range            `json:"stop_at,omitempty"` // 0 to 0 is a range too
	For    *game.Seat        `json:"for,omitempty"`
	Cards  []board.Card      `json:"cards,omitempty"`
	Pays   int               `json:"pays,omitempty"`
}

// Range is the whole numbers from Min to Max, both included.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Legal lists the choices of a seat that must act. It leaves out what does not
// move the game on (resigning, the standing defence, clearing a draft), and the
// short cut of fortifying or ending the turn without ending the attack first.
func Legal(v *game.View) []Choice {
	switch v.Phase() {
	case game.PhaseClaim:
		return []Choice{{Type: "claim", To: unclaimed(v)}}
	case game.PhaseSetup:
		return []Choice{placing(v, 1)}
	case game.PhaseTrade:
		return trades(v)
	case game.PhasePlace:
		return append(trades(v), placing(v, v.ToPlace()))
	case game.PhaseAttack:
		return append(attacks(v), Choice{Type: "end_attack"})
	case game.PhaseDefend:
		return []Choice{{Type: "defend", Dice: Range{1, combat.MaxDefenceDice}}}
	case game.PhaseOccupy:
		return []Choice{{Type: "occupy", Armies: Range{v.Battle().Dice, v.Spare(v.Battle().From)}}}
	case game.PhaseFortify:
		return append(fortifications(v), Choice{Type: "end_turn"})
	case game.PhaseOrders:
		return append(orders(v), Choice{Type: "seal"})
	}
	return nil
}

func unclaimed(v *game.View) (free []board.Territory) {
	for t := range board.Territory(v.Map().Size()) {
		if v.Owner(t) == game.Nobody {
			free = append(free, t)
		}
	}
	return free
}

func placing(v *game.View, most int) Choice {
	return Choice{Type: "place", To: slices.Collect(v.Own()), Armies: Range{1, most}}
}

func trades(v *game.View) (choices []Choice) {
	if v.MayTrade() {
		for set, pays := range v.Sets() {
			choices = append(choices, Choice{Type: "trade", Cards: set[:], Pays: pays})
		}
	}
	return choices
}

func attacks(v *game.View) (choices []Choice) {
	for from := range v.Sources() {
		to, spare := slices.Collect(v.Targets(from)), v.Spare(from)
		switch {
		case to == nil:
		case v.Rules().Combat == combat.Rolled:
			choices = append(choices,
				Choice{Type: "attack", From: &from, To: to, Dice: Range{1, min(spare, combat.MaxAttackDice)}},
				Choice{Type: "attack", From: &from, To: to, StopAt: &Range{0, spare - 1}},
				Choice{Type: "attack", From: &from, To: to, AllIn: true})
		default:
			choices = append(choices, Choice{Type: "attack", From: &from, To: to, Armies: Range{1, spare}})
		}
	}
	return choices
}

func fortifications(v *game.View) (choices []Choice) {
	for from := range v.Sources() {
		if to := slices.Collect(v.Destinations(from)); to != nil {
			choices = append(choices, Choice{Type: "fortify", From: &from, To: to, Armies: Range{1, v.Spare(from)}})
		}
	}
	return choices
}

func orders(v *game.View) (choices []Choice) {
	if v.ToPlace() > 0 {
		choices = append(choices, placing(v, v.ToPlace()))
	}
	stances := []*game.Seat{nil} // whom a column is for
	for s := range game.Seat(v.Players()) {
		if v.Rules().Combat == combat.Coalition && s != v.Seat() && v.Alive(s) {
			stances = append(stances, &s)
		}
	}
	for from := range v.Own() {
		if v.Spare(from) < 1 {
			continue
		}
		for _, ally := range stances {
			if to := marches(v, from, ally); to != nil {
				choices = append(choices, Choice{Type: "send", From: &from, To: to, Armies: Range{1, v.Spare(from)}, For: ally})
			}
		}
	}
	return choices
}

// marches returns, in map order, where a column may go for an ally, or with nil for itself.
func marches(v *game.View, from board.Territory, ally *game.Seat) (targets []board.Territory) {
	wanted := game.Nobody
	if ally != nil {
		wanted = *ally
	}
	for _, to := range v.Map().Neighbours(from) {
		stance, drafted := v.Stance(to)
		if (!drafted || stance == wanted) && (ally == nil || v.Owner(to) != v.Seat()) {
			targets = append(targets, to)
		}
	}
	slices.Sort(targets)
	return targets
}
