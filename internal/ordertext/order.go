// Package ordertext reads the orders of a simultaneous round as people write them.
//
// A line is first tried in the position file's notation, then as a sentence. A
// sentence counts only if every word of it is understood, so that "don't" or
// "maybe" is never overlooked. What is not understood is a fault if it looks
// like an order, and is otherwise passed over.
package ordertext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Kind says what an [Order] is.
type Kind int

// The kinds of order.
const (
	Deploy Kind = iota + 1
	Column
	Hold   // all armies stay
	Stay   // some do, which needs no order
	Resign // the player leaves the game
)

// Order is one thing that a player asks for.
type Order struct {
	Kind     Kind
	From, To board.Territory
	Ally     game.Seat
	// Armies is the amount or, with All, how many of all are held back.
	Armies int
	All    bool
}

func (o Order) action(armies int) game.Action {
	switch {
	case o.Kind == Deploy:
		return game.Place(o.To, armies)
	case o.Ally != game.Nobody:
		return game.Support(o.From, o.To, armies, o.Ally)
	}
	return game.Send(o.From, o.To, armies)
}

// Actions turns deployments and columns into the actions of a seat whose draft
// is empty. "All" is what the other orders leave. Each order has its action or
// its fault at its own index.
func Actions(v *game.View, orders []Order) ([]game.Action, []error) {
	const income = board.None // the source of deployments
	source := func(o Order) board.Territory {
		if o.Kind == Deploy {
			return income
		}
		return o.From
	}
	actions, faults := make([]game.Action, len(orders)), make([]error, len(orders))
	added, emptied := map[board.Territory]int{}, map[board.Territory]bool{}
	take := func(i, armies int) {
		o := orders[i]
		actions[i] = o.action(armies)
		if added[source(o)] -= armies; o.Kind == Deploy {
			added[o.To] += armies
		}
	}
	for i, o := range orders {
		if !o.All {
			take(i, o.Armies)
		}
	}
	for _, kind := range []Kind{Deploy, Column} {
		for i, o := range orders {
			if !o.All || o.Kind != kind {
				continue
			}
			from, name, left := source(o), "the income", v.ToPlace()-o.Armies
			if kind == Column {
				name, left = v.Map().Label(from), min(v.Spare(from), v.Armies(from)-o.Armies)
			}
			switch left += added[from]; {
			case kind == Column && v.Owner(from) != v.Seat():
				left = 1 // for the rules to refuse
			case emptied[from]:
				faults[i] = fmt.Errorf("two orders take all of %s: give one of them a number", name)
			case left < 1:
				faults[i] = fmt.Errorf("this order takes all that is left of %s, and nothing is", name)
			}
			emptied[from] = true
			take(i, max(left, 0))
		}
	}
	for i, fault := range v.CheckOrders(actions) {
		if faults[i] == nil {
			faults[i] = fault
		}
	}
	return actions, faults
}

// Player returns the seat that a name means: in full, without its spaces
// ("maryjo"), or by the first or last words of it if only one player has them.
func Player(typed string, players []string) (game.Seat, error) {
	switch found := playersCalled(typed, players); len(found) {
	case 0:
		return game.Nobody, text.Unknown("player", typed, players)
	case 1:
		return game.Seat(found[0]), nil
	default:
		var names []string
		for _, s := range found {
			names = append(names, players[s])
		}
		return game.Nobody, fmt.Errorf("player %s is ambiguous: it could be %s", text.Quote(typed), text.List(names, "or"))
	}
}

func playersCalled(typed string, players []string) (found []int) {
	folded, squeezed := text.Fold(typed), text.Squeeze(typed)
	for _, fits := range []func(name string) bool{
		func(name string) bool { return text.Fold(name) == folded },
		func(name string) bool { return squeezed != "" && text.Squeeze(name) == squeezed },
		func(name string) bool { return squeezed != "" && slices.Contains(shortForms(name), squeezed) },
	} {
		for s, name := range players {
			if fits(name) {
				found = append(found, s)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// shortForms gives "Mary Jo Smith" as mary, maryjo, josmith and smith.
func shortForms(name string) (forms []string) {
	words := strings.Fields(strings.ReplaceAll(name, "-", " "))
	for i := 1; i < len(words); i++ {
		forms = append(forms, text.Squeeze(strings.Join(words[:i], "")))
		if last := text.Squeeze(strings.Join(words[i:], "")); strings.Trim(last, "0123456789") != "" {
			forms = append(forms, last)
		}
	}
	return forms
}
