package game

import "cmp"

// Ending is why a game is over. It is zero while the game goes on.
type Ending uint8

// The endings.
const (
	Won    Ending = iota + 1 // one player is left
	Drawn                    // none is
	Capped                   // the last round has been played; nobody has won
)

// String returns "won", "drawn", "capped" or "unfinished".
func (e Ending) String() string {
	if e > Capped {
		e = 0
	}
	return [...]string{"unfinished", "won", "drawn", "capped"}[e]
}

// Result is how a game ended, or how it stands.
type Result struct {
	Ending Ending
	Winner Seat // Nobody unless the game was won
	// Places ranks the seats from 1, equals sharing a place: the living by
	// territories and then armies, and after them the others, last out first.
	Places [MaxPlayers]int
	Rounds int
	// Turns counts the turns begun; in a simultaneous game, the rounds. Like
	// Battles, it counts from the position that the game was started in.
	Turns int
	// Battles counts border clashes too, and attacks in a row between the same
	// two territories as one.
	Battles int
}

// Result returns how the game ended, or how it stands.
func (v *View) Result() Result {
	r := Result{Ending: v.ending, Winner: v.winner, Rounds: v.round, Turns: v.turns, Battles: v.battles}
	var armies [slots]int
	for _, l := range v.land {
		armies[l.owner.slot()] += l.armies
	}
	for s := range Seat(v.players) {
		r.Places[s] = 1
		for rival := range Seat(v.players) {
			own, other := &v.seats[s.slot()], &v.seats[rival.slot()]
			ahead := cmp.Or(count(v.alive.has(rival))-count(v.alive.has(s)), other.outlasted-own.outlasted,
				other.territories-own.territories, armies[rival.slot()]-armies[s.slot()])
			if ahead > 0 {
				r.Places[s]++
			}
		}
	}
	return r
}
