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

// promptState is what the person at the keyboard has been shown and has in hand. Each
// turn, and each person's part of a round, begins with a clear one.
type promptState struct {
	turn   turnMark
	guided [game.PhaseOver]bool
	moved  bool // an action has been taken since the last prompt
	aim    *route
	drafts [][]game.Action // for undo, oldest first
}

type turnMark struct {
	seat              game.Seat
	round             int
	settingUp, naming bool
}

type route struct{ from, to board.Territory }

// ask is the strategy of every person at the keyboard.
func (s *session) ask(v *game.View, refused error) (game.Action, error) {
	if refused != nil {
		s.queue = nil
		s.console.complain(refused)
	}
	if action, planned := s.plannedSetup(v); planned {
		return action, nil
	}
	return s.seats[v.Seat()].blitz.Next(v, new(s.history.Choosers()), s.nextTyped)
}

// nextTyped returns the next action that the person has asked for.
func (s *session) nextTyped(v *game.View) (game.Action, error) {
	for len(s.queue) == 0 {
		if err := s.converse(v); err != nil {
			return game.Action{}, err
		}
	}
	action := s.queue[0]
	s.queue = s.queue[1:]
	return action, nil
}

// converse takes one command. Its only errors are those that steer the table.
func (s *session) converse(v *game.View) error {
	s.commentary.flush()
	if s.save.sync() != nil {
		return bot.ErrStop
	}
	if err := s.receive(v); err != nil {
		return err
	}
	s.console.complete = func(line string) (string, []string) { return s.complete(v, line) }
	line, err := s.console.read(s.ctx, s.prompt(v))
	if err != nil {
		return s.leave(err)
	}
	err = s.obey(v, line)
	if err == nil || errors.Is(err, bot.ErrStop) || errors.Is(err, bot.ErrAskAgain) {
		return err
	}
	s.console.complain(err)
	return nil
}

// leave stops the table because the input has ended or failed.
func (s *session) leave(cause error) error {
	s.inputFailure = unlessLeaving(cause)
	return bot.ErrStop
}

func (s *session) confirm(question string) (bool, error) {
	yes, err := s.console.Confirm(s.ctx, question)
	if err != nil {
		return false, s.leave(err)
	}
	return yes, nil
}

// do queues an action, or says why the rules refuse it.
func (s *session) do(v *game.View, a game.Action) error {
	err := v.Check(a)
	if err == nil {
		s.queue = append(s.queue, a)
	}
	return err
}

// receive shows the person whom v belongs to whatever is new to them.
func (s *session) receive(v *game.View) error {
	if v.Seat() == game.Nobody {
		return nil
	}
	if err := s.changePlaces(v); err != nil {
		return err
	}
	mark := turnMark{v.Seat(), v.Round(), v.SettingUp(), v.NamingCapitals()}
	if v.Phase() == game.PhaseDefend {
		s.guideIfMoved(v)
		return nil
	}
	if mark != s.prompted.turn {
		s.prompted = promptState{turn: mark, moved: true}
		if err := s.beginTurn(v); err != nil {
			return err
		}
	} else if v.Phase() == game.PhaseClaim && s.prompted.moved {
		s.showBoardUnasked(v)
	}
	s.seats[v.Seat()].held = slices.Collect(v.Own())
	if v.Phase() == game.PhaseOrders || v.Rules().Goal == game.GoalMissions && !v.SettingUp() {
		s.exposed = v.Seat()
	}
	if aim := s.prompted.aim; aim != nil && !canAttack(v, aim.from, aim.to) {
		s.prompted.aim = nil
	}
	s.guideIfMoved(v)
	return nil
}

func (s *session) beginTurn(v *game.View) error {
	if s.rivalsPresent() && holdsSecrets(v) && !foggy(v) {
		if err := s.passKeyboard(v.Seat()); err != nil {
			return err
		}
	}
	s.showBoardUnasked(v)
	s.showLosses(v)
	s.showMission(v)
	s.showTeamCards(v)
	if len(v.Hand()) > 0 && v.Phase() != game.PhaseTrade {
		s.showHand(v)
	}
	s.listTeamOrders(v, false)
	if len(v.Orders()) > 0 {
		s.listOrders(v)
	}
	return nil
}

// showLosses repeats under the board the worst of the news, which may have scrolled off a screen.
func (s *session) showLosses(v *game.View) {
	var lost []string
	for _, t := range s.seats[v.Seat()].held {
		if !owns(v)(t) {
			lost = append(lost, v.Map().Label(t))
		}
	}
	if most := 6; len(lost) > most {
		lost = append(lost[:most-1], fmt.Sprintf("%d more", len(lost)-most+1))
	}
	if lost != nil && s.console.screen >= 0 {
		s.console.sayf(`%s; "log" tells how.`, s.console.bold("You lost "+text.List(lost, "and")))
	}
}

// showBoardUnasked leaves out the standings where they would push the board off the screen.
func (s *session) showBoardUnasked(v *game.View) {
	const linesBelow = 4 // losses, cards, choices and the prompt
	s.console.print("")
	if v.Map().Size() <= mostShownUnasked {
		p := s.painter()
		lines := p.board(v)
		if s.console.room() < len(lines)+linesBelow {
			lines = append(p.continents(v), p.footnote(v)...)
		}
		s.console.print(lines...)
		return
	}
	s.console.print(s.painter().players(v)...)
	s.console.say(s.console.faint(`The map is large: "board" shows all of it, "board CONTINENT" a part, and "mine" your front.`))
}

