package planner

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/judge"
)

// pressing judges by rule of thumb. The tuned networks expect rivals who strike
// back, and so would wait for ever among rivals who do not.
var pressing = judge.Net{Direct: judge.Untuned()}

// lull follows how many rivals let their turns pass without a conquest.
type lull struct {
	owners []judge.Side // as last seen
	round  int
	quiet  float32 // the share of rivals, averaged over the last few rounds
}

// watch notes the board, and reports whether the rivals have all but stopped attacking.
func (l *lull) watch(v *game.View, now *judge.State) bool {
	if v.Round() == l.round+1 && len(l.owners) == len(now.Owner) {
		var conquered [judge.Unowned + 1]bool
		for t, owner := range now.Owner {
			conquered[owner] = conquered[owner] || owner != l.owners[t]
		}
		var rivals, idle float32
		for seat := range game.Seat(v.Players()) {
			if seat != v.Seat() && v.Alive(seat) {
				if rivals++; !conquered[seat] {
					idle++
				}
			}
		}
		l.quiet += mul(0.4, idle/rivals-l.quiet)
	}
	l.owners, l.round = append(l.owners[:0], now.Owner...), v.Round()
	return l.quiet > 0.7
}
