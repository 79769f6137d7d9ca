package timeline

import (
	"github.com/sortie/sortie/game"
)

// Standing is what the rules say of a seat, that cannot be counted on the board.
type Standing struct {
	Income int  `json:"income"`
	Out    bool `json:"out"`
}

// Standings returns each seat's standing, as far as a view shows it.
func Standings(v *game.View) []Standing {
	standings := make([]Standing, v.Players())
	for s := range game.Seat(v.Players()) {
		standings[s] = Standing{Income: v.Income(s), Out: !v.Alive(s)}
	}
	return standings
}
