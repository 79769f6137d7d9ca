package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/jsonl"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

const (
	maxLine  = 64 << 20
	maxLines = 5_000_000
)

// Record is a record or a save that has been read, but not yet checked against
// the rules: see [Record.Replay]. Its names are safe to show in a terminal.
type Record struct {
	// Seats is who began in each seat.
	Seats []Seat
	// Commitment is the hash of the key, as written before the first action.
	Commitment string
	// Seed is what [NewSave] was given.
	Seed    string
	Entries []Entry
	// TornLine is the number of a last line that was cut off, as by a crash, and
	// so left out; 0 if there is none. Length counts the bytes before it.
	TornLine int
	Length   int64

	header       header
	config       game.Config // with Start and without keys
	dealt        bool
	save         *secrets
	footer       *line
	footerLine   int
	unterminated bool // the last line is whole but for its line break
}

// Entry is an action, a change of strategy or a fault: whichever is not zero.
type Entry struct {
	Line     int
	Seat     game.Seat
	Action   game.Action
	Strategy string
	Fault    string
	// Printed is what the seat's bot wrote to standard error before this action or fault. It keeps its line breaks.
	Printed string

	luck  game.Luck
	hash  string
	fault string // as written
}

// Finished reports whether the record runs to the game's end, and so has its key.
func (r *Record) Finished() bool { return r.footer != nil }

func atLine(n int, err error) error {
	if err == nil {
		return nil
	}
	return lineError{n, err}
}

// lineError is a fault on one line of a record.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e lineError) Unwrap() error { return e.err }
func (e lineError) Line() int     { return e.line }

// Read reads a record of this format version or an earlier one. Its errors name the line.
func Read(in io.Reader) (*Record, error) {
	r, empty := new(Record), true
	for l, err := range jsonl.Lines(in, maxLine) {
		switch {
		case err != nil:
			return nil, err
		case l.Number == 1:
			empty, err = false, r.readHeader(l.Data)
		case l.Number > maxLines:
			err = fmt.Errorf("a record may have at most %s lines", text.Number(maxLines))
		case l.Blank():
		case r.Finished():
			err = errors.New("the record goes on after its result")
		case l.Torn():
			r.TornLine = l.Number
			return r, nil
		default:
			err = r.readLine(l.Number, l.Data)
		}
		if err != nil {
			return nil, atLine(l.Number, err)
		}
		r.Length, r.unterminated = l.End, !l.Terminated()
	}
	if empty {
		return nil, errors.New("not a Sortie record: the file is empty")
	}
	return r, nil
}

func checkVersions(raw []byte) error {
	var v versions
	switch err := json.Unmarshal(raw, &v); {
	case bytes.HasPrefix(raw, []byte("\x1f\x8b")):
		return errors.New("the file is compressed with gzip: unpack it first, as with gunzip -k")
	case err != nil && bytes.Contains(raw, []byte(formatName)):
		return fmt.Errorf("damaged: %w", err)
	case err != nil && strings.Contains(text.Decode(raw), formatName):
		return errors.New("the record has been saved in another encoding: it must be UTF-8")
	case err != nil || v.Format != formatName || v.Version < 1 || v.RulesVersion < 1:
		return errors.New("not a Sortie record: it does not begin with a record's header")
	case v.Version > formatVersion:
		return fmt.Errorf("the record has format version %d, newer than the %d that this Sortie reads: upgrade Sortie", v.Version, formatVersion)
	case v.RulesVersion > game.Version:
		return fmt.Errorf("the record has rules version %d, newer than the %d that this Sortie plays: upgrade Sortie", v.RulesVersion, game.Version)
	}
	return nil
}

func (r *Record) readHeader(raw []byte) error {
	if err := checkVersions(raw); err != nil {
		return err
	}
	var h header
	if err := decode(raw, &h); err != nil {
		return err
	}
	m, mapErr := h.Map.Map()
	rules, rulesErr := h.Rules.Rules()
	start, startErr := h.Start.Position()
	if err := errors.Join(mapErr, rulesErr, startErr); err != nil {
		return err
	}
	h.Rules = wire.FromRules(rules)
	if err := checkFields(raw, h); err != nil {
		return err
	}
	r.header, r.config = h, game.Config{Map: m, Rules: rules, Players: len(h.Seats), Start: start}
	r.Commitment, r.dealt, r.save = text.Safe(h.Commitment), h.Dealt, h.Save
	if h.Save != nil {
		r.Seed = text.Safe(h.Save.Seed)
	}
	for _, s := range h.Seats {
		r.Seats = append(r.Seats, Seat{text.Safe(s.Name), text.Safe(s.Strategy)})
	}
	return nil
}

func (r *Record) readLine(n int, raw []byte) error {
	var l line
	if err := decode(raw, &l); err != nil {
		return err
	}
	if l.Result != nil {
		r.footer, r.footerLine = &line{Result: l.Result, Key: l.Key, Deal: l.Deal}, n
		return checkFields(raw, r.footer)
	}
	if l.Seat == nil || int(*l.Seat) >= len(r.Seats) || *l.Seat < 0 && l.Action == nil {
		return errors.New("damaged: the line names no seat of this game")
	}
	entry, meaning := Entry{Line: n, Seat: *l.Seat}, line{Seat: l.Seat}
	switch {
	case l.Action != nil:
		action, actionErr := l.Action.Action()
		rolls, rollsErr := wire.Rolls(l.Rolls)
		if err := errors.Join(actionErr, rollsErr); err != nil {
			return err
		}
		entry.Action, entry.luck, entry.hash = action, game.Luck{Rolls: rolls, Drawn: l.Drawn, Missions: wire.Missions(l.Missions)}, l.Hash
		meaning = actionLine(entry.Seat, action, entry.luck, l.Hash)
	case l.Strategy != "":
		entry.Strategy, meaning.Strategy = text.Safe(l.Strategy), l.Strategy
	case l.Fault != "":
		entry.Fault, entry.fault, meaning.Fault = text.Safe(l.Fault), l.Fault, l.Fault
	default:
		return errors.New(`damaged: a line needs one of "action", "strategy", "fault" and "result"`)
	}
	if r.header.Version >= printsVersion && entry.Strategy == "" {
		entry.Printed, meaning.Printed = text.SafeLines(l.Printed), l.Printed
	}
	r.Entries = append(r.Entries, entry)
	return checkFields(raw, meaning)
}
