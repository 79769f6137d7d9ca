package search

import (
	"slices"

	"github.com/sortie/sortie/game"
)

// mostDepartures bounds the cost of a hint: after so many moves against its advice
// in one turn, a companion stops thinking along.
const mostDepartures = 6

// companion goes through a person's game before a hint. In the present turn it
// thinks along, so that a person who follows the hints is led through one plan.
type companion struct {
	*Player
	now        *game.View
	unplaced   []game.Action // the placements that it has advised and are yet to be made
	departures int
}

// Start ignores the seat's seed, so that a hint depends on nothing that the seat cannot see.
func (c *companion) Start(v *game.View, _ game.Key) error { return c.Player.Start(v, game.Key{}) }

// Recall keeps the plan for as long as the person keeps to it.
func (c *companion) Recall(v *game.View, did game.Action) {
	present := v.Rules().Mode == game.Turns && !v.SettingUp() && v.Round() == c.now.Round() && v.Turn() == c.now.Turn()
	if !present || v.Phase() == game.PhaseDefend || c.departures >= mostDepartures {
		c.Player.Recall(v, did)
		return
	}
	if !c.follows(c.advice(v), did) {
		c.plan, c.unplaced, c.examined = nil, nil, 0
		c.departures++
	}
}

// advice returns what a hint says in a view.
func (c *companion) advice(v *game.View) []game.Action {
	if len(c.unplaced) > 0 {
		c.look(v)
		return c.unplaced
	}
	return coach{Player: c.Player, view: v}.advice()
}

// follows reports whether an action is the advice, or a part of it. An attack may be rolled in any way.
func (c *companion) follows(advice []game.Action, did game.Action) bool {
	switch did.Kind() {
	case game.KindPlace:
		i := slices.IndexFunc(advice, func(a game.Action) bool {
			return a.Kind() == game.KindPlace && a.To() == did.To() && a.Amount() >= did.Amount()
		})
		if i < 0 {
			return false
		}
		advice[i] = game.Place(did.To(), advice[i].Amount()-did.Amount())
		c.unplaced = slices.DeleteFunc(advice, func(a game.Action) bool { return a.Amount() == 0 })
		return true
	case game.KindAttack, game.KindBlitz, game.KindAllIn:
		return advice[0].Kind() == game.KindBlitz && advice[0].From() == did.From() && advice[0].To() == did.To()
	}
	return advice[0] == did
}
