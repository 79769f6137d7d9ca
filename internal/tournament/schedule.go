package tournament

import (
	"bytes"
	"cmp"
	"errors"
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
	lineups       [][]lineup // by rule set, for all table sizes
	perRound      int        // fixtures
	gamesPerRound int
	gamesBefore   []int // each fixture, in a round
}

// fixture is who plays on which map by which rules, as indexes into the plan.
type fixture struct {
	number, board, rules int
	lineup               []int
	seats                int
}

// lineup is the entrants at a table. In a game of teams each plays every seat of
// one team, so a result is never shared between entrants, and they are fewer than the seats.
type lineup struct {
	entrants []int
	seats    int
}

// NewSchedule lays a plan out, or says why it cannot be played.
func NewSchedule(plan Plan) (*Schedule, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	s := &Schedule{Plan: plan, lineups: make([][]lineup, len(plan.Rules))}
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
	if err := s.layOut(); err != nil {
		return nil, err
	}
	s.gamesBefore = make([]int, s.fixtures())
	for n := 1; n < s.fixtures(); n++ {
		s.gamesBefore[n] = s.gamesBefore[n-1] + s.fixture(n-1).seats
	}
	return s, nil
}

func (s *Schedule) layOut() error {
	if s.Listed != nil {
		return s.addListed()
	}
	for _, size := range s.Tables {
		if err := s.checkTable(size); err != nil {
			return err
		}
		for r := range s.rules {
			if err := s.addTables(r, size); err != nil {
				return err
			}
		}
	}
	return s.checkSequential()
}

// addTables adds the line-ups of one rule set and table size.
func (s *Schedule) addTables(r, size int) error {
	sides := cmp.Or(s.rules[r].Teams, size)
	switch entrants := len(s.Entrants); {
	case sides > entrants && sides < size:
		return fmt.Errorf("%d teams need more than %d players, since each player fills one team; a player may be listed twice", sides, entrants)
	case sides > entrants:
		return fmt.Errorf("a table of %d needs more than %d players; a player may be listed twice", size, entrants)
	}
	lineups := s.Plan.lineups(sides)
	if games := int64(len(lineups)*size) * int64(len(s.boards)); games > int64(MaxGames-s.gamesPerRound) {
		return fmt.Errorf("one round of these players, maps, rules and tables is more than the limit of %s games", text.Number(MaxGames))
	}
	for _, entrants := range lineups {
		s.lineups[r] = append(s.lineups[r], lineup{entrants, size})
	}
	s.perRound += len(lineups) * len(s.boards)
	s.gamesPerRound += len(lineups) * size * len(s.boards)
	return nil
}

// mostSeatsEach returns how many seats of one game an entrant may have to play.
func (s *Schedule) mostSeatsEach() int {
	most := 1
	for _, rules := range s.rules {
		if rules.Teams > 0 {
			most = max(most, slices.Max(s.Tables)/rules.Teams)
		}
	}
	return most
}

// checkSequential makes sure that every entrant of a sequential test gets a seat.
func (s *Schedule) checkSequential() error {
	roomy := func(l lineup) bool { return len(l.entrants) > 2 }
	if s.Sequential != nil && len(s.Entrants) > 2 && !slices.ContainsFunc(slices.Concat(s.lineups...), roomy) {
		return errors.New("a sequential test gives its first two players a team each in every game, so two teams have no room for more")
	}
	return nil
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

// RoundGames returns the games of one round, in which every line-up plays once from every seat.
func (s *Schedule) RoundGames() int { return s.gamesPerRound }

func (s *Schedule) rounds() int   { return (s.Games + s.gamesPerRound - 1) / s.gamesPerRound }
func (s *Schedule) fixtures() int { return s.perRound }
func (s *Schedule) blocks() int   { return s.rounds() * s.fixtures() }

func (s *Schedule) fixture(block int) fixture {
	n := block % s.fixtures()
	if s.Listed != nil {
		t := s.Listed[n]
		return fixture{t.Deal, t.Map, t.Rules, t.Players, t.Seats}
	}
	rules, rest := 0, n
	for ; rest >= len(s.lineups[rules])*len(s.boards); rules++ {
		rest -= len(s.lineups[rules]) * len(s.boards)
	}
	lineups := s.lineups[rules]
	l := lineups[rest%len(lineups)]
	return fixture{n, rest / len(lineups), rules, l.entrants, l.seats}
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
