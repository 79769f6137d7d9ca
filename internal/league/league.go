// Package league rates a folder of bots that keep arriving and changing.
//
// Each content of an entrant's folder is a version, with games and a rating of
// its own. A round plays what the versions of the day lack. All of it is a log
// that is only appended to: the tables are stored before they are played, so a
// round that is interrupted goes on as it would have.
package league

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/tournament"
)

// Home is the folder, among the entrants', in which a league keeps all that it knows.
const Home = ".league"

// Settings are what may change from run to run. They hold until they are changed.
type Settings struct {
	// Games is how many each version plays.
	Games int `json:"games"`
	// Marks are built-in strategies, each as [tournament.ParseEntrant] reads it.
	Marks []string `json:"marks,omitempty"`
	// Flags are the bots' limits, by the flags that set them.
	Flags map[string]string `json:"flags,omitempty"`
}

// Version is one content of an entrant's folder, or a mark.
type Version struct {
	Name    string `json:"name"`
	Content string `json:"content"`
	// Mark is a mark's strategy.
	Mark string `json:"mark,omitempty"`
}

// Rejection is why an entrant does not play. Only Name and Step are for everybody's eyes.
type Rejection struct {
	Name     string   `json:"name"`
	Content  string   `json:"content,omitempty"`
	Step     string   `json:"step"`
	Reason   string   `json:"reason"`
	Advice   string   `json:"advice,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
}

// Draw is the field of a round, and the tables at which it is to play. A table's
// Deal is the number of its first game, and its players are indexes into Field.
type Draw struct {
	Games  int                `json:"games"` // as in the settings of the time
	Field  []Version          `json:"field"`
	Tables []tournament.Table `json:"tables"`
}

// Round is how the league stood when a draw had been played.
type Round struct {
	Time time.Time `json:"time"`
	// Games counts those since the round before.
	Games   int        `json:"games"`
	Players []Standing `json:"players"`
}

// Standing is a version's results in all its games so far.
type Standing struct {
	tournament.Standing
	// Version counts the entrant's versions from 1.
	Version int    `json:"version"`
	Content string `json:"content"`
	Mark    string `json:"mark,omitempty"`
	// Fixed says that the rating stays as it is, and sets the scale for the others.
	Fixed bool `json:"fixed,omitempty"`
}

func (s Standing) version() Version { return Version{s.Name, s.Content, s.Mark} }

// Game is a game that has been played. Its seats and faults are indexes into Field.
type Game struct {
	tournament.Game
	// Number and Round count from 1. A number whose game was called off is not used again.
	Number, Round int
	Field         []Version
	Table         tournament.Table
}

// League is what a league's log says.
type League struct {
	Dir string
	// Terms is nil for a league that has not begun.
	*Terms
	Settings Settings
	Rejected []Rejection
	Rounds   []Round

	blocks   map[int]block // by deal
	games    int
	draw     *Draw // of the round under way
	nextGame int
	versions []Version // in the order of their arrival
	numbers  map[Version]int
}

// block is a table that has been played.
type block struct {
	table tournament.Table
	field []Version
	round int
	games []tournament.Game
}

func newLeague(dir string) *League {
	return &League{Dir: dir, blocks: map[int]block{}, nextGame: 1, numbers: map[Version]int{}}
}

// Played returns how many games have been played.
func (l *League) Played() int { return l.games }

// Number returns which of its entrant's versions this is, from 1, or 0 if it has never been in a draw.
func (l *League) Number(v Version) int { return l.numbers[v] }

// Standings returns the players of the last round, in the order of their names and then the marks.
func (l *League) Standings() []Standing {
	if len(l.Rounds) == 0 {
		return []Standing{}
	}
	return l.Rounds[len(l.Rounds)-1].Players
}

// Ranked returns standings from the highest rating to the lowest.
func Ranked(players []Standing) []Standing {
	return slices.SortedStableFunc(slices.Values(players), func(a, b Standing) int { return a.Rank - b.Rank })
}

// LastStanding returns an entrant's standing in the last of some rounds in which it had games.
func LastStanding(rounds []Round, name string) (Standing, bool) {
	for _, round := range slices.Backward(rounds) {
		if at := slices.IndexFunc(round.Players, func(p Standing) bool { return p.Name == name && p.Games > 0 }); at >= 0 {
			return round.Players[at], true
		}
	}
	return Standing{}, false
}

// GamesByVersion counts the games that each version has played.
func (l *League) GamesByVersion() map[Version]int {
	games := map[Version]int{}
	for _, b := range l.blocks {
		for _, player := range b.table.Players {
			games[b.field[player]] += len(b.games)
		}
	}
	return games
}

// Waiting returns the tables of the round under way that have not been played.
func (l *League) Waiting() (tables []tournament.Table) {
	if l.draw == nil {
		return nil
	}
	for _, t := range l.draw.Tables {
		if _, played := l.blocks[t.Deal]; !played {
			tables = append(tables, t)
		}
	}
	return tables
}

// GamesAt counts the games of some tables.
func GamesAt(tables []tournament.Table) (games int) {
	for _, t := range tables {
		games += t.Seats
	}
	return games
}

func (l *League) inOrder() []block {
	blocks := make([]block, 0, len(l.blocks))
	for _, b := range l.blocks {
		blocks = append(blocks, b)
	}
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Compare(a.table.Deal, b.table.Deal) })
	return blocks
}

// Games returns every game, by number.
func (l *League) Games() []Game {
	games := make([]Game, 0, l.games)
	for _, b := range l.inOrder() {
		for i, g := range b.games {
			games = append(games, Game{g, b.table.Deal + i, b.round, b.field, b.table})
		}
	}
	return games
}

// Find returns the game of a number among games that are in order.
func Find(games []Game, number int) (Game, bool) {
	at, found := slices.BinarySearchFunc(games, number, func(g Game, n int) int { return cmp.Compare(g.Number, n) })
	if !found {
		return Game{}, false
	}
	return games[at], true
}

// Listing describes a game.
func (l *League) Listing(g Game) tournament.Listing {
	names := make([]string, len(g.Field))
	for _, player := range g.Table.Players {
		names[player] = g.Field[player].Name
	}
	return g.Game.Listing(g.Number, l.Maps[g.Table.Map].Name, l.Rules[g.Table.Rules].Name, names)
}

// RecordPath returns the file of a game's packed record.
func (l *League) RecordPath(number int) string {
	return recording.Path(filepath.Join(l.Dir, Home, "games"), number) + ".gz"
}
