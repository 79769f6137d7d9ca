// Package postal runs a game by mail: it resolves a round from a position file,
// keeps the rounds as one record, and pictures them.
package postal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/record"
)

// Round is one simultaneous round of a game.
type Round struct {
	Game    *game.Game
	Players []string
	Number  int
	// Recalled are the columns that stay at home, by seat, since the player whom they support has resigned.
	Recalled [game.MaxPlayers][]game.Action

	events map[game.Seat][]game.Event // by viewer, with Nobody for the referee
}

func newRound(g *game.Game, players []string) *Round {
	return &Round{Game: g, Players: players, Number: g.Referee().Round(), events: map[game.Seat][]game.Event{}}
}

// Begin returns a file's round with its orders drafted and its resignations
// made. Unless those end the game, it waits for [Round.Resolve].
func Begin(file *positionfile.File) (*Round, error) {
	for s := range file.Start.Seats {
		file.Start.Seats[s].Sealed = false
	}
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		return nil, err
	}
	if err := checkDue(file, g.Referee()); err != nil {
		return nil, err
	}
	r := newRound(g, file.Players)
	return r, r.resign(file.Resigning)
}

func checkDue(file *positionfile.File, v *game.View) error {
	switch result := v.Result(); {
	case file.Rules.Mode != game.Simultaneous:
		return errors.New(`it has a turn line, and only simultaneous rounds are adjudicated: try "sortie play --position"`)
	case v.NamingCapitals():
		return errors.New("the capitals are still being named: list them all under [capitals], and take out the turn line")
	case result.Ending == game.Won && file.Rules.Version() > 1:
		narrator := narrate.Narrator{Rules: v.Rules(), Names: file.Players}
		return fmt.Errorf("the game is over: it was won by %s", narrator.Team(result.Winner))
	case result.Ending == game.Capped:
		return fmt.Errorf("the game is over: it was capped after round %d", v.Round())
	case result.Ending == game.Agreed || result.Ending == game.Cancelled:
		return fmt.Errorf("the game is over: it ended with round %d", v.Round())
	case result.Ending != 0:
		return errors.New("the game is over: fewer than two players hold a territory")
	}
	return nil
}

// ErrReport is for a round that is to be resolved from what only one side sees.
var ErrReport = errors.New(`this is a report, which holds only what one side may see (its line "seen-by" says whose): ` +
	"give the game master's file, which is what adjudicate printed")

// resign takes players out before anything moves, and makes sure that no other's orders vanish with them.
func (r *Round) resign(seats []game.Seat) error {
	g, staying := r.Game, false
	var drafts [game.MaxPlayers][]game.Action
	for s := range game.Seat(len(r.Players)) {
		if g.Referee().Alive(s) && !slices.Contains(seats, s) {
			staying, drafts[s] = true, g.View(s).Orders()
		}
	}
	if !staying {
		return errors.New(`every player resigns: to end the game without a winner, add the line "result: agreed" or "result: cancelled" instead`)
	}
	for _, s := range seats {
		if err := r.apply(s, game.Resign()); err != nil {
			return err
		}
	}
	for s := range game.Seat(len(r.Players)) {
		var standing []game.Action
		for _, order := range drafts[s] {
			if order.Kind() == game.KindSupport && slices.Contains(seats, order.Ally()) {
				r.Recalled[s] = append(r.Recalled[s], order)
			} else {
				standing = append(standing, order)
			}
		}
		if v := g.View(s); v.MustAct(s) && !slices.Equal(standing, v.Orders()) {
			return fmt.Errorf("a teammate's resignation costs %s a continent, and leaves an income of %d: ask %[1]s for orders that deploy no more", r.Players[s], v.ToPlace())
		}
	}
	return nil
}

// Resolve seals every draft.
func (r *Round) Resolve() error {
	for s := range game.Seat(len(r.Players)) {
		if v := r.Game.Referee(); v.Round() == r.Number && v.MustAct(s) {
			if err := r.apply(s, game.Seal()); err != nil {
				return err
			}
		}
	}
	return nil
}

// apply does nothing once the game is over.
func (r *Round) apply(s game.Seat, a game.Action) error {
	if r.Game.Next() == game.Nobody {
		return nil
	}
	if err := r.Game.Apply(s, a); err != nil {
		return err
	}
	r.noteEvents(r.Game)
	return nil
}

func (r *Round) noteEvents(g *game.Game) {
	r.events[game.Nobody] = append(r.events[game.Nobody], g.Events()...)
	for s := range game.Seat(len(r.Players)) {
		r.events[s] = slices.AppendSeq(r.events[s], g.EventsFor(s))
	}
}

// Events returns the round so far as a seat is told it or, for Nobody, all of it.
func (r *Round) Events(viewer game.Seat) []game.Event { return r.events[viewer] }

// Recorded returns a round of a simultaneous game's record, resolved; for 0, the last one that was.
func Recorded(r *record.Record, number int) (*Round, error) {
	var players []string
	for _, seat := range r.Seats {
		players = append(players, seat.Name)
	}
	var current, found *Round
	last := 0
	_, err := r.Replay(func(g *game.Game, e record.Entry) error {
		v := g.Referee()
		if v.Rules().Mode != game.Simultaneous {
			return errors.New(`only a simultaneous game has rounds to draw: take a position from "sortie replay --position-at"`)
		}
		if current != nil && e.Action != (game.Action{}) && e.Action.Kind() != game.KindStop {
			current.noteEvents(g)
			if v.Round() > current.Number || v.Phase() == game.PhaseOver {
				if last = current.Number; number == 0 || number == last {
					found, current.Game = current, new(game.Game)
					found.Game.CopyFrom(g)
				}
				current = nil
			}
		}
		if current == nil && v.Phase() == game.PhaseOrders {
			current = newRound(g, players)
		}
		return nil
	})
	switch {
	case err != nil || found != nil:
		return found, err
	case last == 0:
		return nil, errors.New("no round of it has been resolved")
	}
	return nil, fmt.Errorf("it has no round %d: its last is round %d", number, last)
}
