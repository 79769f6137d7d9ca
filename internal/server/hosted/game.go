// Package hosted is a game on a server: the game itself, who sits where, and the
// clocks. Its state follows from a [Setup] and a list of [Entry], and from
// nothing else. It does no I/O and reads no clock.
package hosted

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/table/lastseen"
)

// Game is a hosted game. It is not safe for concurrent use.
type Game struct {
	// Setup has the terms in force. A change of them replaces it, so copies of a game may share it.
	Setup *Setup
	// Version counts the steps: what everybody may know of.
	Version int
	// Programs are those that may be given a seat.
	Programs Programs

	engine          *game.Game // nil until the start
	config          game.Config
	seats           []seat
	minFreshVersion int   // the oldest version for which a request is not stale
	updated         int64 // the wall time of the last thing that everybody may know of
	moves           int   // the actions that the engine has accepted
	rematch         string
	sightings       lastseen.Board // under fog, by seat and then territory

	original  *Setup
	format    int       // of the entries so far
	turn      game.Seat // whose turn began last
	periods   int       // how often the clocks have started afresh
	paused    bool
	cancelled bool
	watched   bool // see Watched
	// Copies of a game share these lists, so they are replaced and never written to.
	receipts  []receipt
	proposals []proposal
	proposed  int // how many proposals there have been
}

type seat struct {
	Occupant
	since        int // how many moves had been made when Player took the seat
	joined       bool
	misses       int
	lateIn       int // the period in which it last failed to choose its dice under fog, or 0
	said         int
	redraftCount int // requests of this round that could be repeated without end
	draft        int // counts the entries that have changed, sealed or unsealed its orders
	clock        clock
	asked        int // requests that left a receipt
	stint        stint
	relieved     string // the program that has lost the seat, and has it again in a rematch
	link         link   // a new one that has not been used yet
}

// Step is one thing that everybody may know has happened.
type Step struct {
	Entry *Entry
	// Action is zero unless the entry is one of play.
	Action game.Action
	// Events are the referee's, secrets and all, and last only until the next step.
	Events []game.Event
	// Notice tells of a step of the game's management.
	Notice string
}

// New returns a game before its first entry.
func New(setup *Setup, m *board.Map) (*Game, error) {
	config, err := configOf(setup, m)
	if err != nil {
		return nil, err
	}
	g := &Game{Setup: setup, original: setup, config: config, updated: setup.Created, format: 1, turn: game.Nobody}
	for _, o := range setup.Seats {
		g.seats = append(g.seats, seat{Occupant: o, joined: o.Player != Human})
	}
	return g, nil
}

// configOf returns the game that a setup describes, with the defaults of its rules filled in.
func configOf(setup *Setup, m *board.Map) (config game.Config, err error) {
	if setup.RulesVersion > game.Version {
		return config, fmt.Errorf("it needs version %d of the rules, and this program has version %d: upgrade Sortie", setup.RulesVersion, game.Version)
	}
	rules, err := setup.Rules.Rules()
	if err != nil {
		return config, err
	}
	config = game.Config{Map: m, Rules: rules, Players: len(setup.Seats), Key: setup.Key}
	if config.Start, err = setup.start(); err != nil {
		return config, err
	}
	trial, err := game.New(config)
	if err != nil {
		return config, err
	}
	config.Rules = trial.Referee().Rules()
	return config, nil
}

// amend changes the terms in force.
func (g *Game) amend(edit func(*Setup)) {
	setup := *g.Setup
	edit(&setup)
	g.Setup = &setup
}

// Clone returns a game that goes on by itself.
func (g *Game) Clone() *Game {
	c := *g
	c.seats, c.sightings = slices.Clone(g.seats), slices.Clone(g.sightings)
	if g.engine != nil {
		c.engine = g.engine.Clone()
	}
	return &c
}

// Rewound returns the game as it was before its first entry.
func (g *Game) Rewound() (*Game, error) { return New(g.original, g.config.Map) }

// Restore applies a stored entry, and checks that it leads where it first did.
func (g *Game) Restore(e *Entry) error {
	if err := g.Apply(e, nil); err != nil {
		return err
	}
	if e.Version != g.Version || e.Check != g.checksum() {
		return errors.New("the position does not match its checksum")
	}
	return nil
}

func (g *Game) checksum() uint32 {
	if g.engine == nil {
		return 0
	}
	hash := g.engine.Hash()
	return binary.BigEndian.Uint32(hash[:])
}

