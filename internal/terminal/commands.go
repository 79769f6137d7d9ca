package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// moments is a set of phases, and of the pause between bots' rounds.
type moments uint16

const (
	watching  moments = 1
	claiming  moments = 1 << game.PhaseClaim
	settingUp moments = 1 << game.PhaseSetup
	trading   moments = 1 << game.PhaseTrade
	placing   moments = 1 << game.PhasePlace
	attacking moments = 1 << game.PhaseAttack
	defending moments = 1 << game.PhaseDefend
	occupying moments = 1 << game.PhaseOccupy
	closing   moments = 1 << game.PhaseFortify
	ordering  moments = 1 << game.PhaseOrders
	naming    moments = 1 << (game.PhaseOver + 1) // a capital, which the rules count as claiming
	always            = ^moments(0)
	seated            = always &^ watching
)

func momentOf(v *game.View) moments {
	if v.Seat() == game.Nobody {
		return watching
	}
	if v.NamingCapitals() {
		return naming
	}
	return 1 << v.Phase()
}

// command is one thing that can be typed. Its name may be shortened; an alias
// is typed in full, and wins over any abbreviation.
type command struct {
	name, arguments, aliases, help string
	when                           moments
	run                            func(s *session, v *game.View, words []string) error
	offers                         func(s *session, v *game.View, before []string) []string // for Tab
}

func (c command) usage() string { return strings.TrimSpace(c.name + " " + c.arguments) }

func (c command) isCalled(word string) bool {
	return word == c.name || slices.Contains(strings.Fields(c.aliases), word)
}

// playsForYou reports whether the command makes moves that the player has not typed.
func (c command) playsForYou() bool { return c.name == "auto" || c.name == "follow" }

// refusal says that the command, typed as a word, is not for this moment.
func (c command) refusal(word string) string {
	if strings.HasPrefix(c.name, word) {
		return fmt.Sprintf("you cannot use %q now", c.name)
	}
	return fmt.Sprintf("%s means %q, which you cannot use now", text.Quote(word), c.name)
}

