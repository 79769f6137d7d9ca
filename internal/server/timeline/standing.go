package timeline

import (
	"slices"

	"github.com/sortie/sortie/game"
)

// Standing is what the rules say of a seat, that cannot be counted on the board.
type Standing struct {
	Income int  `json:"income"`
	Out    bool `json:"out"`
	Place  int  `json:"place,omitempty"` // once it is out
}

// Standings returns each seat's standing, as far as a view shows it.
func Standings(v *game.View) []Standing {
	standings := make([]Standing, v.Players())
	for s := range game.Seat(v.Players()) {
		standings[s] = Standing{Income: v.Income(s), Out: !v.Alive(s)}
	}
	if slices.ContainsFunc(standings, func(s Standing) bool { return s.Out }) {
		places := v.Result().Places
		for s := range standings {
			if standings[s].Out {
				standings[s].Place = places[s]
			}
		}
	}
	return standings
}
