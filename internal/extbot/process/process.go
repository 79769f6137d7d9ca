package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	longestLine = 1 << 20
	// exitGrace is how long a bot may take to leave once its input has ended.
	exitGrace = time.Second
)

// process is one run of a bot's command, with its three streams.
type process struct {
	cmd    *exec.Cmd
	kill   func() // ends the whole group
	trace  io.Writer
	stderr stderrLog

	input *os.File
	// backlog is the bot's own end of its input. What is left in it after the
	// bot has gone shows whether it read its request.
	backlog *os.File
	outputs []*os.File
	writers sync.WaitGroup
	readers sync.WaitGroup

	lines   chan []byte   // standard output; closed at its end
	tooLong bool          // why lines was closed
	exited  chan struct{} // closed once the whole group has been ended
}

// launch starts a command, which is killed when ctx ends.
func launch(ctx context.Context, words []string, trace io.Writer) (*process, *Fault) {
	var ends [6]*os.File // for each standard stream, the end to read and the end to write
	for i := 0; i < len(ends); i += 2 {
		var err error
		if ends[i], ends[i+1], err = os.Pipe(); err != nil {
			closeFiles(ends[:i]...)
			return nil, faultf(CannotStart, "%v", err)
		}
	}
	cmd := newCommand(words)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = ends[0], ends[3], ends[5]
	kill, err := startGroup(cmd)
	if err != nil {
		closeFiles(ends[:]...)
		return nil, cannotStart(words[0], err)
	}
	closeFiles(ends[3], ends[5])
	p := &process{
		cmd: cmd, kill: sync.OnceFunc(kill), trace: trace,
		backlog: ends[0], input: ends[1], outputs: []*os.File{ends[2], ends[4]},
		lines: make(chan []byte), exited: make(chan struct{}),
	}
	p.log('#', []byte("started "+strings.Join(words, " ")))
	release := context.AfterFunc(ctx, p.kill)
	p.readers.Go(func() { p.readOutput(ends[2]) })
	p.readers.Go(func() { p.readErrors(ends[4]) })
	go func() {
		_ = cmd.Wait() // the status is in cmd.ProcessState
		p.kill()       // at once, while its number cannot be another group's
		release()
		close(p.exited)
	}()
	return p, nil
}

func closeFiles(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// readOutput hands over each line with its line end, if it has one.
func (p *process) readOutput(output io.Reader) {
	defer close(p.lines)
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, longestLine)
	lines.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		length, _, err := bufio.ScanLines(data, atEnd)
		if length == 0 {
			return 0, nil, err
		}
		return length, data[:length], err
	})
	for lines.Scan() {
		p.log('<', lines.Bytes())
		p.lines <- bytes.Clone(lines.Bytes())
	}
	p.tooLong = errors.Is(lines.Err(), bufio.ErrTooLong)
}

func (p *process) readErrors(output io.Reader) {
	if p.trace == nil {
		_, _ = io.Copy(&p.stderr, output) // it ends when the pipe is closed
		return
	}
	for lines := bufio.NewReader(io.TeeReader(output, &p.stderr)); ; {
		line, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		p.log('!', line)
	}
}

// log writes one line of the trace.
func (p *process) log(mark rune, line []byte) {
	if p.trace != nil {
		fmt.Fprintf(p.trace, "[%d] %c %s\n", p.cmd.Process.Pid, mark, printable(string(bytes.TrimRight(line, "\r\n"))))
	}
}

// write sends data without blocking. The result gets the number of bytes that
// went into the pipe, once they all have or the input is closed.
func (p *process) write(data []byte) <-chan int {
	written := make(chan int, 1)
	p.writers.Go(func() {
		n, _ := p.input.Write(data)
		written <- n
	})
	return written
}

// exitsWithin waits for the process to end, and reports whether it did.
func (p *process) exitsWithin(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// stop ends the whole group and frees everything. It returns how many bytes of
// input the bot left unread, and the first line of output that nobody had taken.
func (p *process) stop() (unread int, untaken []byte) {
	p.kill()
	<-p.exited
	p.input.Close()
	p.writers.Wait()
	left, _ := io.Copy(io.Discard, p.backlog)
	// A child that has left the group could hold the outputs open for ever.
	impatience := time.AfterFunc(exitGrace, func() { closeFiles(p.outputs...) })
	untaken = <-p.lines
	for range p.lines {
	}
	p.readers.Wait()
	impatience.Stop()
	closeFiles(append(p.outputs, p.backlog)...)
	p.log('#', []byte("ended: "+p.cmd.ProcessState.String()))
	return int(left), untaken
}
