package terminal

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

// mostRollsShown is how many rolls of a battle are shown as it is played; the log has all.
const mostRollsShown = 10

// mostUnread is how many lines, at the least, are kept for a person who is away from the keyboard.
const mostUnread = 1000

// commentary tells a game as one witness sees it, cards and missions aside: a
// person's moves one by one, and a bot's turn in a sentence.
type commentary struct {
	*witness
	live     bool // it is on the screen
	console  *Console
	narrator narrate.Narrator

	round, lastRound int
	actor            game.Seat // whose turn it is, or Nobody in set-up and in simultaneous rounds
	// untold holds the events that each seat's next short account will cover.
	untold   [game.MaxPlayers][]game.Event
	lastTold route // where the last line's event was
	// told holds the lines of the last rounds, and read how many of them each person has had at the keyboard.
	told []string
	read [game.MaxPlayers]int

	fresh    []game.Event    // remembered, and yet to be told
	log      [2][]game.Event // the events of the last round and of this one
	logRound int
}

// begin tells how a new game opens, or nothing of one that is resumed.
func (c *commentary) begin(v *game.View) {
	if !v.SettingUp() {
		c.actor, c.round = v.Turn(), v.Round()
		c.heading(c.round)
	}
	c.tell(false)
}

// remember takes the events of the opening or of one action.
func (c *commentary) remember(g *game.Game) {
	c.lastRound = g.Referee().LastRound()
	for _, e := range c.follow(g) {
		if round := c.view(g).Round(); round != c.logRound && (e.Kind == game.EventTurn || e.Kind == game.EventRound) {
			c.log, c.logRound = [2][]game.Event{c.log[1], nil}, round
		}
		if !isSecret(e) {
			c.log[1], c.fresh = append(c.log[1], e), append(c.fresh, e)
		}
	}
}

// tell takes the events of one command. Those that are not told in full wait for flush.
func (c *commentary) tell(inFull bool) {
	simultaneous := c.narrator.Rules.Mode == game.Simultaneous
	for _, e := range c.fresh {
		switch {
		case e.Kind == game.EventSeal || e.Kind == game.EventAttack:
		case e.Kind == game.EventTurn || e.Kind == game.EventRound:
			c.flush()
			if c.actor = e.Seat; c.round != c.logRound {
				c.heading(c.logRound)
			}
		case e.Kind == game.EventOver:
			c.flush()
		case simultaneous && (e.Kind == game.EventPlace || e.Kind == game.EventMarch):
			c.untold[e.Seat] = append(c.untold[e.Seat], e)
		case simultaneous || inFull && c.actor != game.Nobody || e.Seat == game.Nobody || e.Kind == game.EventResign || e.Kind == game.EventCapital:
			c.tellInFull(e)
		case c.actor == game.Nobody:
			c.untold[e.Seat] = append(c.untold[e.Seat], e)
		default:
			c.untold[c.actor] = append(c.untold[c.actor], e)
		}
	}
	c.fresh = nil
}

// tellInFull gives only the dice of a roll that goes on with the battle just told.
func (c *commentary) tellInFull(e game.Event) {
	lines, battle := c.retell(c.console.style, c.narrator, e, mostRollsShown), route{e.From, e.To}
	if len(e.Rolls) == 1 && battle == c.lastTold {
		lines = lines[1:]
	}
	c.announce(lines...)
	c.lastTold = battle
}

func (c *commentary) heading(round int) {
	c.round = round
	c.announce("", heading(c.console.style, round, c.lastRound))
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
	if c.live {
		c.console.say(line)
	}
	c.lastTold, c.told = route{}, append(c.told, line)
	if len(c.told) > 2*mostUnread {
		c.told = slices.Delete(c.told, 0, mostUnread)
		for s := range c.read {
			c.read[s] = max(c.read[s]-mostUnread, 0)
		}
	}
}

// unread returns what has been told since a person was last at the keyboard.
func (c *commentary) unread(who game.Seat) []string { return c.told[c.read[who]:] }

func (c *commentary) markRead(who game.Seat) { c.read[who] = len(c.told) }

// retell gives an event in full, with up to so many of its rolls: the first and the last.
func (w *witness) retell(st style, n narrate.Narrator, e game.Event, mostRolls int) []string {
	lines := []string{w.sentence(n, e)}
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
