package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// Round is a resolved simultaneous round, as one viewer was told it.
type Round struct {
	Before   StepView `json:"before"`
	Resolved StepView `json:"resolved"`
}

// Round returns the step that resolved a round of a game whose history is log, and the step before it.
func (g *Game) Round(log []Entry, s game.Seat, number int) (*Round, error) {
	if !g.simultaneous() {
		return nil, apierror.Conflict.Because("only a simultaneous game has rounds that are resolved at once")
	}
	again, err := g.Rewound()
	if err != nil {
		return nil, err
	}
	f, round := again.Follow(s, 0), &Round{}
	for i := range log {
		err := f.Read(&log[i], func(step StepView) {
			v := f.engine.View(s)
			switch {
			case v.Round() == number && v.Phase() == game.PhaseOrders:
				round.Before = f.Illustrate(step)
			case round.Before.Position != nil && round.Resolved.Position == nil:
				round.Resolved = f.Illustrate(step)
			}
		})
		if err != nil || round.Resolved.Position != nil {
			return round, err
		}
	}
	return nil, apierror.NotFound.Because("round %d has not been played", number)
}
