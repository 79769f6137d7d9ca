package record

import (
	"io"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Rewrite writes the record again, with each entry's Printed and Fault as they
// now stand. That is how prints are added, and how they are taken out of a copy
// for others. A record without any has the earliest format that holds its game.
func (r *Record) Rewrite(out io.Writer) error {
	h := r.header
	if slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Printed != "" }) {
		h.Version = printsVersion
	} else if h.Version == printsVersion {
		stopped := slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Action.Kind() == game.KindStop })
		h.Version = versionsFor(r.config.Rules, h.Start, stopped).Version
	}
	lines := []any{h}
	for _, e := range r.Entries {
		lines = append(lines, e.line())
	}
	if r.Finished() {
		lines = append(lines, r.footer)
	}
	return (&Writer{out: out}).write(nil, lines...)
}

func (e Entry) line() line {
	l := line{Seat: &e.Seat, Fault: e.Fault}
	switch {
	case e.isAction():
		l = actionLine(e.Seat, e.Action, e.luck, e.hash)
	case e.Strategy != "":
		return line{Seat: &e.Seat, Strategy: e.Strategy}
	case e.Fault == "":
		l.Fault = "unknown"
	case e.Fault == text.Safe(e.fault):
		l.Fault = e.fault
	}
	l.Printed = e.Printed
	return l
}
