package process

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// Kind is the name of a fault.
type Kind string

// The faults of a bot process.
const (
	CannotStart   Kind = "cannot start"
	WrongVersion  Kind = "wrong version"
	Crash         Kind = "crash"
	Timeout       Kind = "timeout"
	NoFlush       Kind = "no flush"
	NotReading    Kind = "not reading"
	StdoutFlood   Kind = "stdout flood"
	StderrFlood   Kind = "stderr flood"
	StrayOutput   Kind = "stray output"
	WrongID       Kind = "wrong id"
	BadReply      Kind = "bad reply"
	IllegalAction Kind = "illegal action"
	GaveUp        Kind = "gave up"
	OverLimit     Kind = "over limit"
)

// Fault is a bot process's failure. Its texts are safe to show.
type Fault struct {
	Kind           Kind
	Reason         string
	Sent, Received string   // the last exchange, shortened
	Stderr         []string // its last lines
	Loading        bool     // it crashed before it had read any request
}

func faultf(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Reason: excerpt(fmt.Sprintf(format, args...))}
}

// Error gives the name and the reason on one line, and the evidence on those after it.
func (f *Fault) Error() string {
	lines := []string{string(f.Kind) + ": " + f.Reason}
	if f.Sent != "" {
		lines = append(lines, "sent:     "+f.Sent)
		if f.Received == "" {
			lines = append(lines, "received: (nothing)")
		} else {
			lines = append(lines, "received: "+f.Received)
		}
	}
	for _, line := range f.Stderr {
		lines = append(lines, "stderr:   "+line)
	}
	return strings.Join(lines, "\n")
}

// excerpt makes a line safe and short enough to show.
func excerpt(line string) string {
	const most = 300
	return printable(text.Shorten(strings.TrimRight(line, " \r\n"), most))
}

func printable(line string) string { return text.Safe(strings.ReplaceAll(line, "\t", "    ")) }
