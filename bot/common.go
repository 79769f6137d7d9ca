package bot

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// bestTrade returns the set that pays most, the earliest of equals, if the seat may trade one.
func bestTrade(v *game.View) (action game.Action, ok bool) {
	if len(v.Hand()) < 3 || !v.MayTrade() {
		return action, false
	}
	most := 0
	for set, pays := range v.Sets() {
		if pays > most {
			action, most = game.Trade(set), pays
		}
		if v.NextSet() > 0 { // all pay the same
			break
		}
	}
	return action, most > 0
}

// claim names the strongest territory as the capital, or else claims a free one.
func claim(v *game.View) game.Action {
	if !v.NamingCapitals() {
		return claimTowardsContinent(v)
	}
	strongest := firstOwn(v)
	for t := range v.Own() {
		if v.Armies(t) > v.Armies(strongest) {
			strongest = t
		}
	}
	return game.Claim(strongest)
}

// claimTowardsContinent picks a free territory in the continent that the seat is nearest to holding.
func claimTowardsContinent(v *game.View) game.Action {
	m, best, fewest := v.Map(), board.None, 0
	for c := range board.Continent(m.Continents()) {
		free, obstacles := board.None, 0
		for _, t := range m.Members(c) {
			switch v.Owner(t) {
			case v.Seat():
			case game.Nobody:
				free = t
				obstacles++
			default:
				if v.Hostile(t) {
					obstacles += 2
				}
			}
		}
		if free != board.None && (best == board.None || obstacles < fewest) {
			best, fewest = free, obstacles
		}
	}
	return game.Claim(best)
}

// strongestSource returns the seat's largest stack on a border, or away from
// any, the earliest of equals. It is [board.None] if none has an army to spare.
func strongestSource(v *game.View, onBorder bool) (strongest board.Territory, most int) {
	side := ground.Of(v)
	strongest = board.None
	for _, z := range side.Land() {
		places := side.Borders(z, side.Sources(z))
		if !onBorder {
			places ^= side.Sources(z)
		}
		if place, armies := z.Strongest(places); armies > most {
			strongest, most = z.Territory(place), armies
		}
	}
	return strongest, most
}

func firstOwn(v *game.View) board.Territory {
	for t := range v.Own() {
		return t
	}
	return board.None
}

// stayHome is how many of a territory's armies do not count when it is compared
// with an enemy: without dice, the one that stays.
func stayHome(v *game.View) int {
	if ground.Of(v).Rules().Diceless {
		return 1
	}
	return 0
}
