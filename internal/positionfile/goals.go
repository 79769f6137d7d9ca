package positionfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// readCapitals reads lines like "Ann: Alaska".
func (p *parser) readCapitals(s section) {
	if p.Rules.Goal != game.GoalCapitals {
		if s.name != "" {
			p.failf(s.line, "[capitals] goes with the header line \"goal: capitals\"")
		}
		return
	}
	p.Start.Capitals = slices.Repeat([]board.Territory{board.None}, len(p.Players))
	p.eachSeat(s, "Alaska", func(seat game.Seat, value string) error {
		t, err := p.territory(value)
		if err != nil {
			return err
		}
		if other := slices.Index(p.Start.Capitals, t); other >= 0 {
			return fmt.Errorf("%s is already the capital of %s", p.Map.Label(t), p.Players[other])
		}
		if p.settingUp() && (!p.naming || seat >= p.Start.Turn) {
			return errors.New("capitals are named in seat order after the set-up, and this one's turn has not come")
		}
		p.Start.Capitals[seat] = t
		return nil
	})
}

// unknownMission stands for one that is to be dealt at random.
const unknownMission = "unknown"

// readMissions reads lines like "Ann: destroy Bob" and "Bob: Europe, Australia, any".
func (p *parser) readMissions(s section) {
	switch {
	case s.name != "" && p.Rules.Goal != game.GoalMissions:
		p.failf(s.line, "[missions] goes with the header line \"goal: missions\"")
	case s.lines != nil && p.settingUp():
		p.failf(s.line, "missions are dealt only once the set-up is over")
	default:
		p.missionLines = p.eachSeat(s, "24 territories", func(seat game.Seat, value string) error {
			if text.Fold(value) == unknownMission {
				return nil
			}
			mission, destroyed, err := p.mission(value)
			p.Start.Seats[seat].Mission, p.Start.Seats[seat].Destroyed = &mission, destroyed
			return err
		})
	}
}

var (
	destroyVerb  = regexp.MustCompile(`(?i)^(?:destroy|eliminate)(e?d)? `)
	orElse       = regexp.MustCompile(`(?i),? ?(\( ?| )or(?: ?,? ?if they go out some other way ?,| else)? ?`)
	holdVerb     = regexp.MustCompile(`(?i)^(?:hold|conquer|occupy) `)
	landCount    = regexp.MustCompile(`(?i)^(\d[\d,]*) territor(?:y|ies)(?: with(?: at least)? (\d[\d,]*) arm(?:y|ies)(?:(?: on| in)? each)?)?(?: ?[,;] ?(?:and )?| and |$)`)
	anyContinent = regexp.MustCompile(`(?i)^(?:\*|any(?: (\d))?(?: other| third)?(?: continents?)?)$`)
	listBreak    = regexp.MustCompile(`(?i) ?[,;] ?(?:and )?| and `)
)

// mission reads a mission in short, or as narrate words it. "Destroyed" in place
// of "destroy" says that its holder has done so.
func (f *File) mission(typed string) (m board.Mission, destroyed bool, err error) {
	verb := destroyVerb.FindStringSubmatch(typed)
	if verb == nil {
		m, err = f.holdings(typed)
		return m, false, err
	}
	typed, destroyed = typed[len(verb[0]):], verb[1] != ""
	quarry, err := f.Seat(typed)
	if err == nil {
		_, standard := f.Map.Missions()
		return standard[slices.IndexFunc(standard, func(m board.Mission) bool { return m.Destroy == int(quarry)+1 })], destroyed, nil
	}
	// A name may have "or" in it.
	for _, at := range orElse.FindAllStringSubmatchIndex(typed, 8) {
		if quarry, err = f.Seat(typed[:at[0]]); err == nil {
			instead := typed[at[1]:]
			if typed[at[2]] == '(' {
				instead = strings.TrimSuffix(instead, ")")
			}
			m, err = f.holdings(strings.TrimSpace(instead))
			m.Destroy = int(quarry) + 1
			break
		}
	}
	return m, destroyed, err
}

// holdings reads what a mission asks to hold: any number of territories first, then continents.
func (f *File) holdings(typed string) (m board.Mission, err error) {
	typed = holdVerb.ReplaceAllString(typed, "")
	if land := landCount.FindStringSubmatch(typed); land != nil {
		if m.Territories, err = text.Whole("the territories", land[1], 1, f.Map.Size()); err != nil {
			return m, err
		}
		if m.Armies = 1; land[2] != "" {
			if m.Armies, err = text.Whole("the armies", land[2], 1, combat.MaxArmies); err != nil {
				return m, err
			}
		}
		typed = typed[len(land[0]):]
	}
	var names []string
	for c := range board.Continent(f.Map.Continents()) {
		names = append(names, f.Map.ContinentName(c))
	}
	for typed != "" && len(m.Continents)+m.OtherContinents <= len(names) {
		var item string
		item, typed = cutContinent(typed, names)
		if wanted := anyContinent.FindStringSubmatch(item); wanted != nil {
			count, _ := strconv.Atoi(wanted[1])
			m.OtherContinents += max(count, 1)
			continue
		}
		c, err := findContinent(item, names)
		if err != nil {
			return m, fmt.Errorf("%w (a mission is like \"destroy Bob\", \"18 territories with 2 armies\" or \"Europe, Australia, any\")", err)
		}
		m.Continents = append(m.Continents, c)
	}
	if err := f.Map.CheckMission(m); err != nil {
		return m, fmt.Errorf("the mission cannot be played: %w", err)
	}
	return m, nil
}

// cutContinent takes the first item off a list. A name may have commas or "and" in it.
func cutContinent(list string, names []string) (item, rest string) {
	breaks := append(listBreak.FindAllStringIndex(list, 8), []int{len(list), len(list)})
	for _, at := range slices.Backward(breaks) {
		item, rest = list[:at[0]], list[at[1]:]
		if folded := text.Fold(item); slices.ContainsFunc(names, func(name string) bool { return text.Fold(name) == folded }) {
			break
		}
	}
	return item, rest
}

// findContinent reads a name, or for a map whose names will not do "continent 3".
func findContinent(typed string, names []string) (board.Continent, error) {
	if number, ok := strings.CutPrefix(text.Fold(typed), "continent "); ok && !slices.Contains(names, typed) {
		if n, err := text.Whole("continent", number, 1, len(names)); err == nil {
			return board.Continent(n - 1), nil
		}
	}
	c, err := text.NewNames("continent", names).Find(typed)
	return board.Continent(c), err
}
