package tournament

import "github.com/sortie/sortie/internal/rating"

// Results gathers a schedule's blocks, in any order, and counts each once.
type Results struct {
	*Schedule
	// BotsVersions are the versions of the levels and the expert that play its games, in that order.
	BotsVersions []int
	// Edited are the other bots of which several versions do.
	Edited []Edited

	played  []Block // by number; one without games is yet to come
	games   int     // in those blocks
	settled int     // every block before this one is in, and counts
	end     int     // no block from this one on is wanted

	test    *rating.Sequential
	verdict rating.Verdict
	scores  rating.Tally // the first entrant's against the second, in settled rounds
}

// NewResults returns results with no block yet.
func NewResults(s *Schedule) *Results {
	r := &Results{Schedule: s, end: s.blocks(), verdict: rating.Undecided}
	if version := s.BotsVersion(); version != 0 {
		r.BotsVersions = []int{version}
	}
	if s.Sequential != nil {
		r.test = rating.NewSequential(*s.Sequential)
	}
	return r
}

// Finished reports whether nothing is left to play.
func (r *Results) Finished() bool { return r.settled == r.end || r.verdict != rating.Undecided }

// Played returns the number of games that are in.
func (r *Results) Played() int { return r.games }

// Standing returns the score so far of a sequential test's new player.
func (r *Results) Standing() rating.Tally { return r.scores }

func (r *Results) has(number int) bool {
	return number < len(r.played) && r.played[number].Games != nil
}

// add takes a block, and reports whether it is new and within the schedule.
func (r *Results) add(b Block) (bool, error) {
	if err := r.checkBlock(b); err != nil || b.Number >= r.end || r.has(b.Number) {
		return false, err
	}
	for len(r.played) <= b.Number {
		r.played = append(r.played, Block{})
	}
	r.played[b.Number] = b.WithoutRecords()
	r.games += len(b.Games)
	for !r.Finished() && r.has(r.settled) {
		r.settled++
		// The test sees whole rounds, in order: only those are alike, and the
		// order in which results arrive could favour short games.
		if r.test != nil && r.settled%r.fixtures() == 0 {
			score, games := r.roundScore(r.settled/r.fixtures() - 1)
			r.scores.Add(score, games)
			r.verdict = r.test.Add(score / float64(games))
		}
	}
	return true, nil
}

// roundScore returns how often the first entrant finished ahead of the second in a round.
func (r *Results) roundScore(round int) (score float64, games int) {
	for _, b := range r.played[round*r.fixtures():][:r.fixtures()] {
		ahead, met := rating.Ahead(b.Finishes(), 0, 1)
		score, games = score+ahead, games+met
	}
	return score, games
}
