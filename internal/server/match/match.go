// Package match is a served game: the game itself, who sits where, and the
// clocks. Its state follows from a [Setup] and a list of [Entry], and from
// nothing else. It does no I/O and reads no clock.
package match

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// Match is not safe for concurrent use.
type Match struct {
	Setup *Setup
	// Game is nil until the start.
	Game *game.Game
	// Version counts the steps: what everybody may know of.
	Version int

	config  game.Config
	seats   []seat
	floor   int   // the oldest version for which a request is not stale
	updated int64 // the wall time of the last thing that everybody may know of
	rematch string
}

type seat struct {
	Occupant
	joined bool
	misses int
	said   int
	dither int // requests of this round that could be repeated without end
	clock  clock
}

// Step is one thing that everybody may know has happened.
type Step struct {
	Entry *Entry
	// Action is zero unless the entry is one of play.
	Action game.Action
	// Events include secret ones, and last only until the next step.
	Events []game.Event
}

// New returns a match before its first entry.
func New(setup *Setup, m *board.Map) (*Match, error) {
	if setup.RulesVersion != game.Version {
		return nil, fmt.Errorf("it was begun under version %d of the rules, and this program has version %d", setup.RulesVersion, game.Version)
	}
	rules, err := setup.Rules.Rules()
	if err != nil {
		return nil, err
	}
	config := game.Config{Map: m, Rules: rules, Players: len(setup.Seats), Key: setup.Key}
	trial, err := game.New(config)
	if err != nil {
		return nil, err
	}
	config.Rules = trial.View(game.Nobody).Rules()
	match := &Match{Setup: setup, config: config, updated: setup.Created}
	for _, o := range setup.Seats {
		match.seats = append(match.seats, seat{Occupant: o, joined: o.Player != Human})
	}
	return match, nil
}

// Clone returns a match that goes on by itself.
func (m *Match) Clone() *Match {
	c := *m
	c.seats = slices.Clone(m.seats)
	if m.Game != nil {
		c.Game = m.Game.Clone()
	}
	return &c
}

// Rewound returns the match as it was before its first entry.
func (m *Match) Rewound() (*Match, error) { return New(m.Setup, m.config.Map) }

// Restore applies a stored entry, and checks that it leads where it first did.
func (m *Match) Restore(e *Entry) error {
	if err := m.Apply(e, nil); err != nil {
		return err
	}
	if e.Version != m.Version || e.Check != m.checksum() {
		return errors.New("the position does not match its checksum")
	}
	return nil
}

func (m *Match) checksum() uint32 {
	if m.Game == nil {
		return 0
	}
	hash := m.Game.Hash()
	return binary.BigEndian.Uint32(hash[:])
}

// Apply takes the next entry, and calls visit, if it is not nil, after each step.
// After an error the match is of no further use.
func (m *Match) Apply(e *Entry, visit func(Step)) error {
	seatless := e.Seat == game.Nobody && (e.Kind == Started || e.Kind == Played || e.Kind == Rematched)
	if !seatless && !m.has(e.Seat) {
		return fmt.Errorf("there is no seat %d", e.Seat)
	}
	if m.Game == nil && (e.Kind == Played || e.Kind == HandedOver || e.Kind == Missed) {
		return errNotBegun
	}
	step := func(s Step) {
		m.Version++
		m.updated = e.Wall
		m.keepTime(s)
		if m.movesOn(s) {
			m.floor = m.Version
		}
		if visit != nil {
			visit(s)
		}
	}
	switch e.Kind {
	case Joined:
		s := &m.seats[e.Seat]
		s.Name, s.Secret, s.joined, m.updated = e.Text, e.Secret, true, e.Wall
	case Filled:
		s := &m.seats[e.Seat]
		s.Name, s.Player, s.joined = e.Text, e.Player, true
	case Started:
		g, err := game.New(m.config)
		if err != nil {
			return err
		}
		m.Game = g
		step(Step{Entry: e, Events: g.Events()})
	case Played:
		return m.play(e, step)
	case HandedOver:
		m.handOver(e)
		step(Step{Entry: e})
	case Missed:
		if m.public().Phase() != game.PhaseDefend {
			m.seats[e.Seat].misses++
		}
		step(Step{Entry: e})
	case Said:
		m.seats[e.Seat].said++
	case Rematched:
		m.rematch = e.Text
	default:
		return fmt.Errorf("an entry has the unknown kind %q", e.Kind)
	}
	return nil
}

func (m *Match) play(e *Entry, step func(Step)) error {
	byPerson := e.Request != "" && e.Seat != game.Nobody
	if byPerson && dithers(e.Actions) {
		m.seats[e.Seat].dither++
	}
	for i, a := range e.Actions {
		drafting, round := m.drafts(a), m.public().Round()
		if err := m.Game.Apply(e.Seat, a); err != nil {
			return apierror.Illegal.Because("%v", err).At(i)
		}
		if drafting {
			continue
		}
		if byPerson {
			m.seats[e.Seat].misses = 0
		}
		if m.public().Round() != round {
			for s := range m.seats {
				m.seats[s].dither = 0
			}
		}
		step(Step{Entry: e, Action: a, Events: m.Game.Events()})
	}
	return nil
}

// drafts reports whether an action only changes a secret draft.
func (m *Match) drafts(a game.Action) bool {
	switch a.Kind() {
	case game.KindPlace, game.KindSend, game.KindSupport, game.KindClearOrders:
		return m.simultaneous()
	}
	return false
}

// movesOn reports whether a step makes the requests sent before it stale.
func (m *Match) movesOn(s Step) bool {
	return s.Entry.Kind == Started || s.Action.Kind() == game.KindEndAttack || slices.ContainsFunc(s.Events, func(e game.Event) bool {
		if m.simultaneous() {
			return e.Kind == game.EventRound
		}
		return e.Kind != game.EventLastRound
	})
}

func (m *Match) handOver(e *Entry) {
	s := &m.seats[e.Seat]
	s.Player = e.Player
	if e.Player == Human {
		s.misses = 0
		s.dither++
		s.clock.allow(min(m.turnLength(), returningGrace), e.Served)
	}
}

func (m *Match) has(s game.Seat) bool { return s >= 0 && int(s) < len(m.seats) }
func (m *Match) public() *game.View   { return m.Game.View(game.Nobody) }
func (m *Match) simultaneous() bool   { return m.config.Rules.Mode == game.Simultaneous }

// Over reports whether the game has been played to its end.
func (m *Match) Over() bool { return m.Game != nil && m.Game.Next() == game.Nobody }

// Names returns what each seat is called.
func (m *Match) Names() []string {
	names := make([]string, len(m.seats))
	for i, s := range m.seats {
		names[i] = s.Name
	}
	return names
}

// Attended reports whether a person is still deciding for a seat that is in the game.
func (m *Match) Attended() bool {
	for i, s := range m.seats {
		if s.Player == Human && (m.Game == nil || m.public().Alive(game.Seat(i))) {
			return true
		}
	}
	return false
}

// SeatOf returns the seat that a secret opens; for no secret, [game.Nobody].
func (m *Match) SeatOf(secret string) (game.Seat, error) {
	if secret == "" {
		return game.Nobody, nil
	}
	digest := DigestOf(secret)
	for i, s := range m.seats {
		if s.Secret.equals(digest) {
			return game.Seat(i), nil
		}
	}
	return game.Nobody, apierror.Unauthorized.Because("that secret opens no seat in this game")
}