// Apply takes the next entry, and calls visit, if it is not nil, after each step.
// After an error the game is of no further use.
func (g *Game) Apply(e *Entry, visit func(Step)) error {
	seatless := e.Seat == game.Nobody && (e.Kind == Started || e.Kind == Played || e.Kind == Rematched || e.Kind == Upgraded || e.Kind == Arranged)
	if !seatless && !g.has(e.Seat) {
		return fmt.Errorf("there is no seat %d", e.Seat)
	}
	if g.engine == nil && (e.Kind == Played || e.Kind == HandedOver || e.Kind == Missed) {
		return errNotBegun
	}
	step := func(s Step) {
		g.Version++
		g.updated = e.Wall
		g.keepTime(s)
		g.countTurns(s)
		g.dropLapsed(s)
		if g.movesOn(s) {
			g.minFreshVersion = g.Version
		}
		if visit != nil {
			visit(s)
		}
	}
	switch e.Kind {
	case Joined:
		s := &g.seats[e.Seat]
		s.Name, s.Secret, s.joined, g.updated = e.Text, e.Secret, true, e.Wall
	case Filled:
		s := &g.seats[e.Seat]
		s.Name, s.Player, s.joined = e.Text, e.Player, true
	case Started:
		engine, err := game.New(g.config)
		if err != nil {
			return err
		}
		g.engine = engine
		g.keepSightings(1)
		step(Step{Entry: e, Events: engine.Events()})
	case Played:
		return g.play(e, step)
	case HandedOver:
		notice := g.relief(e)
		g.handOver(e)
		step(Step{Entry: e, Notice: notice})
	case Missed:
		if g.referee().Phase() != game.PhaseDefend {
			g.seats[e.Seat].misses++
		}
		g.noteLateDefence(e.Seat)
		step(Step{Entry: e})
	case Said:
		g.seats[e.Seat].said++
	case Rematched:
		g.rematch, g.updated = e.Text, e.Wall
	case Upgraded:
		return g.upgrade(e.Number)
	default:
		notice, err := g.manage(e)
		if err != nil {
			return err
		}
		if notice != "" && g.engine != nil {
			step(Step{Entry: e, Notice: notice})
		}
	}
	return nil
}

func (g *Game) play(e *Entry, step func(Step)) error {
	byPerson := e.Request != "" && e.Seat != game.Nobody
	if byPerson && redrafts(e.Actions) {
		g.seats[e.Seat].redraftCount++
	}
	if g.simultaneous() && e.Seat != game.Nobody {
		g.seats[e.Seat].draft++
	}
	for i, a := range e.Actions {
		drafting, round := g.drafts(a), g.referee().Round()
		if err := g.engine.Apply(e.Seat, a); err != nil {
			return apierror.Illegal.Because("%v", err).At(i)
		}
		g.moves++
		if drafting {
			continue
		}
		if byPerson {
			g.seats[e.Seat].misses = 0
		}
		if g.referee().Round() != round {
			for s := range g.seats {
				g.seats[s].redraftCount = 0
			}
		}
		g.keepSightings(round)
		step(Step{Entry: e, Action: a, Events: g.engine.Events()})
	}
	return nil
}

// drafts reports whether an action only changes a secret draft.
func (g *Game) drafts(a game.Action) bool {
	switch a.Kind() {
	case game.KindPlace, game.KindSend, game.KindSupport, game.KindClearOrders:
		return g.simultaneous()
	}
	return false
}

// movesOn reports whether a step makes the requests sent before it stale.
func (g *Game) movesOn(s Step) bool {
	return s.Entry.Kind == Started || s.Action.Kind() == game.KindEndAttack || slices.ContainsFunc(s.Events, func(e game.Event) bool {
		if g.simultaneous() {
			return e.Kind == game.EventRound
		}
		return e.Kind != game.EventLastRound
	})
}

func (g *Game) handOver(e *Entry) {
	s := &g.seats[e.Seat]
	if s.relieved = ""; e.Kind == HandedOver && e.Text != "" {
		s.relieved = s.Player
	}
	s.Player, s.since, s.stint = e.Player, g.moves, stint{away: e.Away, turns: e.Number}
	g.watched = e.Away == Watching
	if e.Player == Human {
		s.misses = 0
		s.redraftCount++
		s.clock.allow(min(g.turnLength(), returningGrace), e.Served)
	}
}

func (g *Game) has(s game.Seat) bool { return s >= 0 && int(s) < len(g.seats) }

// referee is the view for the server's own bookkeeping. Nothing read from it is sent to a viewer.
func (g *Game) referee() *game.View { return g.engine.Referee() }

func (g *Game) simultaneous() bool { return g.config.Rules.Mode == game.Simultaneous }

// Over reports whether the game has been played to its end, or cancelled.
func (g *Game) Over() bool { return g.cancelled || g.engine != nil && g.engine.Next() == game.Nobody }

// Paused reports whether the host has stopped play. Nobody is due to act meanwhile.
func (g *Game) Paused() bool { return g.paused && !g.Over() }

// Names returns what each seat is called.
func (g *Game) Names() []string {
	names := make([]string, len(g.seats))
	for i, s := range g.seats {
		names[i] = s.Name
	}
	return names
}

// Attended reports whether a person is still deciding for a seat that is in the game.
func (g *Game) Attended() bool {
	for i, s := range g.seats {
		if s.Player == Human && (g.engine == nil || g.referee().Alive(game.Seat(i))) {
			return true
		}
	}
	return false
}

// SeatOf returns the seat that a secret opens; for no secret, [game.Nobody].
func (g *Game) SeatOf(secret string) (game.Seat, error) {
	if secret == "" {
		return game.Nobody, nil
	}
	digest := DigestOf(secret)
	for i, s := range g.seats {
		if s.Secret.equals(digest) {
			return game.Seat(i), nil
		}
	}
	if g.format > 1 {
		return game.Nobody, apierror.Unauthorized.Because("that secret opens no seat in this game; if it did, the seat has been freed or given a new link, and the host can send you one")
	}
	return game.Nobody, apierror.Unauthorized.Because("that secret opens no seat in this game")
}
