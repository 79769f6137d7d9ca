// Package roundcap keeps bots from playing on for ever once the people have left.
package roundcap

import "github.com/sortie/sortie/game"

// unattendedRounds is how long bots play on by themselves.
const unattendedRounds = 500

// Due returns the referee's action, if one is due, that caps a game 500
// rounds after its last person has left, or lifts that cap when one is back.
func Due(v *game.View, personPlaying bool) (action game.Action, due bool) {
	if v.Phase() == game.PhaseOver {
		return action, false
	}
	if personPlaying {
		return game.SetLastRound(0), v.LastRound() != v.Rules().MaxRounds
	}
	last := v.Round() + unattendedRounds - 1
	return game.SetLastRound(last), v.LastRound() == 0 || v.LastRound() > last
}
