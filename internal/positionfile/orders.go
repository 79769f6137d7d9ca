package positionfile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/mailtext"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

// said is a line of a player's, read.
type said struct {
	ordertext.Reading
	at   line
	part int // of a mail: 0 for its body, and then each attachment
}

// readOrders reads the orders of the position file and of the players' own
// files, and checks them against the rules if the board could be read.
func (p *parser) readOrders(sections []section, files []Input, boardIsSound bool) {
	all := make([][]said, len(p.Players))
	for _, s := range sections {
		if s.name == "orders" && !p.swamped() {
			if seat, ok := p.author(s); ok {
				all[seat] = append(all[seat], p.readSection(seat, s)...)
			}
		}
	}
	for _, in := range files {
		p.files++
		file := line{path: in.Path, file: p.files}
		switch seat, own := p.readOwnFile(file, in); {
		case seat == game.Nobody:
		case slices.ContainsFunc(all[seat], givesOrders):
			p.failf(file, "%s already has orders in %s", p.Players[seat], all[seat][0].at.path)
		default:
			all[seat] = append(all[seat], own...)
		}
	}
	var g *game.Game
	if boardIsSound {
		g, _ = game.New(p.Config(game.Key{}))
	}
	for seat := range all {
		p.draft(game.Seat(seat), all[seat], g)
	}
}

func givesOrders(s said) bool { return s.Orders != nil || s.Fault != nil }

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
	seat, err := p.Player(s.argument)
	return seat, !p.fail(s.line, err)
}

func (p *parser) reader(seat game.Seat, inPosition bool) *ordertext.Reader {
	return ordertext.NewReader(ordertext.Setting{
		Map: p.Map, Names: p.territories, Players: p.Players, Round: p.Start.Round,
		Owners: p.Start.Owners, Armies: p.Start.Armies, Seat: seat, InPosition: inPosition,
	})
}

func (p *parser) readSection(seat game.Seat, s section) []said {
	var lines []mailtext.Line
	for i, l := range s.lines {
		if i > 0 && l.number > s.lines[i-1].number+1 {
			lines = append(lines, mailtext.Line{}) // a blank line ends a quotation
		}
		lines = append(lines, mailtext.Line{Number: l.number, Text: l.text})
	}
	sorted := mailtext.Sort(lines)
	p.warnOfQuoted(p.reader(seat, true), s.line, sorted)
	return readText(p.reader(seat, true), s.line, 0, sorted)
}

func readText(reader *ordertext.Reader, file line, part int, lines []mailtext.Line) (all []said) {
	for _, reading := range reader.Read(lines) {
		all = append(all, said{reading, file.with(reading.Line), part})
	}
	return all
}

// with returns another line of the same file.
func (l line) with(other mailtext.Line) line {
	l.number, l.text = other.Number, other.Text
	return l
}

// warnOfQuoted tells of the quoted lines that would be orders, and reports whether there are any.
func (p *parser) warnOfQuoted(reader *ordertext.Reader, file line, lines []mailtext.Line) bool {
	var quoted []mailtext.Line
	for _, l := range lines {
		if l.Voice == mailtext.Quoted && reader.Gives(l.Text) != nil {
			quoted = append(quoted, l)
		}
	}
	switch len(quoted) {
	case 0:
	case 1:
		p.warnf(file.with(quoted[0]), "%s is quoted or struck out, and so is not played", text.Quote(quoted[0].Text))
	default:
		p.warnf(file.with(quoted[0]), "%s and %s like it are quoted or struck out, and so are not played", text.Quote(quoted[0].Text), text.Count(len(quoted)-1, "line", "lines"))
	}
	return quoted != nil
}

// draft makes a seat's lines its draft, and has g, if any, check them.
func (p *parser) draft(seat game.Seat, lines []said, g *game.Game) {
	var orders []ordertext.Order
	var from []int // for each order, its index in lines
	for i, s := range lines {
		switch {
		case p.swamped():
			return
		case s.Fault != nil:
			p.failf(s.at, "%s: %w", p.Players[seat], s.Fault)
		case s.PassedOver && s.Voice != mailtext.Signature:
			p.warnf(s.at, "passed over %s", text.Quote(s.Text))
		}
		for _, o := range s.Orders {
			if o.Kind == ordertext.Deploy || o.Kind == ordertext.Column {
				orders, from = append(orders, o), append(from, i)
			}
		}
	}
	refuse := func(s said, err error) {
		if s.Reworded || s.Number == 0 {
			p.failf(s.at, "%s: %s: %w", p.Players[seat], text.Quote(s.Text), err)
		} else {
			p.failf(s.at, "%s: %w", p.Players[seat], err)
		}
	}
	if s, err := contradiction(lines); err != nil {
		refuse(s, err)
	}
	if g == nil {
		return
	}
	actions, faults := ordertext.Actions(g.View(seat), orders)
	meant := make([][]game.Action, len(lines))
	for i, fault := range faults {
		if meant[from[i]] = append(meant[from[i]], actions[i]); fault != nil {
			refuse(lines[from[i]], fault)
		}
	}
	for i, s := range lines {
		if s.has(ordertext.Resign) && !slices.Contains(p.Resigning, seat) {
			if err := g.View(seat).Check(game.Resign()); err != nil {
				refuse(s, err)
			}
			p.Resigning, meant[i] = append(p.Resigning, seat), []game.Action{game.Resign()}
		}
		if s.Orders != nil {
			p.Understood = append(p.Understood, Understood{seat, s.at.place(), s.Text, meant[i], s.Reworded})
		}
	}
	if len(actions) > 0 {
		slices.SortStableFunc(actions, func(a, b game.Action) int { return cmp.Compare(a.Kind(), b.Kind()) }) // deployments first
		p.Start.Seats[seat].Orders = actions
	}
}

func (s said) has(kind ordertext.Kind) bool {
	return slices.ContainsFunc(s.Orders, func(o ordertext.Order) bool { return o.Kind == kind })
}

// contradiction returns the first line that does not go with a player's others.
func contradiction(lines []said) (said, error) {
	some := func(kind ordertext.Kind) bool {
		return slices.ContainsFunc(lines, func(s said) bool { return s.has(kind) })
	}
	marches := some(ordertext.Column)
	acts := marches || some(ordertext.Deploy) || some(ordertext.Hold)
	parts := map[ordertext.Order]int{}
	for _, s := range lines {
		switch {
		case s.has(ordertext.Resign) && acts:
			return s, errors.New("a player who resigns gives no other orders: keep one or the other")
		case s.has(ordertext.Hold) && marches:
			return s, errors.New("this says that all armies stay, but other orders move some: keep one or the other")
		}
		for _, o := range s.Orders {
			if part, given := parts[o]; given && part != s.part {
				return s, errors.New("the mail has this order twice, once in an attachment: keep one of them")
			}
			parts[o] = s.part
		}
	}
	return said{}, nil
}
