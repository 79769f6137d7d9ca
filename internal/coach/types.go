// Package coach says who stands to win, what a seat should do, and, of a finished
// game, what each turn gave away and what the dice did.
//
// The expert proposes the plans. A network of the coach's own, which has learned
// from games among equals, gives the chances. The JSON names here are published.
package coach

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Version numbers the coach's judgement. It rises in any release that changes a review.
const Version = 1

// Caveat is to be said wherever chances are shown.
const Caveat = "The chances assume that all players are equally good. Coming first at a round limit counts as winning."

// Review is the coach's account of a finished game. Teammates each have their team's chance.
type Review struct {
	Version     int       `json:"version"`
	Mode        string    `json:"mode"`
	Noise       float64   `json:"noise"` // a smaller difference in chance means nothing
	Territories []string  `json:"territories"`
	Seats       []Seat    `json:"seats"`
	Turns       []Turn    `json:"turns"`
	Final       []float64 `json:"final"` // the chances after the last turn
}

// Seat is how one player did.
type Seat struct {
	Name  string  `json:"name"`
	Turns int     `json:"turns"`
	Loss  float64 `json:"loss"` // the mean of its turns'
	// LossShare is its losses as a share of the chances that it had to lose, which is fairer to a player who led.
	LossShare float64 `json:"loss_share"`
	// Luck is the sum of what the dice gave it, in its own turns and the others'.
	Luck      float64     `json:"luck"`
	CardLuck  float64     `json:"card_luck"`
	Costliest []Highlight `json:"costliest"` // the worst first
	Best      *Highlight  `json:"best,omitempty"`
}

// Turn is one player's turn, or its orders in a simultaneous round. The change in
// its chance of winning is the sum of Play, Luck and CardLuck.
type Turn struct {
	Round   int       `json:"round"`
	Seat    game.Seat `json:"seat"`
	Chances []float64 `json:"chances"` // by seat, before the turn
	// Loss is the chance given away against the best plan found, judged before the
	// dice and by what the seat could see.
	Loss     float64 `json:"loss"`
	Luck     float64 `json:"luck"`
	CardLuck float64 `json:"card_luck"`
	Play     float64 `json:"play"`
}

// Highlight is a turn worth a second look.
type Highlight struct {
	Turn     int           `json:"turn"` // in [Review.Turns]
	Round    int           `json:"round"`
	Seat     game.Seat     `json:"seat"`
	Loss     float64       `json:"loss"`
	Gain     float64       `json:"gain"`     // over a turn without an attack
	Position wire.Position `json:"position"` // before the turn, as the seat saw it
	Played   wire.Actions  `json:"played"`
	Better   *Plan         `json:"better,omitempty"`
	Reason   string        `json:"reason"`
}

// Analysis is the coach's advice on a position.
type Analysis struct {
	Seat    game.Seat          `json:"seat"`
	Chances map[string]float64 `json:"chances"` // by name
	BySeat  []float64          `json:"by_seat"`
	Plans   []Plan             `json:"plans"` // the best first
}

// Plan is the rest of a turn, or a whole set of orders without the seal.
type Plan struct {
	// Actions are those of a turn in which every attack wins with the usual losses.
	// They stop early where the next depends on cards or land that the seat cannot see.
	Actions wire.Actions `json:"actions"`
	Steps   []string     `json:"steps"`   // the actions in words
	Chance  float64      `json:"chance"`  // of winning the game, however the dice fall
	Success float64      `json:"success"` // the chance that all of its attacks win
	Reason  string       `json:"reason"`
}
