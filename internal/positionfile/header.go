package positionfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/placenames"
	"github.com/sortie/sortie/internal/text"
)

// ownKeys are the header lines that are no option of the rules.
var ownKeys = slices.Concat(firstKeys, []string{
	"last-round", "result", "seen-by", "out", "resigned", "sealed", "defends-most",
	"to-place", "may-trade", "bonus-taken", "battle", "taken", "fortified", "discards",
})

// firstKeys are those that version 1 has.
var firstKeys = []string{"version", "map", "players", "round", "turn", "sets", "conquered"}

// setting is a header line: its text is the value alone.
type setting = line

func headerKeys() []string {
	keys := slices.Clone(ownKeys)
	for _, option := range game.Options() {
		keys = append(keys, option.Name)
	}
	return keys
}

// key returns what a line would set in the header.
func (l line) key() string {
	typed, _, _ := strings.Cut(l.text, ":")
	key := strings.ReplaceAll(text.Fold(typed), " ", "-")
	if key == "sets-traded" {
		return "sets"
	}
	return key
}

// settings reads a header's lines by key.
func (p *parser) settings(lines []line) map[string]setting {
	given, keys := map[string]setting{}, headerKeys()
	for _, l := range lines {
		typed, value, ok := strings.Cut(l.text, ":")
		key := l.key()
		earlier, repeated := given[key]
		switch {
		case p.swamped():
			return given
		case !ok:
			p.failf(l, "%s is no header line, which is like \"players: Ann, Bob\"; a comment starts with #", text.Quote(l.text))
		case !slices.Contains(keys, key):
			p.fail(l, text.Unknown("header line", strings.TrimSpace(typed), keys))
		case repeated:
			p.failf(l, "%s is given twice: it is on line %d too", key, earlier.number)
		default:
			l.text = strings.TrimSpace(value)
			given[key] = l
		}
	}
	return given
}

// explainStraySettings gives the true cause of the faults of header lines that stand below the header's end.
func (p *parser) explainStraySettings(end line) {
	keys := headerKeys()
	for i, fault := range p.problems {
		typed, _, hasValue := strings.Cut(fault.text, ":")
		if fault.file != end.file || fault.number < end.number || !hasValue || !slices.Contains(keys, fault.key()) || roundGuard.MatchString(fault.text) {
			continue
		}
		if _, err := p.Seat(typed); err != nil && len(p.territories.InFull(typed)) == 0 {
			p.problems[i].err = fmt.Errorf("%s is a header line: move it above %s", text.Quote(fault.text), text.Quote(end.text))
		}
	}
}

// readHeader reports whether it found the map, the players and the rules.
func (p *parser) readHeader(header section) bool {
	given := p.settings(header.lines)
	p.given = given
	if l, ok := given["version"]; ok {
		if version, err := text.Whole("version", l.text, 1, combat.MaxArmies); !p.fail(l, err) && version > formatVersion {
			p.problems = nil
			p.failf(l, "the file has format version %d, newer than the %d that this Sortie reads: upgrade Sortie", version, formatVersion)
			return false
		}
	}
	p.readMap(cmp.Or(given["map"], header.line))
	if l, ok := given["players"]; ok {
		var err error
		p.Players, err = Players(items(l.text))
		p.fail(l, err)
	} else {
		p.failf(header.line, "the players are missing: add a line like \"players: Ann, Bob\" above [position]")
	}
	p.readRules(given)
	if len(p.problems) > 0 {
		return false
	}
	p.Start.Seats = make([]game.SeatPosition, len(p.Players))
	p.readProgress()
	p.readSeats()
	return true
}

func (p *parser) readMap(l setting) {
	p.MapName = cmp.Or(l.text, p.MapName)
	source, err := p.openMap(p.MapName)
	if p.fail(l, err) {
		return
	}
	p.Source, p.Map = source, source.Map
	p.territories, p.found = placenames.Of(p.Map), map[string]board.Territory{}
}

// readRules tries the options one by one, so that a clash is blamed on its line.
func (p *parser) readRules(given map[string]setting) {
	mode := game.Simultaneous
	turn, hasTurn := given["turn"]
	// Capitals are named in turn, in either mode.
	_, phase, _ := text.CutLast(turn.text, " ")
	if hasTurn && (text.Fold(phase) != namingCapital || text.Fold(given["mode"].text) != "simultaneous") {
		mode = game.Turns
	}
	p.Rules.Mode = mode
	for _, option := range game.Options() {
		l, ok := given[option.Name]
		rules := p.Rules
		if !ok || p.fail(l, rules.Set(option.Name, l.text)) {
			continue
		}
		_, err := rules.Complete(max(len(p.Players), 2))
		switch {
		case rules.Mode != mode && mode == game.Turns:
			p.failf(l, "a simultaneous game has no turn line")
		case mode == game.Simultaneous && (rules.Mode != mode || rules.Combat == combat.Rolled):
			p.failf(l, "%s %s needs a line like \"turn: Ann attack\"; without one the file is simultaneous, with combat coalition, rognlie or schmittberger",
				option.Name, rules.Get(option.Name))
		case !p.fail(l, err):
			p.Rules = rules
		}
	}
}
