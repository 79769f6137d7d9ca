// Package bot holds strategies, the players who use them, and the loop that
// plays a game among players.
//
// A [Strategy] has one method. It may also be a [Starter], an [Observer], or a
// [fmt.Stringer] that gives its name. One value plays one seat at a time.
package bot

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sortie/sortie/game"
)

// Strategy makes a seat's decisions.
type Strategy interface {
	// Decide returns the seat's next action; it is called only while the seat
	// must act. It may be called in any phase of a game that it has not seen
	// before. An error, or an illegal action, is a [Fault].
	Decide(v *game.View) (game.Action, error)
}

// Starter is a strategy that wants to know when it takes a seat: at the start
// of a game, or when it is handed one in mid-game. A strategy that wraps another
// should pass Start on: without it [Random] draws the same numbers in every seat.
type Starter interface {
	// Start gives the seat's own seed. A strategy that draws all its randomness
	// from it plays repeatably.
	Start(v *game.View, seed game.Key) error
}

// Observer is a strategy that wants to be told of every event its seat may see,
// up to [game.EventOver].
type Observer interface {
	Observe(v *game.View, e game.Event)
}

// Errors that a strategy returns to steer a [Table]. Neither is a fault, unless
// a bot says ErrAskAgain a thousand times in a row.
var (
	// ErrStop, alone or wrapped, makes [Table.Play] return it and leaves the game as it stands.
	ErrStop = errors.New("the game was stopped")
	// ErrAskAgain has the table take note of replaced strategies and ask the seat anew.
	ErrAskAgain = errors.New("ask again")
)

// Func makes a strategy of a function.
type Func func(v *game.View) (game.Action, error)

// Decide calls f.
func (f Func) Decide(v *game.View) (game.Action, error) { return f(v) }

// Name returns what a strategy calls itself, or else its Go type.
func Name(s Strategy) string {
	if named, ok := s.(fmt.Stringer); ok {
		return named.String()
	}
	return fmt.Sprintf("%T", s)
}

// Player holds a strategy and delegates each decision to it.
type Player struct {
	current atomic.Pointer[Strategy]
}

// NewPlayer returns a player who begins with that strategy.
func NewPlayer(s Strategy) *Player {
	p := new(Player)
	p.SetStrategy(s)
	return p
}

// SetStrategy replaces the strategy from the next decision on. It may be called
// from any goroutine while a game runs.
func (p *Player) SetStrategy(s Strategy) { p.current.Store(&s) }

// Strategy returns the strategy that the player now holds, or nil.
func (p *Player) Strategy() Strategy {
	if held := p.current.Load(); held != nil {
		return *held
	}
	return nil
}
