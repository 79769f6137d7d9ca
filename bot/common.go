package bot

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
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

func firstOwn(v *game.View) board.Territory {
	for t := range v.Own() {
		return t
	}
	return board.None
}

// stayHome is how many of a territory's armies do not count when it is compared
// with an enemy: without dice, the one that stays.
func stayHome(v *game.View) int {
	if v.Rules().Combat == combat.Rolled {
		return 0
	}
	return 1
}

// mostDefenceDice returns the most dice with which the attack that is waiting can be met.
func mostDefenceDice(v *game.View) int {
	t := v.Battle().To
	return min(v.DefenceDice(t), v.Armies(t))
}
