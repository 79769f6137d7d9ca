package tournament

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
)

// MaxListedEntrants may be more than [maxEntrants], since only those at a table are running.
const MaxListedEntrants = 1000

// Table is one block of a plan that lists its blocks, as a league's round does.
type Table struct {
	// Deal decides its games' chance, with the plan's seed.
	Deal int `json:"deal"`
	// Players, Map and Rules are indexes into the plan. With teams there are more seats than players.
	Players []int `json:"players"`
	Seats   int   `json:"seats"`
	Map     int   `json:"map,omitempty"`
	Rules   int   `json:"rules,omitempty"`
}

// Fits reports whether a table can be one among so many players, maps and rule sets.
func (t Table) Fits(players, maps, rules int) bool {
	sides := len(t.Players)
	if sides < 2 || t.Seats < sides || t.Seats > game.MaxPlayers || t.Seats%sides != 0 || t.Map < 0 || t.Map >= maps || t.Rules < 0 || t.Rules >= rules {
		return false
	}
	for i, player := range t.Players {
		if player < 0 || player >= players || slices.Contains(t.Players[:i], player) {
			return false
		}
	}
	return true
}

// Holds reports whether these can be the games of the table.
func (t Table) Holds(games []Game) bool {
	return fixture{lineup: t.Players, seats: t.Seats}.fits(games)
}

// addListed makes the plan's tables its one round.
func (s *Schedule) addListed() error {
	for i, t := range s.Listed {
		if !t.Fits(len(s.Entrants), len(s.boards), len(s.rules)) || s.rules[t.Rules].Teams != 0 && s.rules[t.Rules].Teams != len(t.Players) {
			return fmt.Errorf("table %d does not suit the plan's players, maps and rules", i+1)
		}
		s.gamesPerRound += t.Seats
	}
	s.perRound, s.Games = len(s.Listed), s.gamesPerRound
	return nil
}
