package timeline

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

// GameAt returns a record's game as it stood after so many steps of its [Replay], unless accept refuses its map.
func GameAt(r *record.Record, step int, accept func(*board.Map) error) (at *game.Game, err error) {
	steps := 0
	_, err = r.Replay(func(g *game.Game, e record.Entry) error {
		if e.Strategy != "" || e.Fault == "" && len(g.Events()) > 0 {
			steps++
		}
		if at == nil && steps >= step {
			at = g.Clone()
		}
		if e.Line == 0 {
			return accept(g.Referee().Map())
		}
		return nil
	})
	if err == nil && at == nil {
		err = fmt.Errorf("the game has no step %d: its last is %d", step, steps)
	}
	return at, err
}
