package tournament

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/rating"
)

// Summary is what a finished tournament found. Players are in the order given.
type Summary struct {
	Seed   string `json:"seed"`
	Digest string `json:"digest"`
	Standings
	HeadToHead []Meeting   `json:"head_to_head"`
	Maps       []Standings `json:"maps"`
	Rules      []Standings `json:"rules"`
	Tables     []Standings `json:"tables"`
	Faults     []Faults    `json:"faults"`
	Sequential *Test       `json:"sequential,omitempty"`
	// Teams says that some games were between teams, each played by one player.
	Teams bool `json:"teams,omitempty"`
	// BotsVersions are the versions of the levels and the expert that played, if any did.
	BotsVersions []int `json:"bots_versions,omitempty"`
	// Edited are the other bots of which several versions played.
	Edited []Edited `json:"edited,omitempty"`
	// List is left to the caller, who knows how many games to list and where their records are.
	List []Listing `json:"game_list,omitempty"`
}

// Standings are the players' results in all games, or in those of one map,
// rule set or table size.
type Standings struct {
	Name    string     `json:"name,omitempty"`
	Games   int        `json:"games"`
	Capped  int        `json:"capped"`
	Drawn   int        `json:"drawn"`
	Players []Standing `json:"players"`
}

// Standing is one player's results. Low and High bound its Share of wins.
type Standing struct {
	Name       string  `json:"name"`
	Rank       int     `json:"rank"`
	Rating     float64 `json:"rating"`
	RatingLow  float64 `json:"rating_low"`
	RatingHigh float64 `json:"rating_high"`
	Games      int     `json:"games"`
	Wins       int     `json:"wins"`
	Share      float64 `json:"share"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Faults     int     `json:"faults"`
}

// Meeting is how often one player finished ahead of another, a tie counting half.
type Meeting struct {
	Player   string  `json:"player"`
	Opponent string  `json:"opponent"`
	Games    int     `json:"games"`
	Ahead    float64 `json:"ahead"`
	Share    float64 `json:"share"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Faults are the games that one player forfeited for one reason.
type Faults struct {
	Player string `json:"player"`
	Reason string `json:"reason"`
	Games  int    `json:"games"`
	// First is the account of the earliest.
	First string `json:"first"`
	// FirstGame is its number.
	FirstGame int `json:"first_game"`
}

// Test is the end of a sequential test.
type Test struct {
	Verdict rating.Verdict `json:"verdict"`
	rating.Terms
	Meeting
	// Course is the new player's record at some points along the way.
	Course []Meeting `json:"-"`
}

// Ranked returns the players from the highest rating to the lowest.
func (s Standings) Ranked() []Standing {
	return slices.SortedStableFunc(slices.Values(s.Players), func(a, b Standing) int { return a.Rank - b.Rank })
}

// Summary sums up finished results.
func (r *Results) Summary() Summary {
	blocks, names := r.played[:r.settled], distinct(r.Entrants, Entrant.Name)
	finishes := make([][]rating.Game, len(blocks))
	digest := sha256.New()
	for i, b := range blocks {
		finishes[i] = b.Finishes()
		for _, g := range b.Games {
			io.WriteString(digest, g.Digest)
		}
	}
	all := r.standings(names, finishes, func(fixture) bool { return true })
	split := func(parts []string, part func(fixture) int) (list []Standings) {
		for i, name := range parts {
			standings := all
			if len(parts) > 1 {
				standings = r.standings(names, finishes, func(f fixture) bool { return part(f) == i })
			}
			standings.Name = name
			list = append(list, standings)
		}
		return list
	}
	return Summary{
		Seed: r.Seed, Digest: hex.EncodeToString(digest.Sum(nil)[:16]), Standings: all,
		HeadToHead: r.headToHead(names, finishes),
		Maps:       split(distinct(r.Maps, func(m Map) string { return m.Name }), func(f fixture) int { return f.board }),
		Rules:      split(distinct(r.Rules, func(s RuleSet) string { return s.Name }), func(f fixture) int { return f.rules }),
		Tables: split(distinct(r.Tables, func(n int) string { return fmt.Sprint(n, " players") }),
			func(f fixture) int { return slices.Index(r.Tables, f.seats) }),
		Faults:       r.faults(names, blocks),
		Sequential:   r.testSummary(names),
		BotsVersions: r.BotsVersions,
		Edited:       r.Edited,
		Teams:        r.mostSeatsEach() > 1,
	}
}

func (r *Results) standings(names []string, finishes [][]rating.Game, counts func(fixture) bool) Standings {
	s := Standings{Players: make([]Standing, len(names))}
	wins := make([]rating.Tally, len(names))
	var rated [][]rating.Game
	for n := range r.fixtures() {
		f := r.fixture(n)
		for ; counts(f) && n < len(finishes); n += r.fixtures() {
			rated = append(rated, finishes[n])
			games := r.played[n].Games
			for _, player := range f.lineup {
				wins[player].Add(float64(count(games, func(g Game) bool { return g.Winner() == player })), len(games))
			}
			s.Games += len(games)
			s.Capped += count(games, func(g Game) bool { return g.Ending == game.Capped.String() })
			s.Drawn += count(games, func(g Game) bool { return g.Ending == game.Drawn.String() })
			for _, g := range games {
				for _, fault := range g.Faults {
					s.Players[fault.Player].Faults++
				}
			}
		}
	}
	for i, points := range rating.Rate(len(names), rated) {
		s.Players[i] = NewStanding(names[i], points, wins[i], s.Players[i].Faults)
	}
	Rank(s.Players)
	return s
}

// NewStanding returns a player's standing, yet to be ranked.
func NewStanding(name string, points rating.Estimate, wins rating.Tally, faults int) Standing {
	share := wins.Share()
	return Standing{
		Name: name, Games: wins.Games(), Wins: int(wins.Score()), Faults: faults,
		Rating: round(points.Value, 1), RatingLow: round(points.Low, 1), RatingHigh: round(points.High, 1),
		Share: share.Value, Low: round(share.Low, 9), High: round(share.High, 9),
	}
}

// Rank ranks players by their ratings.
func Rank(players []Standing) {
	for i, p := range players {
		players[i].Rank = 1 + count(players, func(other Standing) bool { return other.Rating > p.Rating })
	}
}

func (r *Results) headToHead(names []string, finishes [][]rating.Game) []Meeting {
	n := len(names)
	tallies := make([]rating.Tally, n*n)
	for number, games := range finishes {
		lineup := r.fixture(number).lineup
		for i, a := range lineup {
			for _, b := range lineup[:i] {
				ahead, met := rating.Ahead(games, a, b)
				tallies[a*n+b].Add(ahead, met)
				tallies[b*n+a].Add(float64(met)-ahead, met)
			}
		}
	}
	var meetings []Meeting
	for i, tally := range tallies {
		if tally.Games() > 0 {
			meetings = append(meetings, meeting(names[i/n], names[i%n], tally))
		}
	}
	return meetings
}

func meeting(player, opponent string, tally rating.Tally) Meeting {
	share := tally.Share()
	return Meeting{player, opponent, tally.Games(), tally.Score(), share.Value, round(share.Low, 9), round(share.High, 9)}
}

func (r *Results) faults(names []string, blocks []Block) []Faults {
	list, index := []Faults{}, map[Fault]int{}
	for _, b := range blocks {
		for i, g := range b.Games {
			for _, f := range g.Faults {
				kind := Fault{Player: f.Player, Reason: f.Reason}
				if _, seen := index[kind]; !seen {
					index[kind] = len(list)
					list = append(list, Faults{names[f.Player], f.Reason, 0, f.Detail, r.FirstGame(b.Number) + i})
				}
				list[index[kind]].Games++
			}
		}
	}
	slices.SortStableFunc(list, func(a, b Faults) int { return cmp.Compare(b.Games, a.Games) })
	return list
}

func (r *Results) testSummary(names []string) *Test {
	if r.test == nil {
		return nil
	}
	const points = 200
	test := &Test{Verdict: r.verdict, Terms: *r.Sequential, Meeting: meeting(names[0], names[1], r.scores)}
	var tally rating.Tally
	for round, rounds := 0, r.settled/r.fixtures(); round < rounds; round++ {
		tally.Add(r.roundScore(round))
		if (rounds-1-round)%(1+rounds/points) == 0 {
			test.Course = append(test.Course, meeting(names[0], names[1], tally))
		}
	}
	return test
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// round drops the digits in which one machine's arithmetic may differ from another's.
func round(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals)) / math.Pow10(decimals)
}
