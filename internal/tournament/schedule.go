package tournament

import (
	"bytes"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Schedule is a plan laid out. A round is one block of each fixture, so block
// number n is fixture n mod F in round n div F.
type Schedule struct {
	Plan
	boards        []*board.Map
	rules         []game.Rules
	lineups       [][]int // of entrants, for all table sizes
	gamesPerRound int
}

// fixture is who plays on which map by which rules, as indexes into the plan.
type fixture struct {
	number, board, rules int
	lineup               []int
}

// NewSchedule lays a plan out, or says why it cannot be played.
func NewSchedule(plan Plan) (*Schedule, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	s := &Schedule{Plan: plan}
	for _, m := range plan.Maps {
		b, err := m.Board.Map()
		if err != nil {
			return nil, fmt.Errorf("map %s: %w", m.Name, err)
		}
		s.boards = append(s.boards, b)
	}
	for _, set := range plan.Rules {
		rules, err := set.Options.Rules()
		if err != nil {
			return nil, fmt.Errorf("rules %s: %w", set.Name, err)
		}
		s.rules = append(s.rules, rules)
	}
	for _, size := range plan.Tables {
		if err := s.checkTable(size); err != nil {
			return nil, err
		}
		lineups := plan.lineups(size)
		s.lineups = append(s.lineups, lineups...)
		if games := int64(len(lineups)*size) * int64(len(s.boards)*len(s.rules)); games > int64(MaxGames-s.gamesPerRound) {
			return nil, fmt.Errorf("one round of these players, maps, rules and tables is more than the limit of %s games", text.Number(MaxGames))
		}
		s.gamesPerRound += len(lineups) * size * len(s.boards) * len(s.rules)
	}
	return s, nil
}

// checkTable finds out, before any game is played, whether every map and rule set suits so many players.
func (s *Schedule) checkTable(size int) error {
	var trial game.Game
	for b, m := range s.boards {
		for r, rules := range s.rules {
			if err := trial.Reset(game.Config{Map: m, Rules: rules, Players: size}); err != nil {
				return fmt.Errorf("map %s, rules %s, %d players: %w", s.Maps[b].Name, s.Rules[r].Name, size, err)
			}
		}
	}
	return nil
}

// TotalGames returns the games of the whole tournament.
func (s *Schedule) TotalGames() int { return s.rounds() * s.gamesPerRound }

func (s *Schedule) rounds() int   { return (s.Games + s.gamesPerRound - 1) / s.gamesPerRound }
func (s *Schedule) fixtures() int { return len(s.lineups) * len(s.boards) * len(s.rules) }
func (s *Schedule) blocks() int   { return s.rounds() * s.fixtures() }

func (s *Schedule) fixture(block int) fixture {
	n := block % s.fixtures()
	setting := n / len(s.lineups)
	return fixture{n, setting % len(s.boards), setting / len(s.boards), s.lineups[n%len(s.lineups)]}
}

// mostLineups is how many combinations of three or more players a round takes in full.
const mostLineups = 70

// lineups returns the tables of one size, such that everyone plays equally
// often. In a sequential test the two rivals sit at every table.
func (p Plan) lineups(size int) [][]int {
	key := game.KeyOf(p.Seed).Derive("lineups", size)
	if p.Sequential == nil {
		return balanced(key, len(p.Entrants), size)
	}
	lineups := balanced(key, len(p.Entrants)-2, size-2)
	for i, others := range lineups {
		lineups[i] = []int{0, 1}
		for _, other := range others {
			lineups[i] = append(lineups[i], other+2)
		}
	}
	return lineups
}

// balanced returns every combination of size among n, or if those are too many,
// tables cut from shuffled circles of all n until a pair meets twice on average.
func balanced(key game.Key, n, size int) (lineups [][]int) {
	if size <= 2 || combin.GeneralizedBinomial(float64(n), float64(size)) < mostLineups+0.5 {
		return combin.Combinations(n, size)
	}
	for circle := 0; len(lineups)*size*(size-1) < 2*n*(n-1); circle++ {
		order, lots := make([]int, n), make([]game.Key, n)
		for i := range order {
			order[i], lots[i] = i, key.Derive("lot", circle*n+i)
		}
		slices.SortFunc(order, func(a, b int) int { return bytes.Compare(lots[a][:], lots[b][:]) })
		for start := 0; start == 0 || start%n != 0; start += size {
			lineup := make([]int, size)
			for i := range lineup {
				lineup[i] = order[(start+i)%n]
			}
			slices.Sort(lineup)
			lineups = append(lineups, lineup)
		}
	}
	return lineups
}
