package leaguesite

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/record"
)

// pageSize is how many games one answer lists.
const pageSize = 25

// Filter chooses games. Its zero value takes all.
type Filter struct {
	Entrant string
	// Version, and Result if it is "won" or "lost", need an Entrant. Result may also be "forfeited".
	Version int
	Result  string
	// Before, if not 0, takes only games with lower numbers.
	Before int
}

// Game is a game in a list.
type Game struct {
	tournament.Listing
	Round int `json:"round"`
	// Versions are by seat; a mark's is 0.
	Versions []int `json:"versions"`
}

// Games is a page of games, the latest first. Total counts all that the filter takes, Before aside.
type Games struct {
	Games []Game `json:"games"`
	Total int    `json:"total"`
	More  bool   `json:"more"`
}

// seatOf returns an entrant's first seat in a game, or -1.
func seatOf(g league.Game, name string) int {
	return slices.IndexFunc(g.Seats, func(player int) bool { return g.Field[player].Name == name })
}

func (l *snapshot) takes(f Filter, g league.Game) bool {
	if f.Entrant == "" {
		return f.Result == "" || len(g.Faults) > 0
	}
	seat := seatOf(g, f.Entrant)
	if seat < 0 || f.Version != 0 && l.Number(g.Field[g.Seats[seat]]) != f.Version {
		return false
	}
	switch player := g.Seats[seat]; f.Result {
	case "won":
		return g.Winner() == player
	case "lost":
		return g.Places[seat] > 1
	case "forfeited":
		return slices.ContainsFunc(g.Faults, func(fault tournament.Fault) bool { return fault.Player == player })
	}
	return true
}

// Games lists games.
func (s *Site) Games(f Filter) (Games, error) {
	if !slices.Contains([]string{"", "won", "lost", "forfeited"}, f.Result) {
		return Games{}, apierror.BadRequest.Because("result must be won, lost or forfeited, not %s", text.Quote(f.Result))
	}
	if f.Entrant == "" && (f.Version != 0 || f.Result == "won" || f.Result == "lost") {
		return Games{}, apierror.BadRequest.Because("a version, a win or a loss needs an entrant")
	}
	l, err := s.now()
	if err != nil {
		return Games{}, err
	}
	page := Games{Games: []Game{}}
	for _, g := range slices.Backward(l.games) {
		if !l.takes(f, g) {
			continue
		}
		switch page.Total++; {
		case f.Before != 0 && g.Number >= f.Before:
		case len(page.Games) == pageSize:
			page.More = true
		default:
			page.Games = append(page.Games, l.listed(g))
		}
	}
	return page, nil
}

func (l *snapshot) listed(g league.Game) Game {
	listed := Game{Listing: l.Listing(g), Round: g.Round, Versions: make([]int, len(g.Seats))}
	listed.Map = withoutPaths(listed.Map, l.Dir)
	for seat, player := range g.Seats {
		if g.Field[player].Mark == "" {
			listed.Versions[seat] = l.Number(g.Field[player])
		}
	}
	return listed
}

// Record returns a game's record as a visitor may see it: with the prints and
// faults of its own bot, and of the others' faults only the kind.
func (s *Site) Record(number int, v Visitor) ([]byte, error) {
	owner, err := s.owner(v)
	if err != nil {
		return nil, err
	}
	l, err := s.now()
	if err != nil {
		return nil, err
	}
	g, found := league.Find(l.games, number)
	if !found {
		return nil, apierror.NotFound.Because("the league has no game %d", number)
	}
	data, err := os.ReadFile(l.RecordPath(number))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, apierror.NotFound.Because("the league no longer has the record of game %d", number)
	} else if err == nil {
		data, err = recording.Unpack(data)
	}
	if err != nil {
		return nil, err
	}
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	for i := range r.Entries {
		e := &r.Entries[i]
		if e.Seat >= 0 && int(e.Seat) < len(g.Seats) && g.Field[g.Seats[e.Seat]].Name == owner {
			e.Printed, e.Fault = withoutPaths(e.Printed, s.dir), withoutPaths(strings.ReplaceAll(e.Fault, text.Safe("\n"), "\n"), s.dir)
		} else {
			e.Printed, e.Fault = "", tournament.KindOfFault(e.Fault)
		}
	}
	var out bytes.Buffer
	err = r.Rewrite(&out)
	return out.Bytes(), err
}
