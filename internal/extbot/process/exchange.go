package process

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"time"

	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/text"
)

const (
	// So many unwanted lines in a row are a flood on standard output.
	floodLines = 1000
	// So much on standard error while a reply is overdue is a flood there.
	floodBytes = 64 << 10
	// A failed bot is watched for so long at each step of finding out why.
	patience = 250 * time.Millisecond
	// A bot that has written nothing for so long has paused.
	pause = 50 * time.Millisecond
)

// limit is the time allowed for a reply, with the flag that sets it.
type limit struct {
	time.Duration
	flag string
	bank time.Duration // what is left of the time bank, beyond the limit
}

// exchange is one request and what came of it.
type exchange struct {
	*process
	limit          limit
	sent, received []byte
	written        <-chan int // nil once the whole request is in the pipe
	stderrBefore   int64
	stopped        bool
	greeting       bool     // it is the process's first
	preamble       [][]byte // what a bot printed as it loaded, before its first reply
	stderrLines    []string // set early where later lines would mislead
}

// ask sends a request and returns the reply to it. After a fault, call [exchange.fail].
func (x *exchange) ask(id int) (protocol.Reply, *Fault) {
	fault := x.await()
	reply, err := protocol.ParseReply(x.received)
	if len(x.preamble) > 0 && x.lacksReply(fault, err) {
		x.received = x.preamble[0]
		_, err = protocol.ParseReply(x.received)
		return reply, stray(err)
	}
	for _, line := range x.preamble {
		_, _ = x.stderr.Write(line) // it never fails
	}
	switch {
	case fault != nil:
		return protocol.Reply{}, fault
	case errors.Is(err, protocol.ErrNotJSON):
		return reply, x.unlessFlood(stray(err))
	case reply.ID == nil:
		return reply, x.unlessFlood(faultf(WrongID, `the reply has no "id"`))
	case reply.ID[0] == '"':
		return reply, x.unlessFlood(faultf(WrongID, `the reply's "id" must be a number, not a string`))
	case reply.Answers(id - 1):
		return reply, x.unlessFlood(faultf(WrongID, `the reply has the "id" of the request before`))
	case !reply.Answers(id):
		return reply, x.unlessFlood(faultf(WrongID, `the reply's "id" is not the request's`))
	case err != nil:
		return reply, faultf(BadReply, "%v", err)
	case reply.Error != "":
		return reply, faultf(GaveUp, "%s", reply.Error)
	}
	return reply, nil
}

func stray(err error) *Fault { return faultf(StrayOutput, "it printed a line that is %v", err) }

// lacksReply reports whether a preamble was all the answer that the bot had, and no other fault explains that.
func (x *exchange) lacksReply(fault *Fault, parsing error) bool {
	if fault == nil {
		return errors.Is(parsing, protocol.ErrNotJSON)
	}
	return fault.Kind == Timeout && x.received == nil || fault.Kind == Crash && x.exitsWithin(pause) && x.cmd.ProcessState.Success()
}

var namesID = regexp.MustCompile(`["']id["']`)

// isPreamble reports a line that comes before the first reply and is no attempt at one.
// A bot cannot keep such prints off standard output before its own code has run.
func (x *exchange) isPreamble(line []byte) bool {
	if !x.greeting || namesID.Match(line) {
		return false
	}
	_, err := protocol.ParseReply(line)
	return errors.Is(err, protocol.ErrNotJSON)
}

// await sends the request and receives the next line that is neither blank nor preamble.
func (x *exchange) await() *Fault {
	x.log('>', x.sent)
	x.stderrBefore = x.stderr.size()
	deadline := time.NewTimer(x.limit.Duration + x.limit.bank)
	defer deadline.Stop()
	x.written = x.write(x.sent)
	select {
	case <-x.written:
		x.written = nil
	case <-x.exited: // its output tells the rest
	case <-deadline.C:
		return x.overdue()
	}
	for range floodLines {
		select {
		case line, open := <-x.lines:
			switch {
			case !open && x.tooLong:
				return faultf(StdoutFlood, "it printed more than %s without ending the line", text.Size(longestLine))
			case !open:
				return x.crash()
			case protocol.Blank(line):
			case x.isPreamble(line):
				x.preamble = append(x.preamble, bytes.Clone(line[:min(len(line), keptBytes)]))
			default:
				x.received = line
				return nil
			}
		case <-deadline.C:
			return x.overdue()
		}
	}
	return flood()
}

