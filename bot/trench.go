package bot

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// inTrenches reports whether a stack can go only one step in a turn. There the
// aggressive strategy attacks on a wide front, since one stack would never catch anybody.
func inTrenches(v *game.View) bool { return v.Rules().Advance == game.AdvanceTrench }

// widestFront returns the border on which the armies to place open most new attacks.
func widestFront(v *game.View) board.Territory {
	best, most, fresh := board.None, 0, v.ToPlace()
	for t := range v.Own() {
		armies, opened := v.Armies(t), 0
		for to := range v.Targets(t) {
			if lead := v.Armies(to) - armies; 0 <= lead && lead < fresh {
				opened++
			}
		}
		if opened > most {
			best, most = t, opened
		}
	}
	if best == board.None {
		return strongestBorder(v)
	}
	return best
}

// fanOut attacks every weaker neighbour of each territory, in map order, with a share of its armies.
func fanOut(v *game.View) game.Action {
	stay := stayHome(v)
	for from := range v.Sources() {
		if !v.IsBorder(from) {
			continue
		}
		to := v.WeakestTarget(from)
		if to == board.None || v.Armies(from)-v.Armies(to) <= stay {
			continue
		}
		spare, shares := v.Spare(from), max(easyTargets(v, from), 1)
		switch {
		case stay > 0:
			return game.Assault(from, to, min(max(spare/shares, overwhelming(v.Armies(to))), spare))
		case shares == 1:
			return game.AllIn(from, to)
		}
		return game.Blitz(from, to, 0)
	}
	return game.EndAttack()
}

// easyTargets counts the neighbours that the armies on a territory could overwhelm.
func easyTargets(v *game.View, from board.Territory) (count int) {
	spare := v.Spare(from)
	for to := range v.Targets(from) {
		if overwhelming(v.Armies(to)) < spare {
			count++
		}
	}
	return count
}
