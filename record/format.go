// Package record writes, reads, replays and verifies games.
//
// A record is JSON lines: a header with the rules, the whole map and the opening
// position; each action with its dice and cards, and a hash of the position
// after every turn; and a footer with the result and the game's key. Replaying
// needs no strategies and no random numbers. A save is a record whose header
// holds the key as well, and must be kept private until the game is over.
package record

import (
	"encoding/hex"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

const (
	formatName    = "sortie-record"
	formatVersion = 4 // the latest; see versionsFor
	// printsVersion is the first that holds what a bot printed.
	printsVersion = 4
)

// Seat says who sits in a seat.
type Seat struct {
	Name     string `json:"name"`
	Strategy string `json:"strategy"`
}

// versions is the part of a header that every later format keeps.
type versions struct {
	Format       string `json:"format"`
	Version      int    `json:"version"`
	RulesVersion int    `json:"rules_version"`
}

// versionsFor returns the earliest versions that can hold a game, so that every
// release that could have played it reads it. Format 2 has what the variants need,
// and the order in which seats went out before the opening position, and format 3 the referee's [game.Stop].
func versionsFor(rules game.Rules, start wire.Position, stoppable bool) versions {
	v := versions{formatName, 1, rules.Version()}
	if v.RulesVersion > 1 || slices.ContainsFunc(start.Seats, func(s wire.Seat) bool { return s.Outlasted > 0 }) {
		v.Version = 2
	}
	if stoppable {
		v.Version = 3
	}
	return v
}

type header struct {
	versions
	Seats      []Seat        `json:"seats"`
	Rules      wire.Rules    `json:"rules"`
	Commitment string        `json:"commitment"`
	Dealt      bool          `json:"dealt"` // Start came from the keys, not from a file
	Save       *secrets      `json:"save,omitempty"`
	Start      wire.Position `json:"start"`
	Map        wire.Map      `json:"map"`
}

type secrets struct {
	Key  game.Key `json:"key"`
	Deal game.Key `json:"deal,omitzero"`
	Seed string   `json:"seed,omitempty"`
}

// line is any line after the header. It has exactly one of Action, Strategy, Fault and Result.
type line struct {
	Seat     *game.Seat     `json:"seat,omitempty"`
	Action   *wire.Action   `json:"action,omitempty"`
	Rolls    []wire.Roll    `json:"rolls,omitempty"`
	Drawn    []board.Card   `json:"drawn,omitempty"`
	Missions []wire.Mission `json:"missions,omitempty"`
	Hash     string         `json:"hash,omitempty"`
	Strategy string         `json:"strategy,omitempty"`
	Fault    string         `json:"fault,omitempty"`
	Printed  string         `json:"printed,omitempty"`
	Result   *wire.Result   `json:"result,omitempty"`
	Key      game.Key       `json:"key,omitzero"`
	Deal     game.Key       `json:"deal,omitzero"`
}

func actionLine(s game.Seat, a game.Action, luck game.Luck, hash string) line {
	return line{Seat: &s, Action: new(wire.FromAction(a)), Rolls: wire.FromRolls(luck.Rolls), Drawn: luck.Drawn, Missions: wire.FromMissions(luck.Missions), Hash: hash}
}

// checkpoint returns the position's hash if the last action ended a turn, a
// round or the game, and else "".
func checkpoint(g *game.Game) string {
	for _, e := range g.Events() {
		if e.Kind == game.EventTurn || e.Kind == game.EventRound || e.Kind == game.EventOver {
			hash := g.Hash()
			return hex.EncodeToString(hash[:8])
		}
	}
	return ""
}