// commands lists every command that a game under these rules has.
func commands(v *game.View) []command {
	type S = *session
	all := []command{{"place", "TERRITORY [N]", "p deploy", "put N new armies there, or all", settingUp | placing | ordering, S.place, S.offerPlaces}}
	add := func(condition bool, more ...command) {
		if condition {
			all = append(all, more...)
		}
	}
	rules := v.Rules()
	turns := rules.Mode == game.Turns
	defences, fortifying, attackFrom := "1|2|always|ask", "move N armies, or all, and end your turn", ""
	if rules.DefenceDice != game.DefenceTwo {
		defences = "1|2|3|always|ask"
	}
	if rules.Fortify == game.FortifyUnlimited {
		fortifying = "move N armies, or all; as often as you like"
	}
	if rules.Advance == game.AdvanceTrench {
		attackFrom = "; not from land just taken"
	}
	add(rules.Setup == game.SetupClaim, command{"claim", "TERRITORY", "", "take a free territory", claiming, S.claim, S.offerFree})
	add(rules.Goal == game.GoalCapitals, command{"capital", "TERRITORY", "claim", "name your capital", naming, S.claim, S.offerFree})
	add(rules.Setup != game.SetupQuick, command{"quick", "", "", "finish your set-up automatically", claiming | settingUp, S.quick, nil})
	add(rules.Cards != game.CardsNone,
		command{"trade", "[CARD CARD CARD]", "", "cash the best set, or cards by number", trading | placing, S.trade, nil},
		command{"cards", "", "hand", "show your cards", seated, S.cards, nil})
	add(turns && hasDice(v),
		command{"attack", "[FROM] TO [DICE]", "a", "see the odds" + cmp.Or(attackFrom, "; with DICE, roll at once"), attacking, S.attack, S.offerAttack},
		command{"roll", "[DICE]", "r y yes", "roll once more in this battle", attacking, S.strike, nil},
		command{"all-in", "[FROM TO]", "allin all", "fight to the end, and move all but one in", attacking, S.allIn, S.offerAttack},
		command{"blitz", "[FROM TO] [N]", "", "fight until N attackers are left", attacking, S.blitz, S.offerAttack},
		command{"move", "[N]", "m occupy", "move N armies into the conquest, or all", occupying, S.occupy, nil},
		command{"defend", defences, "", "choose your dice, now or for good", seated, S.defend, S.offerDefence})
	add(turns && !hasDice(v),
		command{"attack", "[FROM] TO [N]", "a", "see the result" + cmp.Or(attackFrom, "; with N, send N at once"), attacking, S.attack, S.offerAttack},
		command{"commit", "[N]", "y yes", "send N armies into this battle, or all", attacking, S.strike, nil})
	add(turns,
		command{"stop", "", "n no", "leave this battle", attacking, S.stop, nil},
		command{"fortify", "FROM TO [N]", "f move", fortifying, attacking | closing, S.fortify, S.offerFortify},
		command{"end", "", "e done pass", "end your turn", attacking | closing, S.end, nil})
	add(!turns,
		command{"send", "FROM TO [N] [for ALLY]", "s a attack move support", "march N armies, or all", ordering, S.send, S.offerRoute},
		command{"orders", "", "o review", "review your orders, with their numbers", ordering, S.review, nil},
		command{"change", "ORDER N", "edit", "give an order another amount", ordering, S.change, nil},
		command{"cancel", "ORDER...|all", "remove clear", "strike orders out", ordering, S.cancel, nil},
		command{"undo", "", "", "take back your last edit", ordering, S.undo, nil},
		command{"seal", "", "done end", "commit your orders", ordering, S.seal, nil},
		command{"reopen", "NAME", "unseal", "let a person who has sealed edit again", ordering, S.reopen, S.offerNames})
	add(rules.Goal != game.GoalConquest, command{"goal", "", "mission", "show what wins, and how near you are", always, S.goal, nil})
	add(rules.Version() > 1, command{"rules", "", "", "explain the options of this game", always, S.rules, nil})
	add(true,
		command{"odds", "[[FROM] TO]", "", "weigh one attack, or list them all", seated, S.odds, S.offerRoute},
		command{"hint", "", "", "what the expert would do, and why", seated, S.hint, nil},
		command{"follow", "", "", "do what the hint says", seated, S.follow, nil},
		command{"board", "[CONTINENT]", "b map", "show the board", always, S.board, S.offerContinents},
		command{"look", "TERRITORY", "l", "show a territory and its neighbours", always, S.look, S.offerTerritories},
		command{"mine", "", "front", "show your front and what faces it", seated, S.mine, nil},
		command{"players", "", "", "show how everybody stands", always, S.standings, nil},
		command{"log", "", "", "tell this round and the last in full", always, S.log, nil},
		command{"auto", "[BOT]", "", "hand your seat to a bot", seated, S.auto, S.offerStrategies},
		command{"back", "[NAME]", "", "take a seat back from a bot", always, S.back, S.offerNames},
		command{"seat", "NAME PLAYER", "", "give any seat to a bot, or to human", always, S.replace, S.offerHandover},
		command{"watch", "[N|all]", "", "let the bots play N rounds, or to the end", watching, S.letPlay, nil},
		command{"resign", "", "", "leave the game for good", seated, S.resign, nil},
		command{"help", "[COMMAND]", "h ?", "list the commands, or explain one", always, S.help, S.offerCommands},
		command{"quit", "", "q exit", "leave; the game is saved already", always, S.quit, nil})
	return all
}

func available(v *game.View) []command {
	return slices.DeleteFunc(commands(v), func(c command) bool { return c.when&momentOf(v) == 0 })
}

