package positionfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// spectator stands in "seen-by" for the view of one who does not play.
const spectator = "nobody"

// readSeats reads the header lines that list players.
func (p *parser) readSeats() {
	seats := p.Start.Seats
	if l, ok := p.given["out"]; ok {
		p.fail(l, p.readOut(l.text))
	}
	for _, s := range p.listed("resigned") {
		seats[s].Out, seats[s].Resigned = true, true
	}
	for _, s := range p.listed("defends-most") {
		seats[s].DefendsMost = true
	}
	if l, ok := p.given["seen-by"]; ok {
		p.readViewers(l)
	}
}

// listed returns the players on a header line, if there is one.
func (p *parser) listed(key string) (seats []game.Seat) {
	for _, name := range items(p.given[key].text) {
		s, err := p.Seat(name)
		if p.fail(p.given[key], err) {
			return nil
		}
		seats = append(seats, s)
	}
	return seats
}

var outTogether = regexp.MustCompile(`\[[^\[\]]*\]|[^,;\[\]]+`)

// readOut reads "Bob, [Cy, Di]": in the order of going out, with brackets round those who went together.
func (p *parser) readOut(list string) error {
	if strings.ContainsAny(outTogether.ReplaceAllString(list, ""), "[]") {
		return errors.New("the brackets do not match: they go round players who went out together, as in \"out: Bob, [Cy, Di]\"")
	}
	gone := 0
	for _, group := range outTogether.FindAllString(list, -1) {
		names := items(strings.Trim(group, "[]"))
		for _, name := range names {
			s, err := p.Seat(name)
			if err != nil {
				return err
			}
			seat := &p.Start.Seats[s]
			if seat.Out {
				return fmt.Errorf("%s is listed twice", p.Players[s])
			}
			seat.Out, seat.Outlasted = true, gone
		}
		gone += len(names)
	}
	return nil
}

func (p *parser) readViewers(l setting) {
	p.Partial = true
	var named []game.Seat
	if _, err := p.Seat(l.text); err == nil || text.Fold(l.text) != spectator {
		named = p.listed("seen-by")
	}
	for s := range game.Seat(len(p.Players)) {
		if named != nil && p.Rules.Team(s) == p.Rules.Team(named[0]) {
			p.Viewers = append(p.Viewers, s)
			continue
		}
		p.Start.Seats[s].Hidden = p.Rules.Fog
		if slices.Contains(named, s) {
			p.failf(l, "a file holds the view of one player or team, and %s is no teammate of %s", p.Players[s], p.Players[named[0]])
		}
	}
}

// readSealed reports whether anybody has sealed. It comes last, since a sealed draft takes no orders.
func (p *parser) readSealed() bool {
	sealed := p.listed("sealed")
	if sealed != nil && (p.Rules.Mode != game.Simultaneous || p.Start.Phase != 0) {
		p.failf(p.given["sealed"], "sealed is only for a simultaneous round")
	}
	for _, s := range sealed {
		p.Start.Seats[s].Sealed = true
	}
	return sealed != nil
}

// eachSeat reads a section with at most one line for each player, such as the example.
func (p *parser) eachSeat(s section, example string, read func(seat game.Seat, value string) error) (lines [game.MaxPlayers]line) {
	for _, l := range s.lines {
		if p.swamped() {
			break
		}
		name, value, ok := strings.Cut(l.text, ":")
		if !ok {
			p.failf(l, "%s is no line of [%s], which is like \"%s: %s\"", text.Quote(l.text), s.name, p.Players[0], example)
			continue
		}
		seat, err := p.Seat(name)
		if p.fail(l, err) {
			continue
		}
		if earlier := lines[seat].number; earlier != 0 {
			p.failf(l, "%s is listed twice: it is on line %d too", p.Players[seat], earlier)
			continue
		}
		lines[seat] = l
		if err := read(seat, strings.Join(strings.Fields(value), " ")); err != nil {
			p.failf(l, "%s: %w", p.Players[seat], err)
		}
	}
	return lines
}

func (p *parser) settingUp() bool {
	return p.Start.Phase == game.PhaseClaim || p.Start.Phase == game.PhaseSetup
}

// readReserves reads the armies that each player has yet to place in the set-up.
func (p *parser) readReserves(s section) {
	if s.lines != nil && p.Start.Phase != game.PhaseOver && (!p.settingUp() || p.naming) {
		p.failf(s.line, "[reserves] goes with the phase claim or setup, as in \"turn: Ann setup\"")
		return
	}
	p.eachSeat(s, "12", func(seat game.Seat, value string) (err error) {
		p.Start.Seats[seat].Reserve, err = text.Whole("the reserve", value, 0, combat.MaxArmies)
		return err
	})
}
