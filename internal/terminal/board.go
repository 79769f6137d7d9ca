package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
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
}

func (s *session) painter() painter {
	width, _ := s.console.size()
	return painter{s.console.style, width, s.seats, tags(s.names())}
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
	for _, t := range members {
		digits = max(digits, len(strconv.Itoa(v.Armies(t))))
		if v.Owner(t) != holder {
			holder = game.Nobody
		}
	}
	if holder != game.Nobody && holder != game.Neutral {
		heading += " " + p.counter(holder, "["+strings.TrimSpace(p.tags[holder])+"]")
	}
	lines := []string{heading}
	for _, t := range members {
		lines = append(lines, p.territory(v, t, digits))
	}
	return lines
}

// territory draws an owner's tag, the armies and the name, which stands out if it is the viewer's.
func (p painter) territory(v *game.View, t board.Territory, digits int) string {
	owner, name := v.Owner(t), v.Map().Label(t)
	if owner == v.Seat() && owner != game.Nobody {
		name = p.owned(owner, name)
	}
	return p.counter(owner, fmt.Sprintf("%s %*d", p.tags[owner], digits, v.Armies(t))) + " " + name
}

func (p painter) players(v *game.View) []string {
	var rows [][]string
	add := func(s game.Seat, name, strategy string, rest ...string) {
		holdings := []string{text.Count(v.Territories(s), "territory", "territories"), text.Armies(v.TotalArmies(s))}
		if s != game.Neutral && !v.Alive(s) {
			holdings, rest = []string{"out"}, nil
		}
		rows = append(rows, slices.Concat([]string{p.counter(s, p.tags[s]) + " " + p.owned(s, name), strategy}, holdings, rest))
	}
	for i, seat := range p.seats {
		s := game.Seat(i)
		rest := []string{fmt.Sprintf("income %d", v.Income(s))}
		if v.Rules().Cards != game.CardsNone {
			rest = append(rest, text.Count(v.HandSize(s), "card", "cards"))
		}
		strategy := ansi.Truncate(text.Safe(seat.strategy), 20, "…")
		if s == v.Seat() {
			strategy = "you"
		}
		add(s, seat.name, strategy, rest...)
	}
	if v.Territories(game.Neutral) > 0 {
		add(game.Neutral, DefaultName(game.Neutral), "")
	}
	return aligned(rows)
}

// inColumns sets blocks of lines, in order and unbroken, in the lowest columns that fit a width.
func inColumns(blocks [][]string, width int) []string {
	tallest := 0
	for _, block := range blocks {
		tallest = max(tallest, len(block))
	}
	for height := tallest; ; height += 1 + height/64 {
		columns, needed := fill(blocks, height)
		if needed > width && len(columns) > 1 {
			continue
		}
		var rows [][]string
		for c, column := range columns {
			for r, line := range column {
				if r == len(rows) {
					rows = append(rows, make([]string, len(columns)))
				}
				rows[r][c] = line
			}
		}
		return aligned(rows)
	}
}

// fill stacks blocks in columns of at most a height, and returns the width that they need.
func fill(blocks [][]string, height int) (columns [][]string, width int) {
	for _, block := range blocks {
		if last := len(columns) - 1; last >= 0 && len(columns[last])+len(block) <= height {
			columns[last] = append(columns[last], block...)
		} else {
			columns = append(columns, slices.Clone(block))
		}
	}
	for _, column := range columns {
		widest := 0
		for _, line := range column {
			widest = max(widest, ansi.StringWidth(line))
		}
		width += widest + 2
	}
	return columns, width - 2
}