// matching returns the commands that a word stands for.
func matching(among []command, word string) []command {
	word = strings.ToLower(word)
	if i := slices.IndexFunc(among, func(c command) bool { return c.isCalled(word) }); i >= 0 {
		return among[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(among), func(c command) bool { return !strings.HasPrefix(c.name, word) })
}

func namesOf(commands []command) []string {
	var names []string
	for _, c := range commands {
		names = append(names, c.name)
	}
	return names
}

// obey carries out a line. One without a command is an answer to the prompt:
// a number, a territory, or nothing for the choice in brackets.
func (s *session) obey(v *game.View, line string) error {
	words := splitWords(line)
	if len(words) == 0 {
		return s.answer(v, nil)
	}
	if strings.HasPrefix(words[0], "#") {
		return nil
	}
	first := strings.ToLower(words[0])
	now, ever := matching(available(v), first), matching(commands(v), first)
	if len(now) == 1 && now[0].playsForYou() && !now[0].isCalled(first) && ever[0].isCalled(first) {
		now = nil // "a" is attack and "f" is fortify, even when they come too early
	}
	_, isAmount := parseAmount(first)
	longName := len(words) > 1 && len(s.parser.lookUp(words[0]+" "+words[1]).fits) > 0 || s.parser.lookUp(line).exact
	isPlace := longName || len(s.parser.lookUp(first).fits) > 0
	switch {
	case len(now) == 1 && now[0].arguments == "" && len(words) > 1:
		if !isPlace {
			return fmt.Errorf("%q takes nothing after it", now[0].name)
		}
	case len(now) == 1 && (now[0].isCalled(first) || !longName):
		return now[0].run(s, v, words[1:])
	case len(now) > 1 && !longName && (len(words) == 1 || !isPlace):
		return fmt.Errorf("%s is ambiguous: it could be %s", text.Quote(words[0]), text.List(namesOf(now), "or"))
	case len(ever) > 0 && !isAmount && !longName && (!isPlace || ever[0].isCalled(first)):
		return fmt.Errorf("%s. %s", ever[0].refusal(first), strings.Join(s.choices(v), " · "))
	case first == "save" && !isPlace:
		s.console.print("Every move is saved as it is made, to " + text.Safe(s.save.path))
		return nil
	case !isAmount && !isPlace:
		return fmt.Errorf(`%w ("help" lists the commands)`, text.Unknown("command or territory", words[0], append(namesOf(commands(v)), s.parser.labels...)))
	}
	return s.answer(v, words)
}

// answer takes words as the arguments of the command that the prompt asks for.
func (s *session) answer(v *game.View, words []string) error {
	moment, isAmount := momentOf(v), len(words) == 0
	if len(words) == 1 {
		_, isAmount = parseAmount(words[0])
	}
	switch {
	case moment == watching:
		return s.letPlay(v, words)
	case moment == defending:
		return s.defend(v, words)
	case moment == occupying:
		return s.occupy(v, words)
	case moment == attacking && s.prompted.aim != nil && isAmount:
		return s.strike(v, words)
	case len(words) == 0:
		s.guide(v)
		return nil
	case moment == claiming, moment == naming:
		return s.claim(v, words)
	case moment == trading:
		return s.trade(v, words)
	case moment == attacking:
		return s.attack(v, words)
	case moment == closing:
		return s.fortify(v, words)
	case moment == ordering:
		return s.order(v, words)
	}
	return s.place(v, words)
}

func (s *session) help(v *game.View, words []string) error {
	shown := commands(v)
	if len(words) > 0 {
		shown = matching(shown, words[0])
		if len(shown) == 0 {
			return text.Unknown("command", words[0], namesOf(commands(v)))
		}
	}
	const linesBelow = 8
	var others []command
	if fit := max(s.console.room()-linesBelow, 1); len(words) == 0 && len(shown) > fit {
		shown, others = shown[:fit], shown[fit:]
	}
	var rows [][]string
	for _, c := range shown {
		usage := s.console.bold(c.usage())
		if c.when&momentOf(v) == 0 {
			usage = s.console.faint(c.usage())
		}
		row := []string{"  " + usage, c.help}
		if len(words) > 0 && c.aliases != "" {
			row[1] += " (also: " + c.aliases + ")"
		}
		rows = append(rows, row)
	}
	s.console.print(aligned(rows)...)
	if others != nil {
		s.console.sayf(`"help COMMAND" explains the rest: %s.`, strings.Join(namesOf(others), ", "))
	}
	if len(words) == 0 {
		s.console.say(`Shorten any name while it stays clear: "p w aus 3" or "a eus ont". ` +
			`The command that the prompt asks for can be left out. Enter takes the choice in brackets.`)
		s.guide(v)
	}
	return nil
}

func (s *session) resign(v *game.View, _ []string) error {
	if yes, err := s.confirm("Resign for good?"); !yes {
		return err
	}
	return s.do(v, game.Resign())
}

func (*session) quit(*game.View, []string) error { return bot.ErrStop }
