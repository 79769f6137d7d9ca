package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Setup is all that is settled when a game is created. It is stored as JSON.
type Setup struct {
	RulesVersion int        `json:"rules_version"`
	ID           string     `json:"id"`
	Title        string     `json:"title"`
	Created      int64      `json:"created"`
	Map          string     `json:"map"`
	Rules        wire.Rules `json:"rules"`
	TurnSeconds  int        `json:"turn_seconds"`
	Hints        bool       `json:"hints"`
	Key          game.Key   `json:"key"`
	Seats        []Occupant `json:"seats"`
	Host         game.Seat  `json:"host"`
	Invite       Digest     `json:"invite"`

	BankSeconds int    `json:"bank_seconds,omitempty"`
	Lobby       bool   `json:"lobby,omitempty"`    // it can be rearranged, and starts only when asked to
	Shuffle     bool   `json:"shuffle,omitempty"`  // the order of play is drawn at the start
	Wait        bool   `json:"wait,omitempty"`     // bots do not finish it while its people are absent
	Previous    string `json:"previous,omitempty"` // the game of which it is the rematch

	Start *wire.Position `json:"start,omitempty"` // the position that it begins in, instead of a deal
}

// Occupant is who has a seat.
type Occupant struct {
	Name   string `json:"name"`
	Player string `json:"player"`           // who decides: Human, or a strategy
	Secret Digest `json:"secret,omitempty"` // if the seat is a person's
	Colour *int   `json:"colour,omitempty"` // in the palette; nil for that of the seat's number
}

// Human is the Player of a seat whose person decides.
const Human = "human"

// Time is one moment, in milliseconds.
type Time struct {
	Wall int64 `json:"wall"` // since 1970
	// Served counts only the time for which the server was up, and so is what clocks go by.
	Served int64 `json:"served"`
}

// EntryKind says what an [Entry] does.
type EntryKind string

// The kinds of entry.
const (
	Joined     EntryKind = "joined"   // a person called Text takes Seat, with Secret
	Filled     EntryKind = "filled"   // before the start, the bot Player is given Seat, under the name Text
	Started    EntryKind = "started"  // the game begins
	Played     EntryKind = "played"   // Seat takes Actions; by its person, if there is a Request
	HandedOver EntryKind = "handover" // Player takes over Seat
	Missed     EntryKind = "missed"   // Seat runs out of time
	Said       EntryKind = "said"     // Seat says Text, perhaps only To one seat
	Rematched  EntryKind = "rematch"  // the game Text is this one's rematch
)

// The kinds of entry that need format 2; see [Upgraded].
const (
	Asked     EntryKind = "asked"     // Seat makes the request with the receipt Secret, whose content has the digest Text
	Arranged  EntryKind = "arranged"  // before the start, Arrangement replaces the seats and the terms
	Abandoned EntryKind = "abandoned" // the game is cancelled before its start
	Watched   EntryKind = "watched"   // Seat's person is there, so a bot that stands in may play a turn
	Assigned  EntryKind = "assigned"  // the host has the bot Player take over Seat
	Hurried   EntryKind = "hurried"   // the host has a stand-in finish Seat's turn
	Paused    EntryKind = "paused"
	Resumed   EntryKind = "resumed"
	Retimed   EntryKind = "retimed"   // Timing replaces the game's
	Cancelled EntryKind = "cancelled" // the host cancels a game under way
	Proposed  EntryKind = "proposed"  // Seat proposes Text, which may be about the seat To
	Agreed    EntryKind = "agreed"    // Seat agrees to the proposal Number
	Declined  EntryKind = "declined"  // Seat refuses or withdraws the proposal Number
	Carried   EntryKind = "carried"   // the proposal Number, which is Seat's, takes effect
	Claimed   EntryKind = "claimed"   // a person called Text takes Seat by its new link, with Secret
)

// Entry is one item of a game's history. It is stored as JSON.
type Entry struct {
	Kind EntryKind `json:"kind"`
	Time
	Seat    game.Seat    `json:"seat"`
	Request string       `json:"request,omitempty"`
	Actions wire.Actions `json:"actions,omitempty"`
	Player  string       `json:"player,omitempty"`
	Text    string       `json:"text,omitempty"`
	To      *game.Seat   `json:"to,omitempty"`
	Secret  Digest       `json:"secret,omitempty"`
	// Team keeps a message to the team of Seat.
	Team bool `json:"team,omitempty"`
	// Name is who said a message in a lobby, where seats change hands.
	Name string `json:"name,omitempty"`
	// Away and Number say on what terms, and for how many turns, a bot stands in for a person.
	Away        Away         `json:"away,omitempty"`
	Number      int          `json:"number,omitempty"`
	Arrangement *Arrangement `json:"arrangement,omitempty"`
	Timing      *Timing      `json:"timing,omitempty"`
	// Version and Check are the game's version and a checksum of its position
	// afterwards. They show whether a stored history still leads where it did.
	Version int    `json:"version"`
	Check   uint32 `json:"check,omitempty"`
}
