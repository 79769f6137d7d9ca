package combat

import "github.com/sortie/sortie/internal/apportion"

// coalition lets sides fight, and shares the winning side's survivors.
// armies comes in as each force's size.
func coalition(forces []Force, armies []int, defender int) int {
	leaderOf := func(i int) int {
		f := forces[i]
		switch {
		case !f.Supports:
			return i
		case f.For >= 0 && f.For < len(forces) && !forces[f.For].Supports:
			return f.For
		}
		return -1
	}
	clear(armies)
	for i, f := range forces {
		if leader := leaderOf(i); leader >= 0 {
			armies[leader] += f.Armies
		}
	}
	holder := contest(armies, defender, doubledMargin)
	if holder >= 0 {
		sent := func(i int) int {
			if leaderOf(i) != holder {
				return 0
			}
			return forces[i].Armies
		}
		apportion.Share(armies[holder], sent, holder, armies)
	}
	for i, f := range forces {
		if leaderOf(i) < 0 {
			armies[i] = f.Armies
		}
	}
	return holder
}
