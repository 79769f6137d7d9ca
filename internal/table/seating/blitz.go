package seating

import (
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Choosers marks the seats whose people have asked to choose their defence dice.
// One who has never said either way has not asked.
type Choosers [game.MaxPlayers]bool

// Note follows a person's action.
func (c *Choosers) Note(s game.Seat, a game.Action) {
	if a.Kind() == game.KindDefendMost {
		c[s] = a.Amount() == 0
	}
}

// Choosers returns who has asked to choose by the end of the history.
func (h History) Choosers() (c Choosers) {
	for _, move := range h.Moves {
		c.Note(move.Seat, move.Action)
	}
	return c
}

// Denied reports whether a blitz or an all-in would pass over a choice that the
// defender has asked for. A nil Choosers has nobody in it.
func (c *Choosers) Denied(v *game.View, attack game.Action) bool {
	to := attack.To()
	defender := v.Owner(to)
	return c != nil && defender >= 0 && int(defender) < len(c) && c[defender] && v.DefendingDice(to) > 1
}

// Blitz carries out a player's blitzes: roll by roll while the defender has
// asked to choose its dice, and otherwise whole. The player is not asked again
// until its blitz is over, so it decides just the same either way.
type Blitz struct{ inHand game.Action }

// Next returns the next roll, or all the rest, of the blitz in hand. Without one
// it returns what decide does, or the beginning of that if it is a blitz.
func (b *Blitz) Next(v *game.View, choosers *Choosers, decide func(*game.View) (game.Action, error)) (game.Action, error) {
	if !b.goesOn(v) {
		b.inHand = game.Action{}
		action, err := decide(v)
		if err != nil || action.Kind() != game.KindBlitz || v.Check(action) != nil {
			return action, err
		}
		b.inHand = action
	}
	if from := b.inHand.From(); choosers.Denied(v, b.inHand) {
		return game.Attack(from, b.inHand.To(), min(v.Spare(from), combat.MaxAttackDice)), nil
	}
	return b.inHand, nil
}

// goesOn reports whether there is a blitz in hand that has neither won nor reached its stop.
func (b *Blitz) goesOn(v *game.View) bool {
	a := b.inHand
	return a.Kind() == game.KindBlitz && v.Phase() == game.PhaseAttack && v.Hostile(a.To()) && v.Spare(a.From()) > a.Amount()
}
