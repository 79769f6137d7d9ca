package positionfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/text"
)

// recordHeader is how a record or a save begins.
var recordHeader = regexp.MustCompile(`^\s*\{\s*"format"\s*:\s*"sortie-record"`)

func parse(in Input, orders []Input, openMap func(string) (*mapsource.Source, error)) (*File, error) {
	p := &parser{File: File{MapName: cmp.Or(in.Map, "classic"), Start: &game.Position{Round: 1}}, openMap: openMap}
	if err := text.CheckPlain(in.Data); err != nil {
		return nil, text.FileError(in.Path, err)
	}
	if len(in.Data) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", in.Path)
	}
	if recordHeader.Match(in.Data) {
		return nil, fmt.Errorf("%s: this is the record of a game, not a position: take one from it with \"sortie replay RECORD --position-at ROUND:SEAT\", or with \"This position\" in its replay on the page", in.Path)
	}
	sections := p.split(in)
	if !resemblesPosition(sections) {
		return nil, fmt.Errorf(`%s: this is no position file: it has neither a line "players:" nor a section [position]`, in.Path)
	}
	// Without the map and the players, every later line would be a problem too.
	if p.readHeader(sections[0]) {
		p.readSections(sections)
		boardIsSound := len(p.problems) == 0 && p.checkStart(sections[0].line)
		if boardIsSound && p.heedLimit(in.MaxRounds) {
			return &p.File, nil // any orders are for a round that never comes
		}
		p.readOrders(sections, orders, boardIsSound)
		if p.readSealed() && len(p.problems) == 0 {
			p.checkStart(p.given["sealed"])
		}
		if len(sections) > 1 {
			p.explainStraySettings(sections[1].line)
		}
	}
	if len(p.problems) > 0 {
		return nil, p.err()
	}
	return &p.File, nil
}

// resemblesPosition reports whether a file's faults are worth listing line by line.
func resemblesPosition(sections []section) bool {
	return slices.ContainsFunc(sections, func(s section) bool { return s.name == "position" }) ||
		slices.ContainsFunc(sections[0].lines, func(l line) bool { return slices.Contains(firstKeys, l.key()) && l.key() != "round" })
}

// parser holds what has been read so far.
type parser struct {
	File
	openMap     func(string) (*mapsource.Source, error)
	given       map[string]setting // the header, by key
	territories *text.Names
	found       map[string]board.Territory // by what was typed, folded
	files       int
	problems    []problem

	naming       bool // the phase asks for a capital
	ending       game.Ending
	winner       game.Seat
	missionLines [game.MaxPlayers]line
}

type problem struct {
	line
	err error
}

// fail notes a problem, if err is one, and reports whether it was.
func (p *parser) fail(at line, err error) bool {
	if err != nil {
		p.problems = append(p.problems, problem{at, err})
	}
	return err != nil
}

func (p *parser) failf(at line, format string, args ...any) { p.fail(at, fmt.Errorf(format, args...)) }

func (p *parser) warnf(at line, format string, args ...any) {
	if len(p.Warnings) < maxProblems {
		p.Warnings = append(p.Warnings, at.place()+": "+fmt.Sprintf(format, args...))
	}
}

func (p *parser) swamped() bool { return len(p.problems) >= maxProblems }

func (p *parser) err() error {
	slices.SortStableFunc(p.problems, func(a, b problem) int { return cmp.Or(a.file-b.file, a.number-b.number) })
	var errs []error
	for _, problem := range p.problems[:min(len(p.problems), maxProblems)] {
		errs = append(errs, fmt.Errorf("%s: %w", problem.place(), problem.err))
	}
	if p.swamped() {
		errs = append(errs, fmt.Errorf("stopped after %s problems", text.Number(maxProblems)))
	}
	return errors.Join(errs...)
}

func (p *parser) territory(typed string) (board.Territory, error) {
	if t, ok := p.found[text.Fold(typed)]; ok {
		return t, nil
	}
	i, err := p.territories.Find(typed)
	if err == nil {
		p.found[text.Fold(typed)] = board.Territory(i)
	}
	return board.Territory(i), err
}
