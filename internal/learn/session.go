// Package learn is the engine behind the Python package in python/, which starts
// it as "sortie env". They exchange one line each way for a request, and the
// arrays lie in a file that both have mapped into memory.
//
// The conversation is between those two alone, but an installed package must
// keep working: within a [Protocol], requests and fields are only added.
package learn

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Protocol numbers the conversation.
const Protocol = 1

// greeting is the first line of the output.
type greeting struct {
	Engine    string `json:"engine"`
	Protocols []int  `json:"protocols"`
	Layouts   []int  `json:"layouts"`
}

// request is a line of the input. An empty line is the request to step.
type request struct {
	Do string `json:"do"`

	// For "open".
	Layout    int        `json:"layout"`
	Count     int        `json:"count"`
	Threads   int        `json:"threads"`
	Map       string     `json:"map"`
	Rules     wire.Rules `json:"rules"`
	Opponents []string   `json:"opponents"`
	Players   int        `json:"players"`

	Seat     *int           `json:"seat"`
	Games    []int          `json:"games"`
	Seeds    []string       `json:"seeds"` // for each of Games; an empty one goes on with the series
	State    []byte         `json:"state"`
	Strategy string         `json:"strategy"`
	Format   string         `json:"format"`
	Source   *layout.Source `json:"source"`
	Say      string         `json:"say"`
}

// reply is a line of the output. One with nothing to say is an empty line.
type reply struct {
	Error    string              `json:"error,omitempty"`
	Warnings []string            `json:"warnings,omitempty"`
	Layout   *layout.Description `json:"layout,omitempty"`
	File     string              `json:"file,omitempty"`
	Arrays   []array             `json:"arrays,omitempty"`
	Actions  []int               `json:"actions,omitempty"`
	Data     []byte              `json:"data,omitempty"`
	Shape    []int               `json:"shape,omitempty"`

	// For a bot: either its line to the referee, or a question to its policy.
	Say  string `json:"say,omitempty"`
	Mask []byte `json:"mask,omitempty"`
	Seed string `json:"seed,omitempty"`
}

type session struct {
	ctx   context.Context
	in    *bufio.Reader
	out   io.Writer
	batch *batch
}

// Serve answers requests until the input ends. A request that is refused gets a
// reply with an error, and the session goes on.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &session{ctx: ctx, in: bufio.NewReaderSize(in, 64<<10), out: out}
	defer func() { s.batch.close() }()
	err := s.send(greeting{"sortie", []int{Protocol}, []int{layout.Version}})
	for err == nil {
		var line []byte
		if line, err = s.receive(); err == nil {
			err = s.answer(line)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

var emptyLine = []byte("\n")

// receive returns the next line, with its end.
func (s *session) receive() ([]byte, error) {
	if next, _ := s.in.Peek(1); len(next) == 1 && next[0] == '\n' {
		_, err := s.in.Discard(1)
		return emptyLine, err
	}
	return s.in.ReadBytes('\n')
}

func (s *session) send(message any) error {
	line, err := json.Marshal(message)
	if err == nil {
		_, err = s.out.Write(append(line, '\n'))
	}
	return err
}

// answer returns an error only if the session cannot go on.
func (s *session) answer(line []byte) error {
	if len(line) == 1 && s.batch != nil {
		err := s.batch.step()
		if err != nil || s.batch.hasFaults() {
			return s.report(reply{}, err)
		}
		_, err = s.out.Write(emptyLine)
		return err
	}
	var q request
	if err := json.Unmarshal(line, &q); err != nil {
		return s.report(reply{}, fmt.Errorf("the request cannot be read: %w", err))
	}
	switch q.Do {
	case "close":
		return io.EOF
	case "echo":
		return s.send(reply{Say: q.Say})
	case "play":
		return s.play(q.Source)
	}
	return s.report(s.do(&q))
}

func (s *session) report(r reply, err error) error {
	if err != nil {
		r = reply{Error: err.Error()}
	}
	r.Warnings = append(r.Warnings, s.batch.takeFaults()...)
	return s.send(r)
}

func (s *session) do(q *request) (r reply, err error) {
	b := s.batch
	switch {
	case q.Do == "open" && b == nil:
		if s.batch, r, err = open(s.ctx, q); err == nil {
			runtime.GOMAXPROCS(s.batch.threads) // a spare thread would spin at every step
		}
		return r, err
	case b == nil:
		return r, errors.New("no games are open")
	}
	if err := b.checkGames(q); err != nil {
		return r, err
	}
	switch q.Do {
	case "reset":
		err = b.reset(q.Games, q.Seeds)
	case "restore":
		err = b.restore(q.Games, q.State)
	case "advise":
		r.Actions, err = b.advise(s.ctx, q.Strategy)
	case "state":
		r.Data = b.episodes[q.Games[0]].State()
	case "sample":
		r.Data, err = b.episodes[q.Games[0]].Sample(keyOf(q.Seeds, 0))
	case "observe":
		r.Data, err = b.observe(q.Games[0], q.Seat)
	case "record":
		r.Data, err = b.record(s.ctx, q.Games[0])
	case "picture":
		r, err = b.picture(q.Games[0], q.Format)
	default:
		err = fmt.Errorf("this release of Sortie does not know the request %s: upgrade it", text.Quote(q.Do))
	}
	return r, err
}
