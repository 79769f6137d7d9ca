package game

import (
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
)

// Choice is a family of legal actions that differ only in their amount.
type Choice struct {
	// Action is the one with the least amount.
	Action
	// Most is the largest amount; every one between is legal too.
	Most int
}

// With returns the choice's action with that amount.
func (c Choice) With(amount int) Action { return Action{c.head, amount} }

// Choices yields all that this seat can do to move the game on, and nothing if it
// need not act. It leaves out resigning, the standing defence, clearing or
// reopening a draft, and the short cut of ending the turn before the attack.
//
// Choices of one kind, source and ally come together, in map order, and the one
// that ends the phase comes last. The game must not change meanwhile.
func (v *View) Choices() iter.Seq[Choice] {
	return func(yield func(Choice) bool) { v.choices(yield) }
}

// offer takes a choice, and reports whether more are wanted.
type offer func(Choice) bool

func (yield offer) one(a Action) bool { return yield(Choice{a, a.amount}) }

func (v *View) choices(yield offer) bool {
	if !v.MustAct(v.seat) {
		return true
	}
	switch v.phase {
	case PhaseClaim:
		return v.claims(yield)
	case PhaseSetup:
		return v.placings(1, yield)
	case PhaseTrade:
		return v.trades(yield)
	case PhasePlace:
		return v.trades(yield) && v.placings(v.ToPlace(), yield)
	case PhaseAttack:
		return v.attacks(yield) && yield.one(EndAttack())
	case PhaseDefend:
		return yield(Choice{Defend(1), v.defendingDice(v.battle.To)})
	case PhaseOccupy:
		return yield(Choice{Occupy(v.battle.Dice), v.Spare(v.battle.From)})
	case PhaseFortify:
		return v.fortifications(yield) && yield.one(EndTurn())
	}
	return v.placings(v.ToPlace(), yield) && v.marches(yield) && yield.one(Seal())
}

func (v *View) claims(yield offer) bool {
	for t := range board.Territory(v.size) {
		if v.claimable(t) && !yield.one(Claim(t)) {
			return false
		}
	}
	return true
}

func (v *View) placings(most int, yield offer) bool {
	for t := range v.land.Members(v.placeable()) {
		if most > 0 && !yield(Choice{Place(t, 1), most}) {
			return false
		}
	}
	return true
}

func (v *View) trades(yield offer) bool {
	for set := range v.Sets() {
		if v.MayTrade() && !yield.one(Trade(set)) {
			return false
		}
	}
	return true
}

func (v *View) attacks(yield offer) bool {
	for from := range v.Sources() {
		spare := v.Spare(from)
		each := func(kind Kind, least, most int) bool {
			for to := range v.Targets(from) {
				if !yield(Choice{newAction(kind, from, to, least), most}) {
					return false
				}
			}
			return true
		}
		var more bool
		if v.rules.Combat == combat.Rolled {
			more = each(KindAttack, 1, min(spare, combat.MaxAttackDice)) && each(KindBlitz, 0, spare-1) && each(KindAllIn, 0, 0)
		} else {
			more = each(KindAssault, 1, spare)
		}
		if !more {
			return false
		}
	}
	return true
}

func (v *View) fortifications(yield offer) bool {
	for from := range v.Sources() {
		for to := range v.Destinations(from) {
			if !yield(Choice{Fortify(from, to, 1), v.Spare(from)}) {
				return false
			}
		}
	}
	return true
}

func (v *View) marches(yield offer) bool {
	for from := range v.Own() {
		spare := v.Spare(from)
		for ally := Nobody; spare > 0 && int(ally) < v.players; ally++ {
			for _, to := range v.board.Neighbours(from) {
				column := Send(from, to, 1)
				if ally != Nobody {
					column = Support(from, to, 1, ally)
				}
				if v.stanceFault(to, ally) == soundStance && !yield(Choice{column, spare}) {
					return false
				}
			}
		}
	}
	return true
}
