package arena

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"math"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/rating"
)

// Report sums up a match.
type Report struct {
	Games, Capped, Drawn   int
	Turns, Rounds, Battles int // over all games, and at most math.MaxInt
	Shortest, Longest      int // in rounds
	Entrants               []Standing
	Seats                  []Standing // the same games, counted by seat
	// Teams has the entrants' teams, if there are any: team t is every entrant whose
	// index leaves t when divided by their number. A win counts here even if a member resigned.
	Teams []Standing
	// Digest is a hash of every game's outcome and final position, in order. It
	// depends on the schedule and the decisions made, and on nothing else.
	Digest string
}

// Standing is how an entrant or a seat did.
type Standing struct {
	Name   string
	Wins   int
	Faults int
	// Share is the part of all games won. Low and High bound it at 95%.
	Share, Low, High float64
}

// tally adds up outcomes, which must come in order.
type tally struct {
	Report
	entrants, seats, teams []share
	digest                 hash.Hash
	ending                 [2]byte
}

func newTally(entrants []Entrant, teams int) *tally {
	n := len(entrants)
	t := &tally{entrants: make([]share, n), seats: make([]share, n), digest: sha256.New()}
	t.Entrants, t.Seats = make([]Standing, n), make([]Standing, n)
	for i, e := range entrants {
		t.Entrants[i].Name = e.Name
	}
	for team := range min(teams, n) {
		var members []string
		for i := team; i < n; i += teams {
			members = append(members, entrants[i].Name)
		}
		t.teams, t.Teams = append(t.teams, share{}), append(t.Teams, Standing{Name: strings.Join(members, " + ")})
	}
	return t
}

func (t *tally) add(o *Outcome) {
	if t.Games++; t.Games == 1 {
		t.Shortest = o.Rounds
	}
	t.Turns, t.Rounds, t.Battles = cappedSum(t.Turns, o.Turns), cappedSum(t.Rounds, o.Rounds), cappedSum(t.Battles, o.Battles)
	t.Shortest, t.Longest = min(t.Shortest, o.Rounds), max(t.Longest, o.Rounds)
	switch o.Ending {
	case game.Capped:
		t.Capped++
	case game.Drawn:
		t.Drawn++
	}
	n := len(t.seats)
	for seat, entrant := range o.Seating[:n] {
		won, lastOfBlock := o.Winners[seat], o.Number%n == n-1
		t.seats[seat].add(won, lastOfBlock)
		t.entrants[entrant].add(won, lastOfBlock)
	}
	for team := range t.teams {
		t.teams[team].add(o.Winner != game.Nobody && o.Seating[o.Winner]%len(t.teams) == team, o.Number%n == n-1)
	}
	for _, fault := range o.Faults {
		if t.teams != nil {
			t.Teams[o.Seating[fault.Seat]%len(t.teams)].Faults++
		}
		t.Seats[fault.Seat].Faults++
		t.Entrants[o.Seating[fault.Seat]].Faults++
	}
	t.ending = [2]byte{byte(o.Ending), byte(o.Winner)}
	t.digest.Write(t.ending[:])
	t.digest.Write(o.Hash[:])
}

// cappedSum does not overflow, as a few million games would with 32 bits.
func cappedSum(sum, more int) int { return sum + min(more, math.MaxInt-sum) }

func (t *tally) report() *Report {
	for i := range t.Entrants {
		t.entrants[i].fill(&t.Entrants[i])
		t.seats[i].fill(&t.Seats[i])
	}
	for i := range t.Teams {
		t.teams[i].fill(&t.Teams[i])
	}
	t.Digest = hex.EncodeToString(t.digest.Sum(nil)[:16])
	return &t.Report
}

// share counts wins block by block.
type share struct {
	blocks      rating.Tally
	wins, games int // of the block under way
}

func (s *share) add(won, lastOfBlock bool) {
	if s.games++; won {
		s.wins++
	}
	if lastOfBlock {
		s.closeBlock()
	}
}

func (s *share) closeBlock() {
	s.blocks.Add(float64(s.wins), s.games)
	s.wins, s.games = 0, 0
}

func (s *share) fill(standing *Standing) {
	s.closeBlock()
	estimate := s.blocks.Share()
	standing.Wins, standing.Share, standing.Low, standing.High = int(s.blocks.Score()), estimate.Value, estimate.Low, estimate.High
}
