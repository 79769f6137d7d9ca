package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/sortie/sortie/internal/text"
)

// Listing is one game as a report lists it.
type Listing struct {
	// Number counts a tournament's games from 1, block by block.
	Number int    `json:"number"`
	Map    string `json:"map"`
	Rules  string `json:"rules"`
	// Players and Places are by seat.
	Players  []string  `json:"players"`
	Places   []int     `json:"places"`
	Ending   string    `json:"ending"`
	Turns    int       `json:"turns"`
	Forfeits []Forfeit `json:"forfeits,omitempty"`
	// Record is the file of its record, if one was written.
	Record string `json:"record,omitempty"`
}

// Forfeit is a [Fault] without its evidence.
type Forfeit struct {
	Player string `json:"player"`
	Reason string `json:"reason"`
}

// Listing describes the game of that number. names are the players', by their indexes in the game.
func (g Game) Listing(number int, board, rules string, names []string) Listing {
	l := Listing{Number: number, Map: board, Rules: rules, Places: g.Places, Ending: g.Ending, Turns: g.Turns}
	for _, player := range g.Seats {
		l.Players = append(l.Players, names[player])
	}
	for _, f := range g.Faults {
		l.Forfeits = append(l.Forfeits, Forfeit{names[f.Player], f.Reason})
	}
	return l
}

// Finishers returns the players from the first place to the last, a team's once.
func (l Listing) Finishers() (names []string, places []int) {
	for place := 1; place <= len(l.Places); place++ {
		for seat, name := range l.Players {
			if l.Places[seat] == place && !slices.Contains(names, name) {
				names, places = append(names, name), append(places, place)
			}
		}
	}
	return names, places
}

// FirstGame returns the number, from 1, of a block's first game.
func (s *Schedule) FirstGame(block int) int {
	return 1 + block/s.fixtures()*s.gamesPerRound + s.gamesBefore[block%s.fixtures()]
}

// locate returns the block of a game, and the game's index in it.
func (s *Schedule) locate(number int) (block, index int) {
	round, rest := (number-1)/s.gamesPerRound, (number-1)%s.gamesPerRound
	f, begins := slices.BinarySearch(s.gamesBefore, rest)
	if !begins {
		f--
	}
	return round*s.fixtures() + f, rest - s.gamesBefore[f]
}

// lister returns a function that describes a game of a block.
func (s *Schedule) lister() func(block, index int, g Game) Listing {
	names := distinct(s.Entrants, Entrant.Name)
	maps, rules := distinct(s.Maps, func(m Map) string { return m.Name }), distinct(s.Rules, func(s RuleSet) string { return s.Name })
	return func(block, index int, g Game) Listing {
		f := s.fixture(block)
		return g.Listing(s.FirstGame(block)+index, maps[f.board], rules[f.rules], names)
	}
}

// List returns the first games of finished results, up to so many.
func (r *Results) List(most int) []Listing {
	list, describe := []Listing{}, r.lister()
	for _, b := range r.played[:r.settled] {
		for i, g := range b.Games {
			if len(list) == most {
				return list
			}
			list = append(list, describe(b.Number, i, g))
		}
	}
	return list
}

// PlayOnly plays the game of that number, from 1, by itself.
func (r *Referee) PlayOnly(ctx context.Context, number int) (Game, Listing, error) {
	s := r.schedule
	if number < 1 || number > s.TotalGames() {
		return Game{}, Listing{}, fmt.Errorf("there is no game %s among %s", text.Number(number), text.Number(s.TotalGames()))
	}
	block, index := s.locate(number)
	table := r.seat(s.fixture(block))
	defer table.rise()
	g, err := table.play(ctx, block, index)
	if err != nil {
		return Game{}, Listing{}, err
	}
	return g, s.lister()(block, index, g), ctx.Err()
}

// Lacking returns these finished results without the blocks of which has denies
// a game, so that [Results.Run] plays just those again.
func (r *Results) Lacking(has func(game int) bool) *Results {
	rest := NewResults(r.Schedule)
	rest.test, rest.end = nil, r.settled
	for _, b := range r.played[:r.settled] {
		whole := true
		for i := range b.Games {
			whole = whole && has(r.FirstGame(b.Number)+i)
		}
		if whole {
			rest.add(b) // it has been added once without fault
		}
	}
	return rest
}

// Contradicts reports whether the results have a game, and it ended otherwise when it was played again.
func (r *Results) Contradicts(number int, again Game) bool {
	block, index := r.locate(number)
	return r.has(block) && r.played[block].Games[index].Digest != again.Digest
}
