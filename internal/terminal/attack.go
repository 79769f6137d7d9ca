package terminal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// mostDefenceDice returns how many dice can answer the attack that waits for them.
func mostDefenceDice(v *game.View) int {
	if v.Phase() != game.PhaseDefend {
		return combat.MaxDefenceDice // for the rules to refuse
	}
	return v.DefendingDice(v.Battle().To)
}

// defenceChoices lists the numbers of dice that can answer: "1 or 2".
func defenceChoices(v *game.View) string {
	return text.List([]string{"1", "2", "3"}[:mostDefenceDice(v)], "or")
}

// dugIn reports whether a territory that faces an enemy was taken this turn, and must wait under advance trench.
func dugIn(v *game.View, t board.Territory) bool {
	return v.IsBorder(t) && slices.Collect(v.Targets(t)) == nil
}

func hasDice(v *game.View) bool { return v.Rules().Combat == combat.Rolled }

func mostDice(v *game.View, from board.Territory) int {
	return min(v.Spare(from), combat.MaxAttackDice)
}

func faces(v *game.View, from, to board.Territory) bool {
	return owns(v)(from) && v.Hostile(to) && v.Map().Borders(from, to)
}

func canAttack(v *game.View, from, to board.Territory) bool {
	return faces(v, from, to) && v.Spare(from) > 0 && !dugIn(v, from)
}

// target reads an attack. One that names no source comes from the strongest.
func (s *session) target(v *game.View, words []string, usage string) (phrase, error) {
	p, err := s.parser.parse(words, grammar{
		pair:  func(from, to board.Territory) bool { return faces(v, from, to) },
		lone:  func(to board.Territory) bool { return strongestFacing(v, to) != board.None },
		usage: usage,
	})
	if err != nil || p.from != board.None {
		return p, err
	}
	switch p.from = strongestFacing(v, p.to); {
	case owns(v)(p.to):
		return p, fmt.Errorf("%s is your own: name the territory to attack too", v.Map().Label(p.to))
	case !v.Hostile(p.to):
		return p, fmt.Errorf("%s is your teammate's", v.Map().Label(p.to))
	case p.from == board.None:
		return p, fmt.Errorf("none of your territories borders %s", v.Map().Label(p.to))
	}
	return p, nil
}

func strongestFacing(v *game.View, to board.Territory) board.Territory {
	strength := func(from board.Territory) int {
		if dugIn(v, from) {
			return 0
		}
		return v.Spare(from)
	}
	best := board.None
	for from := range v.Own() {
		if faces(v, from, to) && (best == board.None || strength(from) > strength(best)) {
			best = from
		}
	}
	return best
}

// blow is one roll of so many dice or, without dice, an assault by so many armies.
func blow(v *game.View, r route, amount int) game.Action {
	if hasDice(v) {
		return game.Attack(r.from, r.to, amount)
	}
	return game.Assault(r.from, r.to, amount)
}

func (s *session) attack(v *game.View, words []string) error {
	if len(words) == 0 {
		return s.odds(v, nil)
	}
	p, err := s.target(v, words, "attack [FROM] TO")
	r := route{p.from, p.to}
	if err == nil {
		err = v.Check(blow(v, r, p.or(1)))
	}
	if err != nil {
		return err
	}
	s.prompted.aim = &r
	if p.counted {
		return s.do(v, blow(v, r, p.amount))
	}
	s.console.say(s.prospect(v, r))
	s.guide(v)
	return nil
}

var errNoAim = errors.New(`choose a battle first: "attack [FROM] TO"`)

// strike commits to the attack whose odds have been shown.
func (s *session) strike(v *game.View, words []string) error {
	aim := s.prompted.aim
	if aim == nil {
		return errNoAim
	}
	most := v.Spare(aim.from)
	if hasDice(v) {
		most = mostDice(v, aim.from)
	}
	n, err := amount(words, most)
	if err != nil {
		return err
	}
	return s.do(v, blow(v, *aim, n))
}

func (s *session) allIn(v *game.View, words []string) error {
	if len(words) > 0 && strings.EqualFold(words[0], "in") && (len(words) > 1 || s.prompted.aim != nil) {
		words = words[1:]
	}
	p, err := s.battleMeant(v, words, "all-in [FROM TO]")
	if err == nil && p.counted {
		err = errors.New(`all-in takes no number: "blitz N" stops at N attackers`)
	}
	if err != nil {
		return err
	}
	return s.fightOut(v, game.AllIn(p.from, p.to))
}

func (s *session) blitz(v *game.View, words []string) error {
	p, err := s.battleMeant(v, words, "blitz [FROM TO] [N]")
	if err != nil {
		return err
	}
	return s.fightOut(v, game.Blitz(p.from, p.to, p.or(0)))
}

func (s *session) fightOut(v *game.View, a game.Action) error {
	err := s.do(v, a)
	if err != nil {
		return err
	}
	s.prompted.aim = nil
	if choosers := s.history.Choosers(); choosers.Denied(v, a) {
		how := "%s has asked to choose the defence dice, so this blitz goes roll by roll."
		if a.Kind() == game.KindAllIn {
			how = "All-in rolls the most dice on both sides, so %s is not asked."
		}
		s.console.sayf(how, s.commentary.narrator.Name(v.Owner(a.To())))
	}
	return nil
}

// battleMeant reads an attack, or at most a number for the battle in hand.
func (s *session) battleMeant(v *game.View, words []string, usage string) (phrase, error) {
	aim := s.prompted.aim
	if n, err := amount(words, 0); aim != nil && err == nil {
		return phrase{aim.from, aim.to, n, len(words) > 0}, nil
	}
	if len(words) == 0 {
		return phrase{}, errNoAim
	}
	return s.target(v, words, usage)
}

func (s *session) stop(v *game.View, _ []string) error {
	s.prompted.aim = nil
	s.guide(v)
	return nil
}

func (s *session) occupy(v *game.View, words []string) error {
	n, err := amount(words, v.Spare(v.Battle().From))
	if err != nil {
		return err
	}
	return s.do(v, game.Occupy(n))
}

var defenceWords = []string{"always", "ask"}

func (s *session) defend(v *game.View, words []string) error {
	if dice, err := amount(words, mostDefenceDice(v)); err == nil {
		return s.do(v, game.Defend(dice))
	}
	i, err := text.NewNames("way to defend", defenceWords).Find(strings.Join(words, " "))
	if err != nil {
		return err
	}
	s.console.say([]string{`You will defend with the most dice, until you type "defend ask".`, "You will be asked for your dice, except in an all-in or against a bot that only blitzes."}[i])
	return s.do(v, game.DefendMost(i == 0))
}
