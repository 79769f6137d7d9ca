// Package leaguesite shows a league to visitors. What a bot printed, and why it
// failed, it shows only with that entrant's secret; and it never shows the seed
// or a path of the host's.
package leaguesite

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// Site reads a league's log again whenever that has changed. It never writes.
type Site struct {
	dir string

	mu      sync.Mutex
	read    *snapshot
	size    int64
	changed time.Time
	// rested is when the log may be read again, so that a long one that keeps growing takes only a part of the time.
	rested time.Time
}

// snapshot is a league at one moment.
type snapshot struct {
	*league.League
	games []league.Game
}

// Open checks that a folder holds a league that can be read, or one that has not begun.
func Open(dir string) (*Site, error) {
	if _, _, err := league.Folders(dir, ""); err != nil {
		return nil, err
	}
	s := &Site{dir: dir}
	_, err := s.now()
	return s, err
}

func (s *Site) now() (*snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var size int64
	var changed time.Time
	if info, err := os.Stat(league.LogPath(s.dir)); err == nil {
		size, changed = info.Size(), info.ModTime()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if s.read == nil || (size != s.size || !changed.Equal(s.changed)) && !time.Now().Before(s.rested) {
		began := time.Now()
		l, err := league.Read(s.dir)
		if err != nil {
			return nil, err
		}
		s.read, s.size, s.changed = &snapshot{l, l.Games()}, size, changed
		s.rested = time.Now().Add(4 * time.Since(began))
	}
	return s.read, nil
}

// Visitor is who asks. With a Secret it claims to be the entrant of that Name.
type Visitor struct{ Name, Secret string }

// owner returns the entrant whose private matters a visitor may see, or "".
func (s *Site) owner(v Visitor) (string, error) {
	if v.Secret == "" {
		return "", nil
	}
	if !league.Opens(s.dir, v.Name, v.Secret) {
		return "", apierror.Unauthorized.Because("this is not the private link of %s; check that you copied it exactly, or ask whoever runs the league for it", text.Quote(v.Name))
	}
	return v.Name, nil
}

// Overview is a league's front page.
type Overview struct {
	// Terms is "" for a league that has not begun.
	Terms string `json:"terms"`
	Games int    `json:"games"`
	// Waiting is how many games are drawn and not yet played.
	Waiting  int         `json:"waiting"`
	Players  []Player    `json:"players"`
	Rejected []Rejection `json:"rejected"`
	History  []Round     `json:"history"`
}

// Player is a standing, with the entrant's rating in the round before if it had one.
type Player struct {
	league.Standing
	Before *float64 `json:"before,omitempty"`
}

// Rejection is why an entrant does not play. The public learns only at which step of the check.
type Rejection struct {
	Name     string   `json:"name"`
	Step     string   `json:"step"`
	Reason   string   `json:"reason,omitempty"`
	Advice   string   `json:"advice,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
}

// Round is one round's ratings.
type Round struct {
	Time    int64   `json:"time"`
	Games   int     `json:"games"`
	Players []Point `json:"players"`
}

// Point is one player's rating after a round.
type Point struct {
	Name    string  `json:"name"`
	Version int     `json:"version"`
	Rank    int     `json:"rank"`
	Rating  float64 `json:"rating"`
	Low     float64 `json:"rating_low"`
	High    float64 `json:"rating_high"`
	Mark    bool    `json:"mark,omitempty"`
}

// Overview returns the standings, by rank, and their history.
func (s *Site) Overview() (Overview, error) {
	l, err := s.now()
	if err != nil {
		return Overview{}, err
	}
	o := Overview{Games: l.Played(), Waiting: league.GamesAt(l.Waiting()), Players: []Player{}, Rejected: []Rejection{}, History: []Round{}}
	if l.Terms != nil {
		o.Terms = withoutPaths(l.Terms.String(), s.dir)
	}
	for _, p := range league.Ranked(l.Standings()) {
		player := Player{Standing: p}
		if last, found := league.LastStanding(l.Rounds[:len(l.Rounds)-1], p.Name); found {
			player.Before = &last.Rating
		}
		o.Players = append(o.Players, player)
	}
	for _, r := range l.Rejected {
		o.Rejected = append(o.Rejected, Rejection{Name: r.Name, Step: r.Step})
	}
	for _, r := range l.Rounds {
		round := Round{r.Time.UnixMilli(), r.Games, []Point{}}
		for _, p := range league.Ranked(r.Players) {
			if p.Games > 0 {
				round.Players = append(round.Players, Point{p.Name, p.Version, p.Rank, p.Rating, p.RatingLow, p.RatingHigh, p.Mark != ""})
			}
		}
		o.History = append(o.History, round)
	}
	return o, nil
}

// Entrant is one entrant's page.
type Entrant struct {
	Name string `json:"name"`
	// Private says that the visitor has the entrant's secret.
	Private bool `json:"private"`
	// Versions are in the order in which they last played, the latest first.
	Versions  []Version  `json:"versions"`
	Rejection *Rejection `json:"rejection,omitempty"`
	// Forfeits are those of the latest version.
	Forfeits []Forfeits `json:"forfeits"`
}

// Version is a version as it stood in the last round that it was in.
type Version struct {
	league.Standing
	FirstRound int `json:"first_round"`
	LastRound  int `json:"last_round"`
}

// Forfeits are the games that a version lost by one kind of fault.
type Forfeits struct {
	Reason string `json:"reason"`
	Games  int    `json:"games"`
	First  int    `json:"first_game"`
	// Detail is the account of the first, and private.
	Detail string `json:"detail,omitempty"`
}

// Entrant returns the page of the entrant that the visitor names.
func (s *Site) Entrant(v Visitor) (Entrant, error) {
	owner, err := s.owner(v)
	if err != nil {
		return Entrant{}, err
	}
	l, err := s.now()
	if err != nil {
		return Entrant{}, err
	}
	e := Entrant{Name: v.Name, Private: owner != "", Versions: l.versionsOf(v.Name), Forfeits: []Forfeits{}}
	if at := slices.IndexFunc(l.Rejected, func(r league.Rejection) bool { return r.Name == v.Name }); at >= 0 {
		r := l.Rejected[at]
		if e.Rejection = (&Rejection{Name: r.Name, Step: r.Step}); e.Private {
			e.Rejection.Reason, e.Rejection.Advice = withoutPaths(r.Reason, s.dir), withoutPaths(r.Advice, s.dir)
			for _, line := range r.Evidence {
				e.Rejection.Evidence = append(e.Rejection.Evidence, withoutPaths(line, s.dir))
			}
		}
	}
	if len(e.Versions) > 0 {
		e.Forfeits = l.forfeitsOf(e.Versions[0].Standing, e.Private)
	} else if e.Rejection == nil && !e.Private && !slices.ContainsFunc(l.games, func(g league.Game) bool { return seatOf(g, v.Name) >= 0 }) {
		return Entrant{}, apierror.NotFound.Because("the league has no entrant named %s", text.Quote(v.Name))
	}
	return e, nil
}

func (l *snapshot) versionsOf(name string) []Version {
	versions := []Version{}
	for n, round := range slices.Backward(l.Rounds) {
		for _, p := range round.Players {
			if p.Name != name {
				continue
			}
			at := slices.IndexFunc(versions, func(v Version) bool { return v.Version == p.Version })
			if at < 0 {
				at, versions = len(versions), append(versions, Version{Standing: p, LastRound: n + 1})
			}
			versions[at].FirstRound = n + 1
		}
	}
	return versions
}

func (l *snapshot) forfeitsOf(p league.Standing, private bool) []Forfeits {
	list := []Forfeits{}
	for _, g := range l.games {
		for _, f := range g.Faults {
			if v := g.Field[f.Player]; v.Name != p.Name || l.Number(v) != p.Version {
				continue
			}
			at := slices.IndexFunc(list, func(kind Forfeits) bool { return kind.Reason == f.Reason })
			if at < 0 {
				at, list = len(list), append(list, Forfeits{Reason: f.Reason, First: g.Number})
				if private {
					list[at].Detail = withoutPaths(f.Detail, l.Dir)
				}
			}
			list[at].Games++
		}
	}
	return list
}
