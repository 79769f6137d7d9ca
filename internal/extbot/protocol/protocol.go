// Package protocol is the JSON-lines conversation between a referee and a bot:
// its messages, and the bot's side of it. It starts no process and keeps no
// time. Every name on the wire is a published promise; see docs/protocol.md.
package protocol

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Version rises only for a change that could break a bot. New fields and types
// of event do not: a bot ignores what it does not know.
const Version = 1

// HelloRulesVersion is the "rules_version" of every hello, which comes before any
// game is known. A game that needs later rules shows it by the options that it names.
const HelloRulesVersion = 1

// The types of request. Each gets exactly one reply.
const (
	Hello  = "hello"  // the process has started
	Start  = "start"  // it takes a seat in a game
	Decide = "decide" // the seat must act
	End    = "end"    // the game is over
)

// Request is one line from the referee. What changes most comes first, so that
// the start of a line tells a person the most.
type Request struct {
	Type     string          `json:"type"`
	ID       json.RawMessage `json:"id"`
	Protocol int             `json:"protocol"`

	RulesVersion int    `json:"rules_version,omitempty"`
	MoveLimit    int64  `json:"move_limit_ms,omitempty"`
	TimeBank     *int64 `json:"time_bank_ms,omitempty"`

	Seat     *game.Seat      `json:"seat,omitempty"`
	Seed     *game.Key       `json:"seed,omitempty"`
	Result   *wire.Result    `json:"result,omitempty"`
	Legal    []Choice        `json:"legal,omitempty"`
	Position *wire.Position  `json:"position,omitempty"`
	Events   []wire.Event    `json:"events,omitzero"`
	Rules    json.RawMessage `json:"rules,omitempty"`
	Map      json.RawMessage `json:"map,omitempty"`
}

// Reply is one line from the bot.
type Reply struct {
	ID       json.RawMessage `json:"id"`
	Protocol *int            `json:"protocol,omitempty"`
	MapOnce  bool            `json:"map_once,omitempty"`
	Action   *wire.Action    `json:"action,omitempty"`
	Error    string          `json:"error,omitempty"`
}

// Encoder writes the requests of one conversation. The zero value is ready.
type Encoder struct {
	// MapOnce leaves the map out of all but start requests, while it stays the same.
	MapOnce bool

	id        int
	board     *board.Map
	rules     game.Rules
	rulesJSON []byte
	setting   []byte // the last fields, encoded once
}

// ID returns the id of the last request.
func (e *Encoder) ID() int { return e.id }

// Encode numbers a request, adds what v sees unless v is nil, and returns it as a line.
func (e *Encoder) Encode(r Request, v *game.View) []byte {
	e.id++
	r.ID, r.Protocol = strconv.AppendInt(nil, int64(e.id), 10), Version
	if v == nil {
		return append(encode(r), '\n')
	}
	r.Seat, r.Position = new(v.Seat()), new(wire.FromPosition(v.Position()))
	if r.Events == nil {
		r.Events = []wire.Event{}
	}
	if e.MapOnce && r.Type != Start && e.board == v.Map() && e.rules == v.Rules() {
		r.Rules = e.rulesJSON
		return append(encode(r), '\n')
	}
	if e.board != v.Map() || e.rules != v.Rules() {
		e.board, e.rules, e.rulesJSON = v.Map(), v.Rules(), encode(wire.FromRules(v.Rules()))
		e.setting = lastFields(e.rulesJSON, encode(wire.FromMapUnder(e.rules, e.board)))
	}
	line := encode(r)
	return slices.Concat(line[:len(line)-1], e.setting, []byte("\n"))
}

// lastFields returns how a request with those rules and that map ends.
func lastFields(rules, board []byte) []byte {
	return slices.Concat([]byte(`,"rules":`), rules, []byte(`,"map":`), board, []byte("}"))
}

// encode returns JSON in ASCII, which a bot reads rightly whatever encoding its
// language assumes. The messages hold nothing that cannot be encoded.
func encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return escapeNonASCII(data)
}
