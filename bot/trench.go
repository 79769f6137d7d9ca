package bot

import (
	"math/bits"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// inTrenches reports whether a stack can go only one step in a turn. There the
// aggressive strategy attacks on a wide front, since one stack would never catch anybody.
func inTrenches(v *game.View) bool { return ground.Of(v).Rules().Trench }

// widestFront returns the border on which the armies to place open most new attacks.
func widestFront(v *game.View) board.Territory {
	side := ground.Of(v)
	best, most, fresh := board.None, 0, v.ToPlace()
	for _, z := range side.Land() {
		for fronts := side.Borders(z, side.Own(z)&^z.Taken); fronts != 0; fronts &= fronts - 1 {
			place := ground.Lowest(fronts)
			targets, all := side.Targets(z, place)
			armies := z.Armies[place]
			if strong := targets & z.Strong; armies > 1 {
				targets = strong
			}
			if all && bits.OnesCount64(targets) <= most {
				continue
			}
			if opened := side.CountTargets(z, place, armies, armies+fresh); opened > most {
				best, most = z.Territory(place), opened
			}
		}
	}
	if best == board.None {
		return strongestBorder(v)
	}
	return best
}

// fanOut attacks every weaker neighbour of each territory, in map order, with a share of its armies.
func fanOut(v *game.View) game.Action {
	side, stay := ground.Of(v), stayHome(v)
	for _, z := range side.Land() {
		for fronts := side.Borders(z, side.Ready(z)); fronts != 0; fronts &= fronts - 1 {
			place := ground.Lowest(fronts)
			spare := z.Armies[place] - 1
			to, defenders, easy := side.Survey(z, place, easyLimit(spare))
			switch from := z.Territory(place); {
			case spare+1-defenders <= stay:
			case stay > 0:
				return game.Assault(from, to, min(max(spare/max(easy, 1), overwhelming(defenders)), spare))
			case easy <= 1:
				return game.AllIn(from, to)
			default:
				return game.Blitz(from, to, 0)
			}
		}
	}
	return game.EndAttack()
}

// easyTargets counts the neighbours that the armies on a territory could overwhelm.
func easyTargets(v *game.View, from board.Territory) int {
	side := ground.Of(v)
	z, place := side.Land().At(from)
	if z.Taken>>place&1 != 0 {
		return 0
	}
	return side.CountTargets(z, place, 0, easyLimit(v.Spare(from)))
}

// easyLimit returns the fewest defenders whose [overwhelming] force is not less than so many armies.
func easyLimit(spare int) int {
	if spare <= 1 {
		return 0
	}
	return (spare + 1) >> 1
}
