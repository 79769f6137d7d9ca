package wire

import "github.com/sortie/sortie/game"

// Result is a [game.Result].
type Result struct {
	Ending  string      `json:"ending"` // won, drawn, capped, agreed, cancelled or unfinished
	Winner  game.Seat   `json:"winner"`
	Winners []game.Seat `json:"winners,omitempty"` // left out of games that the first release could play
	Places  []int       `json:"places"`            // by seat, from 1
	Rounds  int         `json:"rounds"`
	Turns   int         `json:"turns"`
	Battles int         `json:"battles"`
}

// FromResult returns the JSON form of how a game ended or stands.
func FromResult(v *game.View) Result {
	r := v.Result()
	w := Result{r.Ending.String(), r.Winner, nil, r.Places[:v.Players()], r.Rounds, r.Turns, r.Battles}
	for s, won := range r.Winners {
		if won && v.Rules().Version() > 1 {
			w.Winners = append(w.Winners, game.Seat(s))
		}
	}
	return w
}
