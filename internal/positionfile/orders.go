package positionfile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// arrow is "->" and what mail programs and word processors make of it.
var arrow = regexp.MustCompile(`[-–—−]+ *>|[→⟶➔➜]`)

// readOrders reads the orders of the position file and of the players' own
// files, and checks them against the rules if the board could be read.
func (p *parser) readOrders(sections []section, files []Input, boardIsSound bool) {
	lines := make([][]line, len(p.Players))
	for _, s := range sections {
		if s.name == "orders" && !p.swamped() {
			if seat, ok := p.author(s); ok {
				lines[seat] = append(lines[seat], s.lines...)
			}
		}
	}
	for _, in := range files {
		sections := p.splitOrders(in)
		seat, own := p.ownOrders(in.Player, sections)
		if seat == game.Nobody {
			continue
		}
		if len(lines[seat]) > 0 {
			p.failf(sections[0].line, "%s already has orders in %s", p.Players[seat], lines[seat][0].path)
			continue
		}
		lines[seat] = own
	}
	var g *game.Game
	if boardIsSound {
		g, _ = game.New(p.Config(game.Key{}))
	}
	for seat := range lines {
		p.draft(game.Seat(seat), lines[seat], g)
	}
}

// author returns whose orders a section holds.
func (p *parser) author(s section) (game.Seat, bool) {
	if p.Rules.Mode != game.Simultaneous {
		p.failf(s.line, "orders are only for a simultaneous game, which has no turn line")
		return game.Nobody, false
	}
	if s.argument == "" {
		p.failf(s.line, "say whose orders these are, like \"[orders %s]\"", p.Players[0])
		return game.Nobody, false
	}
	seat, err := p.Seat(s.argument)
	return seat, !p.fail(s.line, err)
}

// ownOrders reads a file that may hold one player's orders and nothing else,
// but for a line that says which round they are for.
func (p *parser) ownOrders(player string, sections []section) (game.Seat, []line) {
	file := sections[0].line
	if player == "" && len(sections) > 1 {
		player = sections[1].argument
	}
	seat, err := p.Seat(cmp.Or(player, strings.TrimSuffix(filepath.Base(file.path), filepath.Ext(file.path))))
	if err != nil && player == "" {
		err = fmt.Errorf("whose orders are these? Name the file after its player, or begin it with a line like \"[orders %s]\"", p.Players[0])
	}
	if p.fail(file, err) {
		return game.Nobody, nil
	}
	var lines []line
	for _, l := range sections[0].lines {
		key, value, _ := strings.Cut(l.text, ":")
		if text.Fold(key) != "round" {
			lines = append(lines, l)
		} else if round, err := text.Whole("round", strings.TrimSpace(value), 1, combat.MaxArmies); !p.fail(l, err) && round != p.Start.Round {
			p.failf(l, "%s: these orders are for round %d, and this is round %d", p.Players[seat], round, p.Start.Round)
		}
	}
	for _, s := range sections[1:] {
		if other, err := p.Seat(s.argument); s.name != "orders" || err != nil || other != seat {
			p.failf(s.line, "%s's file may hold only [orders %[1]s], not %s", p.Players[seat], text.Quote(s.text))
		} else {
			lines = append(lines, s.lines...)
		}
	}
	return seat, lines
}

// draft makes a seat's lines its draft, and has g, if any, check them.
func (p *parser) draft(seat game.Seat, lines []line, g *game.Game) {
	var orders []game.Action
	var from []line
	for _, l := range lines {
		if p.swamped() {
			return
		}
		if order, err := p.order(l.text); err != nil {
			p.failf(l, "%s: %w", p.Players[seat], err)
		} else {
			orders, from = append(orders, order), append(from, l)
		}
	}
	if g == nil || orders == nil {
		return
	}
	for i, fault := range g.View(seat).CheckOrders(orders) {
		if fault != nil {
			p.failf(from[i], "%s: %w", p.Players[seat], fault)
		}
	}
	slices.SortStableFunc(orders, func(a, b game.Action) int { return cmp.Compare(a.Kind(), b.Kind()) }) // deployments first
	p.Start.Seats[seat].Orders = orders
}

// order reads "3 -> Alaska", "7 Alaska -> Kamchatka" or "1 Japan -> Kamchatka for Ann".
func (p *parser) order(typed string) (game.Action, error) {
	sides := arrow.Split(typed, 3)
	if len(sides) != 2 {
		return game.Action{}, fmt.Errorf("%s is no order, which is like \"3 -> Alaska\" or \"7 Alaska -> Kamchatka\"", text.Quote(typed))
	}
	amount, source := cutWord(sides[0])
	armies, err := text.Whole("the amount", amount, 1, combat.MaxArmies)
	if err != nil {
		return game.Action{}, err
	}
	to, ally, err := p.target(strings.TrimSpace(sides[1]))
	switch {
	case err != nil:
		return game.Action{}, err
	case source == "" && ally != game.Nobody:
		return game.Action{}, errors.New("a deployment cannot be for another player: only a column can")
	case source == "":
		return game.Place(to, armies), nil
	}
	from, err := p.territory(source)
	if ally != game.Nobody {
		return game.Support(from, to, armies, ally), err
	}
	return game.Send(from, to, armies), err
}

var forWord = regexp.MustCompile(`(?i) for `)

// target reads a territory and any "for NAME" after it. Both names may have "for" in them.
func (p *parser) target(typed string) (to board.Territory, ally game.Seat, err error) {
	breaks := forWord.FindAllStringIndex(typed, 8)
	if breaks == nil {
		to, err = p.territory(typed)
		return to, game.Nobody, err
	}
	if whole := p.territories.Matches(typed); len(whole) == 1 && text.Fold(p.Map.Label(board.Territory(whole[0]))) == text.Fold(typed) {
		return board.Territory(whole[0]), game.Nobody, nil
	}
	for _, at := range breaks {
		name := strings.TrimSpace(typed[at[1]:])
		if ally, err = p.Seat(name); text.Fold(name) == neutral {
			ally, err = game.Neutral, nil // for the rules to refuse
		}
		if err == nil {
			to, err = p.territory(strings.TrimSpace(typed[:at[0]]))
			return to, ally, err
		}
	}
	return board.None, game.Nobody, err
}
