package search

import (
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/table/seating"
)

// Hint returns what the expert would do next and a sentence of why: one action,
// all the placements of a turn, or a whole set of orders. The history is the
// one that led to the view, or zero for a bare position.
func Hint(v *game.View, names []string, history seating.History) ([]game.Action, string) {
	return hint(v, names, history, true)
}

// Step is [Hint] for a bare position, with the placements of a turn given one at a time.
func Step(v *game.View, names []string) ([]game.Action, string) {
	return hint(v, names, seating.History{}, false)
}

func hint(v *game.View, names []string, history seating.History, whole bool) ([]game.Action, string) {
	if !v.MustAct(v.Seat()) {
		return nil, "There is nothing for you to decide now."
	}
	c := coach{New(Expert(DefaultEffort), eval.Tuned()), v, names}
	along := &companion{Player: c.Player, now: v}
	if err := history.Brief(along, v.Seat()); err != nil {
		return nil, "This game's history cannot be followed: " + err.Error() + "."
	}
	if v.Phase() == game.PhaseOrders {
		return c.orders()
	}
	actions := along.advice(v)
	if actions[0].Kind() != game.KindPlace || v.Phase() != game.PhasePlace {
		return actions, c.explain(actions[0]) + "."
	}
	if !whole {
		actions = actions[:1]
	}
	return actions, c.explainPlaces(actions) + "."
}

// coach puts a player's plan into words.
type coach struct {
	*Player
	view  *game.View
	names []string
}

// advice returns the next action, or all the placements of a turn.
func (c coach) advice() []game.Action {
	action, _ := c.Decide(c.view) // it fails only for a seat that need not act
	switch {
	case action.Kind() == game.KindPlace && c.view.Phase() == game.PhasePlace:
		return c.placements(action)
	case action.Kind() == game.KindBlitz:
		action = game.Blitz(action.From(), action.To(), c.givingUp(&c.root, c.plan, action))
	}
	return []game.Action{action}
}

// placements returns the first placement of a plan with all that follow it, the largest first.
func (c coach) placements(first game.Action) []game.Action {
	places := []game.Action{first}
	for left := c.view.ToPlace() - first.Amount(); left > 0; {
		next := c.nextPlacement(left)
		if i := slices.IndexFunc(places, func(a game.Action) bool { return a.To() == next.To() }); i >= 0 {
			places[i] = game.Place(next.To(), places[i].Amount()+next.Amount())
		} else {
			places = append(places, next)
		}
		left -= next.Amount()
	}
	slices.SortStableFunc(places, func(a, b game.Action) int { return b.Amount() - a.Amount() })
	return places
}

// givingUp returns the most attackers with which a blitz, the first step of a plan, is
// no longer worth going on with. The expert itself stops sooner, but only to think again.
func (s *search) givingUp(start *line, plan []step, blitz game.Action) int {
	from, hopeless, enough := blitz.From(), 0, blitz.Amount()+1
	for enough-hopeless > 1 {
		attackers, l := (hopeless+enough)/2, s.fork(start)
		l.Armies[from] = float32(min(attackers+1, eval.MostArmies))
		if s.gains(l, plan) || s.gains(l, plan[:1]) {
			enough = attackers
		} else {
			hopeless = attackers
		}
		s.release(l)
	}
	return hopeless
}

// gains reports whether some steps do better than ending the turn at once.
func (s *search) gains(start *line, steps []step) bool {
	l := s.replay(start, withoutFortify(steps))
	if l == nil {
		return false
	}
	defer s.release(l)
	return l.score() > s.appraise(start)
}

// orders plans a simultaneous round from an empty draft, and explains its main thrust.
func (c coach) orders() ([]game.Action, string) {
	seat, position := c.view.Seat(), c.view.Position()
	position.Seats[seat].Orders = nil
	g, err := game.New(game.Config{Map: c.view.Map(), Rules: c.view.Rules(), Players: c.view.Players(), Start: position})
	if err != nil {
		return nil, "This position is too large to advise on."
	}
	v := g.View(seat)
	c.look(v)
	for _, a := range c.planRound(v) {
		_ = g.Apply(seat, a) // one that conflicts with those before it is left out
	}
	return v.Orders(), c.explainOrders(v, v.Orders())
}
