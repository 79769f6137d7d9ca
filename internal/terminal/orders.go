package terminal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

func borders(v *game.View) func(from, to board.Territory) bool {
	return func(from, to board.Territory) bool { return owns(v)(from) && v.Map().Borders(from, to) }
}

// order takes an order with no command before it, as a position file has them.
func (s *session) order(v *game.View, words []string) error {
	if p, err := s.parser.parse(words, grammar{pair: borders(v), lone: owns(v)}); err == nil && p.from == board.None {
		return s.deploy(v, p)
	}
	return s.send(v, words)
}

func (s *session) deploy(v *game.View, p phrase) error {
	return s.draft(v, game.Place(p.to, p.or(max(v.ToPlace(), 1))))
}

func (s *session) send(v *game.View, words []string) error {
	ally, allyErr := game.Nobody, error(nil)
	g := grammar{pair: borders(v), usage: "send FROM TO [N] [for ALLY]"}
	if i := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "for") }); i > 0 {
		ally, allyErr = s.findSeat(strings.Join(words[i+1:], " "))
		if allyErr == nil {
			words = words[:i]
		}
	}
	p, err := s.parser.parse(words, g)
	switch {
	case err != nil && allyErr != nil:
		return allyErr
	case err != nil:
		return err
	case ally != game.Nobody:
		return s.draft(v, game.Support(p.from, p.to, p.or(max(v.Spare(p.from), 1)), ally))
	}
	return s.draft(v, game.Send(p.from, p.to, p.or(max(v.Spare(p.from), 1))))
}

func (s *session) draft(v *game.View, order game.Action) error {
	if err := s.do(v, order); err != nil {
		return err
	}
	s.prompted.drafts = append(s.prompted.drafts, v.Orders())
	s.console.say("  " + s.describeOrder(v, order, append(v.Orders(), order)))
	return nil
}

// describeOrder tells one of a set of orders, and how an attack would end if nobody else moved.
func (s *session) describeOrder(v *game.View, order game.Action, all []game.Action) string {
	line, to := s.spell(v, order), order.To()
	if order.Kind() != game.KindSend || owns(v)(to) {
		return line
	}
	if !v.Hostile(to) {
		return line + s.console.faint(" (they become "+s.seats[v.Owner(to)].name+"'s)")
	}
	sent := 0
	for _, other := range all {
		if other.Kind() == game.KindSend && other.To() == to {
			sent += other.Amount()
		}
	}
	var help string
	switch theirs := sentByTeammates(v, to); {
	case theirs > 0 && v.Rules().Combat != combat.Coalition:
		return line + s.console.faint(fmt.Sprintf(" (your team sends %d more, but under %s you would fight each other too)", theirs, v.Rules().Combat))
	case theirs > 0:
		sent, help = sent+theirs, fmt.Sprintf("with your team's %d, ", theirs)
	}
	if v.Armies(to) == 0 {
		return line + s.console.faint(" (empty now)")
	}
	return line + s.console.faint(fmt.Sprintf(" (%s%d against %d %s)", help, sent, v.Armies(to), certainResult(v, sent, to)))
}

// sentByTeammates counts the armies that their drafts send into a territory.
func sentByTeammates(v *game.View, to board.Territory) (armies int) {
	for _, mate := range teammates(v) {
		for _, order := range v.OrdersOf(mate) {
			if order.Kind() != game.KindPlace && order.To() == to {
				armies += order.Amount()
			}
		}
	}
	return armies
}

// listTeamOrders shows the teammates' drafts and, if asked, why one has none.
func (s *session) listTeamOrders(v *game.View, asked bool) {
	for _, mate := range teammates(v) {
		var spelt []string
		for _, order := range v.OrdersOf(mate) {
			spelt = append(spelt, s.spell(v, order))
		}
		switch name := s.commentary.narrator.Name(mate); {
		case spelt != nil:
			s.console.sayf("The orders of %s: %s.", name, strings.Join(spelt, "; "))
		case asked && v.MustAct(mate):
			s.console.sayf("%s drafts after you, and will see your orders.", name)
		case asked:
			s.console.sayf("%s has sealed no orders.", name)
		}
	}
}

func (s *session) review(v *game.View, _ []string) error {
	s.listTeamOrders(v, true)
	s.listOrders(v)
	return nil
}

