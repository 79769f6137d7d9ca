package hosted

import (
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Hint is what the expert would do in a seat, and why.
type Hint struct {
	Actions wire.Actions `json:"actions"`
	Reason  string       `json:"reason"`
}

// allowsHints reports whether the game asked for hints, or has only one person in it.
func (g *Game) allowsHints() bool {
	people := 0
	for _, s := range g.seats {
		if s.isPersons() {
			people++
		}
	}
	return g.Setup.Hints || people == 1
}

// ReadPlaced reads placements written as TERRITORY:ARMIES, with commas between them.
func ReadPlaced(list string) (placed wire.Actions, err error) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		where, many, _ := strings.Cut(item, ":")
		to, badTerritory := strconv.ParseUint(where, 10, 15)
		armies, badArmies := strconv.Atoi(many)
		if badTerritory != nil || badArmies != nil {
			return nil, apierror.BadRequest.Because(`"placed" must list TERRITORY:ARMIES, as in 4:2,17:1, not %s`, text.Quote(item))
		}
		placed = append(placed, game.Place(board.Territory(to), armies))
	}
	return placed, nil
}

// AskHint returns the slow work of finding a seat's hint, which needs g no longer; log is its history.
// The hint goes on from any armies that the person has placed and not yet sent.
func (g *Game) AskHint(s game.Seat, log []Entry, placed ...game.Action) (func() (Hint, error), error) {
	switch {
	case !g.allowsHints():
		return nil, apierror.Forbidden.Because("hints are off in this game")
	case g.Over():
		return nil, errOver
	case g.engine == nil || !g.engine.View(s).MustAct(s):
		return nil, apierror.Conflict.Because("it is not your turn")
	}
	g = g.Clone()
	for i, a := range placed {
		if g.engine.View(s).Phase() != game.PhasePlace {
			return nil, apierror.Conflict.Because(`"placed" is only for the phase place`)
		}
		if err := g.engine.Apply(s, a); err != nil {
			return nil, apierror.Illegal.Because("%v", err).At(i)
		}
	}
	return func() (Hint, error) {
		actions, reason := search.Hint(g.engine.View(s), g.Names(), g.history(log, []Entry{{Seat: s, Actions: placed}}))
		return Hint{actions, reason}, nil
	}, nil
}
