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

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/extbot/sandbox"
)

const (
	longestLine = 1 << 20
	// exitGrace is how long a bot may take to leave once its input has ended.
	exitGrace = time.Second
)

// process is one run of a bot's command, with its three streams.
type process struct {
	cmd   *exec.Cmd
	box   *sandbox.Box // nil for a bot that is not confined
	kill  func()       // ends the whole group
	leave func()       // notes in its folder that it has ended
	trace io.Writer

	errors    *copier
	stderr    stderrLog
	errorLine errorLine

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

// launch starts a program, which is killed when ctx ends.
func launch(ctx context.Context, r recipe, options Options) (*process, error) {
	p := &process{cmd: r.command(), trace: options.Trace, leave: func() {}, lines: make(chan []byte), exited: make(chan struct{})}
	p.stderr.hide = r.hider(options.Sandbox != nil)
	if r.folder != "" {
		p.leave = folder.Attend(r.folder)
	}
	if err := p.start(r, options.Sandbox); err != nil {
		p.leave()
		return nil, err
	}
	p.log('#', []byte("started "+strings.Join(r.words, " ")))
	release := context.AfterFunc(ctx, p.kill)
	p.errors = &copier{from: p.outputs[1], to: &p.stderr}
	if p.trace != nil {
		p.errors.to = io.MultiWriter(&p.stderr, &p.errorLine)
		p.errorLine.log = p.log
	}
	p.readers.Go(func() { p.readOutput(p.outputs[0]) })
	p.readers.Go(p.errors.run)
	go func() {
		_ = p.cmd.Wait() // the status is in cmd.ProcessState
		p.kill()         // at once, while its number cannot be another group's
		release()
		close(p.exited)
	}()
	if p.box != nil {
		if err := p.box.Release(p.kill); err != nil {
			p.stop()
			return nil, sandbox.Explain(err, p.stderr.take())
		}
	}
	return p, nil
}

// start starts the command with its pipes, in a sandbox if there are limits.
func (p *process) start(r recipe, limits *sandbox.Limits) (err error) {
	var ends [6]*os.File // for each standard stream, the end to read and the end to write
	defer func() {
		if closeFiles(ends[3], ends[5]); err != nil {
			closeFiles(ends[:]...)
		}
	}()
	for i := 0; i < len(ends); i += 2 {
		if ends[i], ends[i+1], err = os.Pipe(); err != nil {
			return err
		}
	}
	if limits != nil {
		if p.box, err = r.confine(p.cmd, *limits); err != nil {
			return err
		}
		p.cmd = p.box.Cmd
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = ends[0], ends[3], ends[5]
	kill, err := startGroup(p.cmd)
	switch {
	case err != nil && p.box != nil:
		p.box.Close()
		return sandbox.Explain(err, "")
	case err != nil:
		return cannotStart(r.folder, r.words[0], err)
	}
	p.kill, p.backlog, p.input, p.outputs = sync.OnceFunc(kill), ends[0], ends[1], []*os.File{ends[2], ends[4]}
	return nil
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

// errorLine cuts standard error into lines for the trace.
type errorLine struct {
	log     func(mark rune, line []byte)
	unended []byte
}

func (l *errorLine) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		if l.unended = append(l.unended, piece...); piece[len(piece)-1] == '\n' || len(l.unended) > keptBytes {
			l.flush()
		}
	}
	return len(data), nil
}

func (l *errorLine) flush() {
	if len(l.unended) > 0 {
		l.log('!', l.unended)
		l.unended = l.unended[:0]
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
	if p.leave(); p.box != nil {
		p.box.Close()
	}
	p.errorLine.flush()
	p.log('#', []byte("ended: "+p.cmd.ProcessState.String()))
	return int(left), untaken
}