func (s *session) listOrders(v *game.View) { s.list(v, v.Orders()) }

func (s *session) list(v *game.View, orders []game.Action) {
	if len(orders) == 0 {
		s.console.say("You have no orders: all your armies hold.")
		return
	}
	s.console.say("Your orders:")
	for i, order := range orders {
		s.console.sayf("%3d. %s", i+1, s.describeOrder(v, order, orders))
	}
}

// redraft replaces the whole draft, if the new one is sound. Deployments come first in it.
func (s *session) redraft(v *game.View, orders []game.Action) error {
	for i, fault := range v.CheckOrders(orders) {
		if fault != nil {
			return fmt.Errorf("nothing is changed, since %q would fail: %w", s.spell(v, orders[i]), fault)
		}
	}
	s.prompted.drafts = append(s.prompted.drafts, v.Orders())
	s.queue = append([]game.Action{game.ClearOrders()}, orders...)
	s.list(v, orders)
	return nil
}

func orderNumber(word string, orders []game.Action) (int, error) {
	n, err := amount([]string{word}, 0)
	if err != nil || n < 1 || n > len(orders) {
		return 0, fmt.Errorf(`there is no order %s: you have %d, and "orders" numbers them`, text.Quote(word), len(orders))
	}
	return n - 1, nil
}

func (s *session) change(v *game.View, words []string) error {
	if len(words) != 2 {
		return errors.New("usage: change ORDER N")
	}
	orders := v.Orders()
	i, err := orderNumber(words[0], orders)
	if err != nil {
		return err
	}
	old := orders[i]
	spare := v.ToPlace()
	if old.Kind() != game.KindPlace {
		spare = v.Spare(old.From())
	}
	n, err := amount(words[1:], old.Amount()+spare)
	switch {
	case err != nil:
		return err
	case n == 0:
		orders = slices.Delete(orders, i, i+1)
	case old.Kind() == game.KindPlace:
		orders[i] = game.Place(old.To(), n)
	case old.Kind() == game.KindSend:
		orders[i] = game.Send(old.From(), old.To(), n)
	default:
		orders[i] = game.Support(old.From(), old.To(), n, old.Ally())
	}
	return s.redraft(v, orders)
}

func (s *session) cancel(v *game.View, words []string) error {
	if len(words) == 0 {
		return errors.New(`say which: "cancel 2 3" by the numbers that "orders" shows, or "cancel all"`)
	}
	if strings.EqualFold(words[0], "all") {
		return s.redraft(v, nil)
	}
	orders := v.Orders()
	for _, word := range words {
		i, err := orderNumber(strings.TrimSuffix(word, ","), orders)
		if err != nil {
			return err
		}
		orders[i] = game.Action{}
	}
	return s.redraft(v, slices.DeleteFunc(orders, func(a game.Action) bool { return a == game.Action{} }))
}

func (s *session) undo(v *game.View, _ []string) error {
	last := len(s.prompted.drafts) - 1
	if last < 0 {
		return errors.New("there is nothing to undo")
	}
	err := s.redraft(v, s.prompted.drafts[last])
	s.prompted.drafts = s.prompted.drafts[:last]
	return err
}

func (s *session) seal(v *game.View, _ []string) error {
	if left := v.ToPlace(); left > 0 {
		if yes, err := s.confirm(fmt.Sprintf("You would lose the %s not placed. Seal anyway?", text.Armies(left))); !yes {
			return err
		}
	}
	return s.do(v, game.Seal())
}

// reopen unseals the orders of another person at the keyboard, whom the table then asks again.
func (s *session) reopen(v *game.View, words []string) error {
	if len(words) == 0 {
		return errors.New(`say whose orders, as in "reopen NAME"`)
	}
	who, err := s.findSeat(strings.Join(words, " "))
	switch {
	case err != nil:
		return err
	case !s.isPerson(who):
		return fmt.Errorf("%s is not played by a person", s.seats[who].name)
	case v.MustAct(who):
		return fmt.Errorf("%s has not sealed", s.seats[who].name)
	}
	if err := s.game.Apply(who, game.Unseal()); err != nil {
		return err
	}
	s.inputFailure = s.Applied(s.game, who, game.Unseal())
	if s.inputFailure != nil {
		return bot.ErrStop
	}
	return bot.ErrAskAgain
}
