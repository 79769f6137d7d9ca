package positionfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

const (
	neutral     = "neutral"
	maxNameSize = 40
)

var ownKeys = []string{"version", "map", "players", "round", "turn", "sets", "conquered"}

// setting is a header line: its text is the value alone.
type setting = line

// settings reads a header's lines by key.
func (p *parser) settings(lines []line, keys []string) map[string]setting {
	given := map[string]setting{}
	for _, l := range lines {
		typed, value, ok := strings.Cut(l.text, ":")
		key := strings.ReplaceAll(text.Fold(typed), " ", "-")
		if key == "sets-traded" {
			key = "sets"
		}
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

// readHeader reports whether it found the map, the players and the rules.
func (p *parser) readHeader(header section) bool {
	keys := slices.Clone(ownKeys)
	for _, option := range game.Options() {
		keys = append(keys, option.Name)
	}
	given := p.settings(header.lines, keys)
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
	p.readProgress(given)
	return true
}

func (p *parser) readMap(l setting) {
	p.MapName = cmp.Or(l.text, p.MapName)
	source, err := p.openMap(p.MapName)
	if p.fail(l, err) {
		return
	}
	p.Source, p.Map = source, source.Map
	var labels []string
	for t := range board.Territory(p.Map.Size()) {
		labels = append(labels, p.Map.Label(t))
	}
	p.territories, p.found = text.NewNames("territory", labels), map[string]board.Territory{}
}

// Players checks that names can stand for the players in a position file, and returns them tidied.
func Players(names []string) ([]string, error) {
	if _, err := (game.Rules{}).Complete(len(names)); err != nil {
		return nil, fmt.Errorf("%w; put commas between their names", err)
	}
	var tidy, seen []string
	for _, name := range names {
		name = strings.Join(strings.Fields(plainSpaces(name)), " ")
		folded := text.Fold(name)
		switch {
		case folded == "" || utf8.RuneCountInString(name) > maxNameSize || name != text.Safe(name) ||
			strings.ContainsAny(name, ":#[],;>") || arrow.MatchString(name):
			return nil, fmt.Errorf("%s cannot be a player's name, which has 1 to %d characters and none of : # [ ] , ; >", text.Quote(name), maxNameSize)
		case folded == neutral:
			return nil, errors.New("\"neutral\" cannot be a player's name: it is the owner that needs no seat")
		case slices.Contains(seen, folded):
			return nil, fmt.Errorf("two players are called %s", text.Quote(name))
		}
		tidy, seen = append(tidy, name), append(seen, folded)
	}
	return tidy, nil
}

// readRules tries the options one by one, so that a clash is blamed on its line.
func (p *parser) readRules(given map[string]setting) {
	mode := game.Simultaneous
	if _, inTurns := given["turn"]; inTurns {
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

// readProgress reads how far the game has come.
func (p *parser) readProgress(given map[string]setting) {
	var err error
	if l, ok := given["round"]; ok {
		p.Start.Round, err = text.Whole("round", l.text, 1, combat.MaxArmies)
		p.fail(l, err)
	}
	if l, ok := given["turn"]; ok {
		p.fail(l, p.readTurn(l.text))
	}
	if l, ok := given["sets"]; ok && p.inTurns(l, "sets") {
		p.Start.SetsTraded, err = text.Whole("sets", l.text, 0, 100_000)
		p.fail(l, err)
	}
	if l, ok := given["conquered"]; ok && p.inTurns(l, "conquered") {
		answer := text.Fold(l.text)
		if p.Start.Conquered = answer == "yes"; answer != "yes" && answer != "no" {
			p.failf(l, "conquered is yes or no, not %s", text.Quote(l.text))
		}
	}
}

func (p *parser) inTurns(l line, what string) bool {
	if p.Rules.Mode != game.Turns {
		p.failf(l, "%s is only for a game in turns, which has a line like \"turn: Ann attack\"", what)
	}
	return p.Rules.Mode == game.Turns
}

func (p *parser) readTurn(value string) (err error) {
	p.Start.Phase = game.PhaseAttack
	if p.Start.Turn, err = p.Seat(value); err == nil {
		return nil
	}
	name, phase, _ := text.CutLast(value, " ")
	if p.Start.Turn, err = p.Seat(name); err != nil {
		return err
	}
	switch text.Fold(phase) {
	case "attack":
	case "start", "place":
		p.Start.Phase = 0
	case "fortify":
		p.Start.Phase = game.PhaseFortify
	default:
		return text.Unknown("phase", phase, []string{"start", "attack", "fortify"})
	}
	return nil
}
