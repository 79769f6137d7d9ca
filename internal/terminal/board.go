package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/table/lastseen"
	"github.com/sortie/sortie/internal/text"
)

// mostShownUnasked is the size of the largest map that is drawn at every turn.
const mostShownUnasked = 120

// painter draws a position as lines of text.
type painter struct {
	style
	width int
	seats []seat
	tags  map[game.Seat]string // of equal width
	// narrator names the players, and witness remembers what is now under fog.
	narrator narrate.Narrator
	witness  *witness
}

func (s *session) painter() painter {
	return newPainter(s.console, s.seats, s.commentary.narrator, s.commentary.witness)
}

func newPainter(c *Console, seats []seat, n narrate.Narrator, w *witness) painter {
	var names []string
	for _, seat := range seats {
		names = append(names, seat.name)
	}
	marks := tags(names)
	for owner, mark := range marks {
		switch {
		case n.Rules.Teams == 0:
		case owner == game.Nobody || owner == game.Neutral:
			marks[owner] = " " + mark
		default:
			marks[owner] = strconv.Itoa(n.Rules.Team(owner)+1) + mark
		}
	}
	width, _ := c.size()
	return painter{c.style, width, seats, marks, n, w}
}

// tags marks owners by the first letters of their names, or where that would
// not tell them apart, by seat number.
func tags(names []string) map[game.Seat]string {
	marks := map[game.Seat]string{}
	for length := 1; length <= 3; length++ {
		marks[game.Nobody], marks[game.Neutral] = padded("-", length), padded("~", length)
		distinct := map[string]bool{"-": true, "~": true, "": true}
		for s, name := range names {
			mark := ansi.Truncate(name, length, "")
			marks[game.Seat(s)], distinct[text.Fold(mark)] = padded(mark, length), true
		}
		if len(distinct) == len(names)+3 {
			return marks
		}
	}
	for s := range names {
		marks[game.Seat(s)] = fmt.Sprintf("#%d ", s+1)
	}
	return marks
}

// board draws the continents, and then the players.
func (p painter) board(v *game.View) []string {
	return slices.Concat(p.continents(v), []string{""}, p.players(v), []string{""})
}

func (p painter) continents(v *game.View) []string {
	var blocks [][]string
	for c := range board.Continent(v.Map().Continents()) {
		if len(v.Map().Members(c)) > 0 {
			blocks = append(blocks, p.continent(v, c))
		}
	}
	return inColumns(blocks, p.width)
}

func (p painter) continent(v *game.View, c board.Continent) []string {
	m := v.Map()
	members := m.Members(c)
	heading, holder, digits := p.bold(m.ContinentName(c))+fmt.Sprintf(" %+d", m.Bonus(c)), v.Owner(members[0]), 2
	shared := false
	for _, t := range members {
		digits = max(digits, len(strconv.Itoa(p.known(v, t).Armies)))
		if shared = shared || v.Owner(t) != holder; !v.Allied(v.Owner(t), holder) {
			holder = game.Nobody
		}
	}
	if holder != game.Nobody && shared {
		heading += " [" + sideName(p.narrator, holder) + "]"
	} else if holder != game.Nobody {
		heading += " " + p.counter(holder, "["+strings.TrimSpace(p.tags[holder])+"]")
	}
	lines := []string{heading}
	for _, t := range members {
		lines = append(lines, p.territory(v, t, digits))
	}
	return lines
}

// known returns how a territory stands or, under fog, how it stood when last seen.
func (p painter) known(v *game.View, t board.Territory) lastseen.Sighting {
	if v.Sees(t) {
		return lastseen.Sighting{Owner: v.Owner(t), Armies: v.Armies(t), Round: v.Round()}
	}
	return p.witness.lastSeen[t]
}

// territory draws an owner's tag, the armies and the name, which stands out if it is
// the viewer's or a teammate's. A capital has a star, and what is under fog a question mark.
func (p painter) territory(v *game.View, t board.Territory, digits int) string {
	known, name := p.known(v, t), v.Map().Label(t)
	if capitalOf(v, t) != game.Nobody {
		name += "*"
	}
	counter := fmt.Sprintf("%s %*d", p.tags[known.Owner], digits, known.Armies)
	switch {
	case !v.Sees(t) && known.Round == 0:
		return p.faint(padded("", ansi.StringWidth(counter)) + "? " + name)
	case !v.Sees(t):
		return p.faint(counter + "? " + name)
	case v.Allied(known.Owner, v.Seat()):
		name = p.owned(known.Owner, name)
	}
	if foggy(v) {
		name = " " + name
	}
	return p.counter(known.Owner, counter) + " " + name
}

// players draws the standings, team by team, and under them how near each side is to the goal.
func (p painter) players(v *game.View) []string {
	var rows [][]string
	add := func(s game.Seat, name, strategy string) {
		rows = append(rows, append([]string{p.counter(s, p.tags[s]) + " " + p.owned(s, name), strategy}, holdings(v, s)...))
	}
	for team := range len(p.seats) {
		for i, seat := range p.seats {
			strategy := ansi.Truncate(text.Safe(seat.strategy), 20, "…")
			if game.Seat(i) == v.Seat() && seat.isPerson() {
				strategy = "you"
			}
			if v.Rules().Team(game.Seat(i)) == team {
				add(game.Seat(i), seat.name, strategy)
			}
		}
	}
	if inSight(v, game.Neutral) > 0 {
		add(game.Neutral, DefaultName(game.Neutral), "")
	}
	return append(aligned(rows), p.wrapped(teamsLine(p.narrator), raceLine(p.narrator, v))...)
}

// footnote stands for the standings on a short screen.
func (p painter) footnote(v *game.View) []string {
	var notes []string
	if foggy(v) {
		notes = append(notes, `"?" is fog, with what you last saw.`)
	}
	race := raceLine(p.narrator, v)
	if mates := teammates(v); mates != nil {
		var names []string
		for _, mate := range mates {
			names = append(names, p.narrator.Name(mate))
		}
		notes = append(notes, fmt.Sprintf("You are in %s, with %s.", sideName(p.narrator, v.Seat()), text.List(names, "and")))
	} else if race == "" {
		notes = append(notes, p.faint(`"players" shows how everybody stands.`))
	}
	return p.wrapped(strings.Join(notes, " "), race)
}

// wrapped sets sentences on lines of their own that fit the screen, and leaves out empty ones.
func (p painter) wrapped(sentences ...string) (lines []string) {
	for _, sentence := range sentences {
		if sentence != "" {
			lines = append(lines, strings.Split(ansi.Wrap(sentence, p.width, ""), "\n")...)
		}
	}
	return lines
}

// holdings returns the cells of an owner's row in the standings.
func holdings(v *game.View, s game.Seat) []string {
	cells := []string{text.Count(v.Territories(s), "territory", "territories"), text.Armies(v.TotalArmies(s)), fmt.Sprintf("income %d", v.Income(s))}
	if hidden(v, s) {
		cells = []string{text.Number(inSight(v, s)) + " in sight", "? armies", "income ?"}
	}
	switch {
	case s == game.Neutral:
		return cells[:2]
	case !v.Alive(s):
		return []string{"out"}
	case v.Rules().Cards != game.CardsNone:
		return append(cells, text.Count(v.HandSize(s), "card", "cards"))
	}
	return cells
}

// inSight counts the territories of an owner that the view shows.
func inSight(v *game.View, s game.Seat) (n int) {
	for t := range board.Territory(v.Map().Size()) {
		if v.Owner(t) == s {
			n++
		}
	}
	return n
}
