package game

import "cmp"

// Ending is why a game is over. It is zero while the game goes on.
type Ending uint8

// The endings.
const (
	Won       Ending = iota + 1 // one player or team is left, or has met the goal
	Drawn                       // none is
	Capped                      // the last round has been played; nobody has won
	Agreed                      // the players have agreed to a draw, and all who were left share first place
	Cancelled                   // the referee has called the game off
)

// String returns "won", "drawn", "capped", "agreed", "cancelled" or "unfinished".
func (e Ending) String() string {
	if e > Cancelled {
		e = 0
	}
	return [...]string{"unfinished", "won", "drawn", "capped", "agreed", "cancelled"}[e]
}

// byReferee reports whether the ending is one that [Stop] gives.
func (e Ending) byReferee() bool { return e == Agreed || e == Cancelled }

// Result is how a game ended, or how it stands.
type Result struct {
	Ending Ending
	Winner Seat // Nobody unless the game was won; of a team, its earliest living seat
	// Winners marks the winner and its teammates, the fallen too, but none that resigned.
	Winners [MaxPlayers]bool
	// Places ranks the seats from 1, equals sharing a place: the winner, the living
	// by territories and then armies, and after them the others, last out first.
	// Teams are ranked by their totals, and their members share a place.
	Places [MaxPlayers]int
	Rounds int
	// Turns counts the turns begun; in a simultaneous game, the rounds. Like
	// Battles, it counts from the position that the game was started in.
	Turns int
	// Battles counts border clashes too, and attacks in a row between the same
	// two territories as one.
	Battles int
}

// Result returns how the game ended, or how it stands as far as this seat can see.
func (v *View) Result() Result {
	r := Result{Ending: v.ending, Winner: v.winner, Rounds: v.round, Turns: v.turns, Battles: v.battles}
	var ranks [MaxPlayers]rank
	for s := range Seat(v.players) {
		side := &ranks[v.rules.Team(s)]
		side.won = side.won || s == v.winner
		side.alive = side.alive || v.alive.has(s)
		side.outlasted = max(side.outlasted, v.seats[s.slot()].outlasted)
		side.territories += v.Territories(s)
		side.armies += v.TotalArmies(s)
		r.Winners[s] = v.allied(v.winner, s) && !v.resigned.has(s)
	}
	if v.ending == Agreed {
		for i := range ranks {
			ranks[i].territories, ranks[i].armies, ranks[i].outlasted = 0, 0, ranks[i].outlasted*count(!ranks[i].alive)
		}
	}
	for s := range Seat(v.players) {
		r.Places[s] = 1
		for _, rival := range ranks[:v.sideCount()] {
			r.Places[s] += count(rival.beats(ranks[v.rules.Team(s)]))
		}
	}
	return r
}

// rank is what decides a side's place.
type rank struct {
	won, alive                     bool
	territories, armies, outlasted int
}

func (r rank) beats(other rank) bool {
	if !r.alive && !other.alive {
		return r.outlasted > other.outlasted
	}
	return cmp.Or(count(r.won)-count(other.won), count(r.alive)-count(other.alive), r.territories-other.territories, r.armies-other.armies) > 0
}
