// Package roundcap keeps bots from playing on for ever once the people have left.
package roundcap

import (
	"fmt"

	"github.com/sortie/sortie/game"
)

// unattendedRounds is how long bots play on by themselves.
const unattendedRounds = 500

// Keeper caps a game 500 rounds after its last person has left, and lifts that
// cap when one is back. It leaves a cap that another referee has set in force.
type Keeper struct {
	imposed int // the cap that the keeper has set, or 0
	others  int // the cap that holds without it
}

// Due returns the referee's action that is due, if any. It must then be applied.
func (k *Keeper) Due(v *game.View, personPlaying bool) (action game.Action, due bool) {
	if v.Phase() == game.PhaseOver {
		return action, false
	}
	if k.imposed == 0 || k.imposed != v.LastRound() {
		k.imposed, k.others = 0, v.LastRound()
		if k.others == v.Rules().MaxRounds {
			k.others = 0
		}
	}
	if personPlaying {
		due, k.imposed = k.imposed != 0, 0
		return game.SetLastRound(k.others), due
	}
	last := lastUnattended(v)
	if due = v.LastRound() == 0 || v.LastRound() > last; due {
		k.imposed = last
	}
	return game.SetLastRound(last), due
}

// IsLast reports whether a game with that limit, or 0 for none, ends with a round. A position may start beyond its limit.
func IsLast(round, limit int) bool { return limit != 0 && round >= limit }

func lastUnattended(v *game.View) int { return v.Round() + unattendedRounds - 1 }

// Explain gives the reason for a cap that has just been set, if it is a keeper's.
func Explain(v *game.View, last int) (sentence string, ok bool) {
	if last != lastUnattended(v) || last == v.Rules().MaxRounds {
		return "", false
	}
	return fmt.Sprintf("Only bots are playing now. Alone they play at most %d rounds, so the game ends by round %d.", unattendedRounds, last), true
}

// Due is [Keeper.Due] for a game that has no other referee, and so needs no memory.
func Due(v *game.View, personPlaying bool) (action game.Action, due bool) {
	var k Keeper
	if v.LastRound() != v.Rules().MaxRounds {
		k.imposed = v.LastRound()
	}
	return k.Due(v, personPlaying)
}
