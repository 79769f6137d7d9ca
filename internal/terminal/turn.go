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

func (s *session) trade(v *game.View, words []string) error {
	s.exposed = v.Seat()
	if len(words) == 0 {
		set, pays := bestSet(v)
		if pays == 0 {
			return errors.New("you hold no set: it takes three alike, three different, or any three with a wild")
		}
		return s.do(v, game.Trade(set))
	}
	var set [3]board.Card
	words = strings.Fields(strings.ReplaceAll(strings.Join(words, " "), ",", " "))
	if len(words) != len(set) {
		return errors.New(`name three cards by the numbers that "cards" shows, or none for the best set`)
	}
	for i := range set {
		n, err := amount(words[i:i+1], 0)
		if err != nil || n < 1 || n > len(v.Hand()) {
			return fmt.Errorf("%s is none of your cards: you hold %d", text.Quote(words[i]), len(v.Hand()))
		}
		set[i] = v.Hand()[n-1]
	}
	return s.do(v, game.Trade(set))
}

// bestSet returns the set that brings most armies and, of those, spends fewest
// wild cards. A card that earns its 2 armies on the front comes first in it.
func bestSet(v *game.View) (best [3]board.Card, pays int) {
	worth := func(c board.Card) int {
		switch t := v.Map().Face(c).Territory; {
		case t == board.None:
			return -1
		case !owns(v)(t):
			return 0
		case v.IsBorder(t):
			return 2
		}
		return 1
	}
	most := 0
	for set, value := range v.Sets() {
		slices.SortStableFunc(set[:], func(a, b board.Card) int { return worth(b) - worth(a) })
		score := 4*value + min(worth(set[1]), 0) + min(worth(set[2]), 0)
		if worth(set[0]) > 0 {
			score += 4 * 2
		}
		if score > most {
			best, pays, most = set, value, score
		}
	}
	return best, pays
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