func (s *session) prompt(v *game.View) string {
	if v.Seat() == game.Nobody {
		return "Watching> "
	}
	var task string
	switch v.Phase() {
	case game.PhaseClaim:
		task = "claim"
		if v.NamingCapitals() {
			task = "name your capital"
		}
	case game.PhaseSetup, game.PhasePlace:
		task = fmt.Sprintf("%s to place", text.Number(v.ToPlace()))
	case game.PhaseTrade:
		task = "trade"
	case game.PhaseAttack:
		task = "attack, fortify or end"
		if s.prompted.aim != nil {
			task = fmt.Sprintf("dice [%d]", mostDice(v, s.prompted.aim.from))
			if !hasDice(v) {
				task = fmt.Sprintf("armies [%d]", v.Spare(s.prompted.aim.from))
			}
		}
	case game.PhaseDefend:
		task = fmt.Sprintf("defend with %s dice [%d]", defenceChoices(v), mostDefenceDice(v))
	case game.PhaseOccupy:
		task = fmt.Sprintf("move in %d to %d [%[2]d]", v.Battle().Dice, v.Spare(v.Battle().From))
	case game.PhaseFortify:
		task = "fortify or end"
	case game.PhaseOrders:
		task = "send or seal"
		if v.ToPlace() > 0 {
			task = fmt.Sprintf("%s to place", text.Number(v.ToPlace()))
		}
	}
	return fmt.Sprintf("%s, %s> ", s.commentary.narrator.Name(v.Seat()), task)
}

// guideIfMoved shows what has become possible, and once a turn how to do it.
func (s *session) guideIfMoved(v *game.View) {
	if !s.prompted.moved {
		return
	}
	s.prompted.moved = false
	switch phase := v.Phase(); {
	case phase == game.PhaseDefend:
		b := v.Battle()
		s.console.sayf("%s attacks your %s (%d) from %s (%d) with %s.", s.commentary.narrator.Name(v.Turn()),
			v.Map().Label(b.To), v.Armies(b.To), v.Map().Label(b.From), v.Armies(b.From), text.Count(b.Dice, "die", "dice"))
	case phase == game.PhaseTrade:
		s.showHand(v)
	case phase == game.PhaseAttack && s.prompted.aim != nil:
		s.console.say(s.prospect(v, *s.prompted.aim))
		return
	case phase == game.PhaseAttack:
		s.showAttacks(v, 4)
	}
	if !s.prompted.guided[v.Phase()] {
		s.prompted.guided[v.Phase()] = true
		s.guide(v)
	}
}

// guide says what can be done now.
func (s *session) guide(v *game.View) {
	s.console.say(s.console.faint(strings.Join(s.choices(v), " · ")))
}

func (s *session) choices(v *game.View) []string {
	switch phase := v.Phase(); {
	case v.Seat() == game.Nobody && s.reclaimable() != game.Nobody:
		return []string{"Enter for one more round", `"back" to take your seat back`, `"watch all"`, `"quit"`}
	case v.Seat() == game.Nobody && foggy(v):
		return []string{"Enter for one more round", `"watch all" to the end, when the fog lifts`, `"quit"`}
	case v.Seat() == game.Nobody:
		return []string{"Enter for one more round", `"watch all" to see the end`, `"quit"`}
	case v.NamingCapitals():
		return []string{"Name one of your territories", `"mine" lists them`, `"hint"`}
	case phase == game.PhaseClaim:
		return []string{"Name a free territory", `"quick" finishes your set-up`}
	case phase == game.PhaseSetup:
		return []string{`"place TERRITORY [N]"`, `"quick" finishes your set-up`}
	case phase == game.PhaseTrade:
		return []string{`You hold too many cards: "trade" for the best set`, `"trade 1 2 4" to choose`}
	case phase == game.PhasePlace && teammates(v) != nil:
		return []string{`"place TERRITORY [N]", yours or a teammate's (without N, all)`, `"mine"`, `"hint"`}
	case phase == game.PhasePlace:
		return []string{`"place TERRITORY [N]" (without N, all)`, `"mine" lists your front`, `"hint"`}
	case phase == game.PhaseAttack && s.prompted.aim != nil && hasDice(v):
		return []string{"Enter or 1-3 rolls once", `"all-in"`, `"blitz N" stops at N attackers`, `"stop"`}
	case phase == game.PhaseAttack && s.prompted.aim != nil:
		return []string{"Enter sends all", "a number sends so many", `"stop"`}
	case phase == game.PhaseAttack && v.Rules().Fortify == game.FortifyUnlimited:
		return []string{`"attack [FROM] TO"`, `"fortify FROM TO [N]" ends your attacks`, `"end"`}
	case phase == game.PhaseAttack:
		return []string{`"attack [FROM] TO"`, `"fortify FROM TO [N]" or "end" ends your turn`}
	case phase == game.PhaseDefend:
		return []string{"Enter, " + defenceChoices(v), `"defend always" rolls the most from now on`}
	case phase == game.PhaseOccupy:
		return []string{"A number moves so many in", "Enter moves all that can go"}
	case phase == game.PhaseFortify && v.Rules().Fortify == game.FortifyUnlimited:
		return []string{`"fortify FROM TO [N]" as often as you like`, `"end" ends your turn`}
	case phase == game.PhaseFortify:
		return []string{`"fortify FROM TO [N]"`, `"end"`}
	case v.Rules().Combat == combat.Coalition:
		return []string{`"place TERRITORY [N]"`, `"send FROM TO [N] [for ALLY]"`, `"orders"`, `"seal"`}
	}
	return []string{`"place TERRITORY [N]"`, `"send FROM TO [N]"`, `"orders"`, `"seal"`}
}
