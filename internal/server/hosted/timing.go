package hosted

import (
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// The range of a turn's length.
const (
	LeastSeconds = 5
	MostSeconds  = 30 * 24 * 60 * 60
)

// Timing is the time that people have: for each turn, and beyond that in the whole game.
type Timing struct {
	TurnSeconds int `json:"turn_seconds"`
	BankSeconds int `json:"bank_seconds"`
}

func (t Timing) check() error {
	switch {
	case t.TurnSeconds != 0 && (t.TurnSeconds < LeastSeconds || t.TurnSeconds > MostSeconds):
		return apierror.BadRequest.Because(`"turn_seconds" must be 0, for no limit, or from %d to %s (30 days)`, LeastSeconds, text.Number(MostSeconds))
	case t.BankSeconds < 0 || t.BankSeconds > MostSeconds:
		return apierror.BadRequest.Because(`"bank_seconds" must be from 0 to %s (30 days)`, text.Number(MostSeconds))
	case t.BankSeconds > 0 && t.TurnSeconds == 0:
		return apierror.BadRequest.Because(`a time bank needs a time for each turn: set "turn_seconds" too`)
	}
	return nil
}

// String returns the timing in words, such as "2 minutes a turn".
func (t Timing) String() string {
	switch {
	case t.TurnSeconds == 0:
		return "no limit"
	case t.BankSeconds == 0:
		return lengthOf(t.TurnSeconds) + " a turn"
	}
	return lengthOf(t.TurnSeconds) + " a turn, and a bank of " + lengthOf(t.BankSeconds)
}

// lengthOf writes a length of time in its largest whole unit.
func lengthOf(seconds int) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case seconds%day == 0:
		return text.Count(seconds/day, "day", "days")
	case seconds%hour == 0:
		return text.Count(seconds/hour, "hour", "hours")
	case seconds%minute == 0:
		return text.Count(seconds/minute, "minute", "minutes")
	}
	return text.Count(seconds, "second", "seconds")
}
