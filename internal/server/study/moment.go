package study

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/record"
)

// Moment returns the game of a record after so many steps of its replay, and its study, which lacks the map's id.
// A simultaneous round is given from its start. Of an unfinished game it shows what a spectator may see.
func Moment(r *record.Record, step int) (*game.Game, Study, error) {
	g, err := timeline.GameAt(r, step, boards.Check)
	if err != nil {
		return nil, Study{}, apierror.BadRequest.Wrap(err)
	}
	pos, rules := g.Position(), g.Referee().Rules()
	if !r.Finished() {
		if rules.Fog {
			return nil, Study{}, apierror.Conflict.Because("the game is under fog and unfinished, so its positions are secret")
		}
		pos = g.View(game.Nobody).Position()
	}
	reopenRound(pos)
	var names []string
	for _, seat := range r.Seats {
		names = append(names, seat.Name)
	}
	return g, Of("", names, rules, pos), nil
}
