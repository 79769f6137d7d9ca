package terminal

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// autoSetup is how a person wants their next set-up armies placed, one a turn.
type autoSetup struct {
	on     board.Territory
	armies int
	quick  bool
}

func (s *session) plannedSetup(v *game.View) (game.Action, bool) {
	auto := &s.seats[v.Seat()].setup
	switch {
	case !v.SettingUp() || v.NamingCapitals():
		*auto = autoSetup{}
	case auto.quick:
		action, err := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin).Decide(v)
		return action, err == nil
	case auto.armies > 0:
		auto.armies--
		return game.Place(auto.on, 1), true
	}
	return game.Action{}, false
}

func (s *session) quick(v *game.View, _ []string) error {
	s.seats[v.Seat()].setup.quick = true
	return bot.ErrAskAgain
}

func owns(v *game.View) func(board.Territory) bool {
	return func(t board.Territory) bool { return v.Owner(t) == v.Seat() }
}

// placeable tells where new armies may go: in a turn, on a teammate's territories too.
func placeable(v *game.View) func(board.Territory) bool {
	return func(t board.Territory) bool { return owns(v)(t) || v.Phase() == game.PhasePlace && !v.Hostile(t) }
}

func claimable(v *game.View) func(board.Territory) bool {
	return func(t board.Territory) bool { return v.Check(game.Claim(t)) == nil }
}

// amount reads a command's one optional number.
func amount(words []string, usual int) (int, error) {
	if len(words) == 0 {
		return usual, nil
	}
	s, ok := parseAmount(words[0])
	if !ok || len(words) > 1 {
		return 0, fmt.Errorf("a number is wanted here, not %s", text.Quote(strings.Join(words, " ")))
	}
	return phrase{amount: s.amount, counted: s.counted}.or(usual), nil
}

func (s *session) claim(v *game.View, words []string) error {
	usage := "claim TERRITORY"
	if v.NamingCapitals() {
		usage = "capital TERRITORY"
	}
	p, err := s.parser.parse(words, grammar{lone: claimable(v), usage: usage})
	if err != nil {
		return err
	}
	return s.do(v, game.Claim(p.to))
}

func (s *session) place(v *game.View, words []string) error {
	p, err := s.parser.parse(words, grammar{lone: placeable(v), usage: "place TERRITORY [N]"})
	switch {
	case err != nil:
		return err
	case v.Phase() == game.PhaseOrders:
		return s.deploy(v, p)
	case v.Phase() != game.PhaseSetup:
		return s.do(v, game.Place(p.to, p.or(v.ToPlace())))
	case p.or(1) > v.ToPlace():
		return fmt.Errorf("you have %s left to place, not %d", text.Armies(v.ToPlace()), p.amount)
	}
	if err = s.do(v, game.Place(p.to, min(p.or(1), 1))); err == nil {
		s.seats[v.Seat()].setup = autoSetup{on: p.to, armies: p.or(1) - 1}
	}
	return err
}

func (s *session) fortify(v *game.View, words []string) error {
	p, err := s.parser.parse(words, grammar{
		pair:  func(from, to board.Territory) bool { return v.Check(game.Fortify(from, to, 1)) == nil },
		usage: "fortify FROM TO [N]",
	})
	if err != nil {
		return err
	}
	return s.do(v, game.Fortify(p.from, p.to, p.or(max(v.Spare(p.from), 1))))
}

func (s *session) end(v *game.View, _ []string) error { return s.do(v, game.EndTurn()) }
