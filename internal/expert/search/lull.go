package search

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// pressing judges by rule of thumb. The tuned networks expect rivals who strike
// back, and so wait too long, or for ever, beside a rival who does not.
var pressing = eval.Net{Direct: *eval.Seasoned()}

// lull follows which rivals let their turns pass without a conquest.
type lull struct {
	owners []eval.Side // as last seen
	round  int
	idle   [game.MaxPlayers]float32 // the share of each one's turns, averaged over the last few
	struck [game.MaxPlayers]bool    // it has made a conquest at some time
}

// watch notes the board, and reports whether the rivals have all but stopped
// attacking, or one of them has never begun.
func (l *lull) watch(v *game.View, now *eval.State) bool {
	const quiet = 0.7 // three turns in a row
	if v.Round() == l.round+1 && len(l.owners) == len(now.Owner) {
		var conquered [eval.Unowned + 1]bool
		for t, owner := range now.Owner {
			conquered[owner] = conquered[owner] || owner != l.owners[t]
		}
		for seat := range v.Players() {
			var passed float32
			if !conquered[seat] {
				passed = 1
			}
			l.struck[seat] = l.struck[seat] || conquered[seat]
			l.idle[seat] += mul(0.4, passed-l.idle[seat])
		}
	}
	l.owners, l.round = append(l.owners[:0], now.Owner...), v.Round()
	var rivals, idle float32
	for seat := range game.Seat(v.Players()) {
		if seat != v.Seat() && v.Alive(seat) {
			rivals, idle = rivals+1, idle+l.idle[seat]
			if l.idle[seat] > quiet && !l.struck[seat] {
				return true
			}
		}
	}
	return idle > mul(quiet, rivals)
}
