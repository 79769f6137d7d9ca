package board

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/internal/text"
)

const (
	maxMissions    = 1000
	maxPlayers     = 8
	maxGarrison    = 1_000_000
	classicSize    = 42
	classicLand    = 24 // territories, in the classic mission and in the fallback of those that name a player
	classicGuarded = 18 // territories with two armies on each
)

// Mission is a secret goal: to hold all that it lists, or else to destroy a player.
type Mission struct {
	// Destroy is the player to eliminate, counted from 1, or 0 for none. The rest
	// of such a mission counts only if the player is oneself, or goes out otherwise.
	Destroy int
	// Territories must be held, each with at least so many Armies.
	Territories, Armies int
	// Continents must be held, and so many OtherContinents besides.
	Continents      []Continent
	OtherContinents int
}

// Equal reports whether two missions ask the same.
func (m Mission) Equal(other Mission) bool {
	return m.Destroy == other.Destroy && m.Territories == other.Territories && m.Armies == other.Armies &&
		m.OtherContinents == other.OtherContinents && slices.Equal(m.Continents, other.Continents)
}

// Missions returns the map's own missions, and the standard ones that are made
// for it, which serve where it has too few.
func (m *Map) Missions() (own, standard []Mission) { return m.spec.Missions, m.standardMissions }

// CheckMission says why a mission cannot be played on this map, or returns nil.
func (m *Map) CheckMission(mission Mission) error { return m.spec.checkMission(mission) }

func (s Spec) checkMission(m Mission) error {
	switch {
	case m.Destroy < 0 || m.Destroy > maxPlayers:
		return fmt.Errorf("it names player %d, and a game has at most %d", m.Destroy, maxPlayers)
	case m.Territories < 0 || m.Territories > len(s.Territories):
		return fmt.Errorf("it asks for %d territories, and the map has %d", m.Territories, len(s.Territories))
	case m.Armies < 0 || m.Armies > maxGarrison:
		return fmt.Errorf("it asks for %d armies on each territory; the limit is %s", m.Armies, text.Number(maxGarrison))
	case m.Territories == 0 && len(m.Continents) == 0 && m.OtherContinents == 0:
		return errors.New("it asks for no territories or continents")
	}
	inhabited := make([]bool, len(s.Continents))
	for _, t := range s.Territories {
		inhabited[t.Continent] = true
	}
	for _, c := range m.Continents {
		if c < 0 || int(c) >= len(inhabited) || !inhabited[c] {
			return errors.New("it names a continent twice, or one that the map lacks")
		}
		inhabited[c] = false
	}
	if others := slices.DeleteFunc(inhabited, func(left bool) bool { return !left }); m.OtherContinents < 0 || m.OtherContinents > min(len(others), 3) {
		return fmt.Errorf("it cannot ask for %d other continents", m.OtherContinents)
	}
	return nil
}

func scaled(classic, territories int) int {
	return (classic*territories + classicSize - 1) / classicSize
}

// landMissions returns the classic missions that name no continent, scaled to a map.
func landMissions(territories int) []Mission {
	land := scaled(classicLand, territories)
	missions := []Mission{{Territories: land, Armies: 1}, {Territories: scaled(classicGuarded, territories), Armies: 2}}
	for player := 1; player <= maxPlayers; player++ {
		missions = append(missions, Mission{Destroy: player, Territories: land, Armies: 1})
	}
	return missions
}

// continentMissions returns up to six pairs of continents that hold 30 to 45% of
// the map. It prefers those nearest 37%, and then spreads them over the continents.
func continentMissions(members [][]Territory, territories int) (missions []Mission) {
	const least, usual, most, wanted, candidates = 30, 37, 45, 6, 64
	// A pair needs a continent with 15% of the map, so the largest few are enough.
	var largest []Continent
	for c := range Continent(len(members)) {
		if len(members[c]) > 0 {
			largest = append(largest, c)
		}
	}
	slices.SortStableFunc(largest, func(a, b Continent) int { return len(members[b]) - len(members[a]) })
	largest = largest[:min(len(largest), candidates)]
	size := func(pair []Continent) int { return 100 * (len(members[pair[0]]) + len(members[pair[1]])) }
	var pairs [][]Continent
	for i, a := range largest {
		for _, b := range largest[i+1:] {
			if pair := []Continent{min(a, b), max(a, b)}; size(pair) >= least*territories && size(pair) <= most*territories {
				pairs = append(pairs, pair)
			}
		}
	}
	uses := map[Continent]int{}
	offUsual := func(pair []Continent) int { return max(size(pair)-usual*territories, usual*territories-size(pair)) }
	for len(pairs) > 0 && len(missions) < wanted {
		best := slices.MinFunc(pairs, func(a, b []Continent) int {
			return cmp.Or(uses[a[0]]+uses[a[1]]-uses[b[0]]-uses[b[1]], offUsual(a)-offUsual(b))
		})
		pairs = slices.DeleteFunc(pairs, func(pair []Continent) bool { return slices.Equal(pair, best) })
		uses[best[0]]++
		uses[best[1]]++
		missions = append(missions, Mission{Continents: best})
	}
	return missions
}

// missionRow is a mission as a cards file gives it, to be checked once the map is whole.
type missionRow struct {
	line int
	text string
}

// readMissions returns the missions of rows like "player territories armies
// continent continent continent text", and warns of those that it cannot use.
func (d *draft) readMissions(spec Spec) (missions []Mission) {
	for _, row := range d.missions[:min(len(d.missions), maxMissions)] {
		m, err := parseMission(words(row.text), len(spec.Territories))
		if err == nil {
			err = spec.checkMission(m)
		}
		if err != nil {
			d.deckReport.warn(row.line, "the mission is dropped: %v", err)
			continue
		}
		missions = append(missions, m)
	}
	return missions
}

func parseMission(fields []string, territories int) (m Mission, err error) {
	var numbers [6]int
	for i := range numbers {
		if i >= 3 && at(fields, i) == "*" {
			m.OtherContinents++
		} else if numbers[i], err = strconv.Atoi(at(fields, i)); err != nil || numbers[i] < 0 {
			return m, errors.New("it must begin with six numbers: a player, territories, armies and three continents")
		}
	}
	m.Destroy, m.Territories = numbers[0], numbers[1]
	for _, number := range numbers[3:] {
		if c := Continent(min(number, maxTerritories+1) - 1); number > 0 && !slices.Contains(m.Continents, c) {
			m.Continents = append(m.Continents, c)
		}
	}
	if m.Destroy > 0 && m.Territories == 0 && m.Continents == nil && m.OtherContinents == 0 {
		m.Territories = scaled(classicLand, territories)
	}
	if m.Territories > 0 {
		m.Armies = max(numbers[2], 1)
	}
	return m, nil
}
