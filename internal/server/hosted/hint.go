package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/server/apierror"
)

// Hint is what the expert would do in a seat, and why.
type Hint struct {
	Actions Actions `json:"actions"`
	Reason  string  `json:"reason"`
}

// AllowsHints reports whether the game asked for hints, or has only one person in it.
func (g *Game) AllowsHints() bool {
	people := 0
	for _, s := range g.seats {
		if s.isPersons() {
			people++
		}
	}
	return g.Setup.Hints || people == 1
}

// AskHint returns the slow work of finding a seat's hint, which needs g no longer; log is its history.
func (g *Game) AskHint(s game.Seat, log []Entry) (func() (Hint, error), error) {
	switch {
	case !g.AllowsHints():
		return nil, apierror.Forbidden.Because("hints are off in this game")
	case g.engine == nil || !g.engine.View(s).MustAct(s):
		return nil, apierror.Conflict.Because("it is not your turn")
	}
	g = g.Clone()
	return func() (Hint, error) {
		actions, reason := search.Hint(g.engine.View(s), g.Names(), g.history(log))
		return Hint{actions, reason}, nil
	}, nil
}