func flood() *Fault {
	return faultf(StdoutFlood, "it printed line after line that is no reply")
}

// unlessFlood returns the fault of one unwanted line, unless many more follow it.
func (x *exchange) unlessFlood(fault *Fault) *Fault {
	lacking := floodLines - x.discard(floodLines, pause)
	x.kill() // the pause may have been our own, so what is left in the pipe counts too
	if x.discard(lacking, exitGrace) < lacking {
		return fault
	}
	return flood()
}

// discard takes up to most lines, until none comes within gap or [exitGrace] has passed. It returns how many.
func (x *exchange) discard(most int, gap time.Duration) (lines int) {
	for enough := time.After(exitGrace); lines < most; lines++ {
		select {
		case _, open := <-x.lines:
			if !open {
				return lines
			}
		case <-time.After(gap):
			return lines
		case <-enough:
			return lines
		}
	}
	return lines
}

func (x *exchange) crash() *Fault {
	if !x.exitsWithin(exitGrace) {
		return faultf(Crash, "it closed its standard output without replying")
	}
	if x.box != nil && x.box.Breach() != nil {
		return faultf(OverLimit, "%v", x.box.Breach())
	}
	return faultf(Crash, "it ended without replying (%v)", x.cmd.ProcessState)
}

// overdue finds out why no reply came in time. The game is lost whatever it finds.
//
// More spaces than a pipe holds are sent after the request. A bot that takes
// them all has gone back to reading, so it believes that it has replied: ending
// its input then brings out a reply that was stuck in a buffer.
func (x *exchange) overdue() *Fault {
	within := "within " + x.limit.String() + " (" + x.limit.flag + ")"
	if x.limit.bank > 0 {
		within += " and the " + x.limit.bank.Round(time.Millisecond).String() + " left of --time-bank"
	}
	select {
	case <-x.exited:
		return x.crash()
	default:
	}
	switch {
	case x.stderr.size()-x.stderrBefore > floodBytes:
		return faultf(StderrFlood, "it kept writing to standard error, and did not reply %s", within)
	case x.written != nil:
		return faultf(NotReading, "it did not read the request %s", within)
	}
	x.stderrLines = append([]string{}, x.stderr.lastLines()...)
	probe := x.write(bytes.Repeat([]byte(" "), 32*os.Getpagesize()))
	probed, reading := 0, false
	select {
	case probed = <-probe:
		reading = !x.receivesWithin(pause)
	case x.received = <-x.lines:
	case <-time.After(patience):
	}
	if reading {
		x.input.Close()
		x.receivesWithin(exitGrace)
	}
	unread, untaken := x.stop()
	if x.stopped = true; x.received == nil {
		x.received = untaken
	}
	if probed == 0 {
		probed = <-probe
	}
	switch {
	case x.received != nil && !bytes.HasSuffix(x.received, []byte("\n")):
		return faultf(NoFlush, "it printed something but no line end %s", within)
	case x.received != nil && reading:
		return faultf(NoFlush, "its reply did not come %s, but only when its input was closed", within)
	case x.received != nil:
		return faultf(Timeout, "its reply came, but not %s", within)
	case reading:
		return faultf(Timeout, "no reply %s: it read the request and waited for the next", within)
	case unread > probed:
		return faultf(NotReading, "it did not read the request %s", within)
	}
	return faultf(Timeout, "no reply %s", within)
}

func (x *exchange) receivesWithin(limit time.Duration) bool {
	select {
	case x.received = <-x.lines:
	case <-time.After(limit):
	}
	return x.received != nil
}

// fail ends the process, and adds the evidence to its fault.
func (x *exchange) fail(fault *Fault) {
	x.log('#', []byte("fault: "+string(fault.Kind)+": "+fault.Reason))
	if !x.stopped {
		unread, _ := x.stop()
		fault.Loading = x.greeting && fault.Kind == Crash && unread == len(x.sent)
	}
	fault.Reason = x.stderr.hide.Replace(fault.Reason)
	fault.Sent, fault.Received, fault.Stderr = excerpt(string(x.sent)), excerpt(x.stderr.hide.Replace(string(x.received))), x.stderrLines
	if fault.Stderr == nil {
		fault.Stderr = x.stderr.lastLines()
	}
	if fault.Loading && len(fault.Stderr) > 0 { // the request has nothing to do with it
		fault.Sent = ""
	}
}
