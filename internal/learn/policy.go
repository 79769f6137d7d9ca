package learn

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/learn/layout"
)

// play turns the session into a bot. Python hands on each of the referee's
// lines, and is either told what to say or first asked for its policy's action.
// Without a source, each game is shown in a layout of its own.
func (s *session) play(source *layout.Source) error {
	p := &policy{session: s}
	if source != nil {
		var err error
		if p.layout, err = source.Layout(); err != nil {
			return s.send(reply{Error: err.Error()})
		}
		p.trained, p.news.Layout = true, new(p.layout.Describe())
	}
	if err := p.tell(); err != nil {
		return err
	}
	return cmp.Or(protocol.Serve(p, p, p), io.EOF)
}

// policy is the strategy whose decisions Python makes, and both ends of its
// conversation with the referee.
type policy struct {
	*session
	layout  *layout.Layout
	trained bool   // the layout is fixed
	news    reply  // what Python is yet to be told
	unread  []byte // of the referee's line
}

func (p *policy) tell() error {
	news := p.news
	p.news = reply{}
	return p.send(news)
}

// Read never goes past the end of a line, because the next may be an action.
func (p *policy) Read(buffer []byte) (n int, err error) {
	if len(p.unread) == 0 {
		p.unread, err = p.receive()
	}
	n = copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, err
}

// Write takes a whole reply to the referee.
func (p *policy) Write(line []byte) (int, error) {
	p.news.Say = string(line)
	return len(line), p.tell()
}

func (p *policy) Start(v *game.View, seed game.Key) (err error) {
	digits, _ := seed.MarshalText()
	p.news.Seed = string(digits)
	if l := p.layout; !p.trained && (l == nil || l.Map != v.Map() || l.Rules != v.Rules() || l.Players != v.Players()) {
		if p.layout, err = layout.New(layout.Version, v.Map(), v.Rules(), v.Players()); err != nil {
			return err
		}
		p.news.Layout = new(p.layout.Describe())
	}
	if err := p.layout.Misfit(v); err != nil {
		return fmt.Errorf("the policy cannot play here: %w", err)
	}
	return nil
}

func (p *policy) Decide(v *game.View) (game.Action, error) {
	l := p.layout
	if v.Phase() == game.PhaseDefend {
		return layout.Defence(v), nil
	}
	p.news.Data, p.news.Mask = bytesOf(l.Observe(v)), make([]byte, l.Actions())
	l.Mask(v, p.news.Mask)
	if err := p.tell(); err != nil {
		return game.Action{}, err
	}
	line, err := p.receive()
	if err != nil {
		return game.Action{}, err
	}
	number, err := strconv.ParseInt(string(bytes.TrimSpace(line)), 10, 64)
	return l.Action(v, number), err
}
