package rating

import "fmt"

// Verdict is what a sequential test has found.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	Better    Verdict = "better"
	NotBetter Verdict = "not_better"
)

// Terms say what a sequential test must find out, and how surely.
type Terms struct {
	// Margin is the smallest lead worth finding: 0.05 means a score of 55%.
	Margin float64 `json:"margin"`
	// Alpha bounds the chance of Better for a player that scores 50% or less.
	Alpha float64 `json:"alpha"`
	// Beta bounds the chance of NotBetter for one that leads by Margin or more.
	Beta float64 `json:"beta"`
}

// DefaultTerms find a score of 55%, and are wrong at most 1 time in 20 either way.
func DefaultTerms() Terms { return Terms{Margin: 0.05, Alpha: 0.05, Beta: 0.05} }

// Check reports why the terms make no test, or nil.
func (t Terms) Check() error {
	names := []string{"margin", "alpha", "beta"}
	for i, value := range []float64{t.Margin, t.Alpha, t.Beta} {
		if !(value >= 0.0001 && value < 0.5) {
			return fmt.Errorf("%s must be at least 0.0001 and below 0.5, not %v", names[i], value)
		}
	}
	return nil
}

// Sequential tests whether a new player beats an old one, and may be asked
// after every block.
//
// Two gamblers start with 1 each. One bets on the new player at even odds; the
// other bets against it at the odds that a lead of Margin would make fair. By
// Ville's inequality, bets that are fair or worse ever multiply a stake by
// 1/α with a chance of at most α. So the error rates hold for any distribution of
// scores and any number of games. Each gambler splits the stake between bold and
// timid bets, so that a large difference shows soon and a small one shows at all.
type Sequential struct {
	terms    Terms
	accounts []account
	verdict  Verdict
}

type account struct{ boldness, pro, contra float64 }

// NewSequential starts a test on terms that pass Check.
func NewSequential(terms Terms) *Sequential {
	s := &Sequential{terms: terms, verdict: Undecided}
	// A boldness of 2 would lose everything in one lost block.
	for boldness := 1.8; boldness > 2*terms.Margin; boldness /= 2 {
		s.accounts = append(s.accounts, account{boldness, 1, 1})
	}
	return s
}

// Add takes the new player's score, from 0 to 1, in one more block. Blocks
// must be independent and alike, and come in an order fixed before they were
// played. The first verdict other than Undecided is final.
func (s *Sequential) Add(score float64) Verdict {
	if s.verdict != Undecided {
		return s.verdict
	}
	var pro, contra float64
	for i := range s.accounts {
		a := &s.accounts[i]
		// The conversions forbid fused multiply-adds, so every CPU stops at the same block.
		a.pro *= 1 + float64(a.boldness*(score-0.5))
		a.contra *= 1 + float64(a.boldness*(0.5+s.terms.Margin-score))
		pro, contra = pro+float64(a.pro), contra+float64(a.contra)
	}
	switch stake := float64(len(s.accounts)); {
	case pro*s.terms.Alpha >= stake:
		s.verdict = Better
	case contra*s.terms.Beta >= stake:
		s.verdict = NotBetter
	}
	return s.verdict
}
