package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

// mostRollsShown is how many rolls of a battle are shown as it is played; the log has all.
const mostRollsShown = 10

// commentary tells the public events of a game as it is played: a person's moves one
// by one, and a bot's turn in a sentence.
type commentary struct {
	console  *Console
	narrator narrate.Narrator

	round int
	actor game.Seat // whose turn it is, or Nobody in set-up and in simultaneous rounds
	// untold holds the events that each seat's next short account will cover.
	untold   [game.MaxPlayers][]game.Event
	lastTold route // where the last line's event was
	// unread holds what has been told since each person was last at the keyboard.
	unread map[game.Seat][]string

	log      [2][]game.Event // the public events of the last round and of this one
	logRound int
}

// begin tells how a new game opens, or nothing of one that is resumed.
func (c *commentary) begin(v *game.View, opening []game.Event) {
	if !v.SettingUp() {
		c.actor, c.round = v.Turn(), v.Round()
		c.heading(c.round)
	}
	c.tell(opening, false)
}

func (c *commentary) remember(g *game.Game) {
	for _, e := range g.Events() {
		if round := g.View(game.Nobody).Round(); round != c.logRound && (e.Kind == game.EventTurn || e.Kind == game.EventRound) {
			c.log, c.logRound = [2][]game.Event{c.log[1], nil}, round
		}
		if e.VisibleTo(game.Nobody) {
			c.log[1] = append(c.log[1], e)
		}
	}
}

// tell takes the events of one action. Those that are not told in full wait for flush.
func (c *commentary) tell(events []game.Event, inFull bool) {
	simultaneous := c.narrator.Rules.Mode == game.Simultaneous
	for _, e := range events {
		switch {
		case !e.VisibleTo(game.Nobody) || e.Kind == game.EventSeal || e.Kind == game.EventAttack:
		case e.Kind == game.EventTurn || e.Kind == game.EventRound:
			c.flush()
			if c.actor = e.Seat; c.round != c.logRound {
				c.heading(c.logRound)
			}
		case e.Kind == game.EventOver:
			c.flush()
		case simultaneous && (e.Kind == game.EventPlace || e.Kind == game.EventMarch):
			c.untold[e.Seat] = append(c.untold[e.Seat], e)
		case simultaneous || inFull && c.actor != game.Nobody || e.Seat == game.Nobody || e.Kind == game.EventResign:
			c.tellInFull(e)
		case c.actor == game.Nobody:
			c.untold[e.Seat] = append(c.untold[e.Seat], e)
		default:
			c.untold[c.actor] = append(c.untold[c.actor], e)
		}
	}
}

// tellInFull gives only the dice of a roll that goes on with the battle just told.
func (c *commentary) tellInFull(e game.Event) {
	lines, battle := retell(c.console.style, c.narrator, e, mostRollsShown), route{e.From, e.To}
	if len(e.Rolls) == 1 && battle == c.lastTold {
		lines = lines[1:]
	}
	c.announce(lines...)
	c.lastTold = battle
}

func (c *commentary) heading(round int) {
	c.round = round
	c.announce("", heading(c.console.style, round))
}

// flush gives the short accounts that are due.
func (c *commentary) flush() {
	for s, events := range c.untold {
		if account := c.narrator.Turn(game.Seat(s), events); account != "" {
			c.write(account)
		}
		c.untold[s] = events[:0]
	}
}

// announce tells lines after all that happened before them.
func (c *commentary) announce(lines ...string) {
	c.flush()
	for _, line := range lines {
		c.write(line)
	}
}

func (c *commentary) write(line string) {
	c.console.say(line)
	c.lastTold = route{}
	for s := range c.unread {
		c.unread[s] = append(c.unread[s], line)
	}
}

// retell gives an event in full, with up to so many of its rolls: the first and the last.
func retell(st style, n narrate.Narrator, e game.Event, mostRolls int) []string {
	lines := []string{n.Event(e)}
	add := func(rolls []combat.Roll) {
		for _, r := range rolls {
			lines = append(lines, "  "+st.roll(r, n.Name(e.Forces[0].Seat), n.Name(e.Forces[1].Seat)))
		}
	}
	if len(e.Rolls) <= mostRolls {
		add(e.Rolls)
		return lines
	}
	shown := (mostRolls - 1) / 2
	add(e.Rolls[:shown])
	lines = append(lines, st.faint(fmt.Sprintf(`  … %s more rolls ("log" shows all) …`, text.Number(len(e.Rolls)-2*shown))))
	add(e.Rolls[len(e.Rolls)-shown:])
	return lines
}

func handoverNews(name, strategy string) string {
	if strategy == "human" {
		return name + " is now played by a person."
	}
	return fmt.Sprintf("%s is now played by %s.", name, text.Safe(strategy))
}

// faultNews tells a fault's reason: its first line, and then any evidence.
func faultNews(name string, reason []string) []string {
	lines := []string{fmt.Sprintf("Fault by %s: %s", name, text.Safe(reason[0]))}
	for _, evidence := range reason[1:] {
		lines = append(lines, "  "+text.Safe(evidence))
	}
	return lines
}

// describeRules names the mode, the combat, and every other option that is not the default.
func describeRules(rules game.Rules) string {
	usual, _ := game.Rules{Mode: rules.Mode}.Complete(2)
	usual.Neutral = game.NeutralOff
	parts := []string{rules.Get("mode"), rules.Get("combat")}
	for _, option := range game.Options() {
		if value := rules.Get(option.Name); option.Name != "combat" && value != usual.Get(option.Name) {
			parts = append(parts, option.Name+" "+value)
		}
	}
	return "Rules: " + strings.Join(parts, ", ") + "."
}

// outcome tells how a game ended, ranks its players, and gives its seed if it has one.
func outcome(n narrate.Narrator, v *game.View, seed string) []string {
	result := v.Result()
	headline := fmt.Sprintf("%s wins the game in round %d.", n.Name(result.Winner), result.Rounds)
	switch result.Ending {
	case game.Drawn:
		headline = fmt.Sprintf("The game is drawn in round %d: nobody is left.", result.Rounds)
	case game.Agreed:
		headline = fmt.Sprintf("The game is drawn by agreement in round %d.", result.Rounds)
	case game.Cancelled:
		headline = fmt.Sprintf("The game is cancelled in round %d.", result.Rounds)
	case game.Capped:
		headline = fmt.Sprintf("The game is capped after round %d, with no winner.", result.Rounds)
	}
	var order []game.Seat
	for s := range game.Seat(v.Players()) {
		order = append(order, s)
	}
	slices.SortStableFunc(order, func(a, b game.Seat) int { return result.Places[a] - result.Places[b] })
	var rows [][]string
	for _, s := range order {
		row := []string{fmt.Sprintf("  %d.", result.Places[s]), n.Name(s), "out"}
		if v.Alive(s) {
			row = append(row[:2], text.Count(v.Territories(s), "territory", "territories"), text.Armies(v.TotalArmies(s)))
		}
		rows = append(rows, row)
	}
	lines := append([]string{headline}, aligned(rows)...)
	if seed != "" {
		lines = append(lines, "Seed: "+text.Safe(seed))
	}
	return lines
}
