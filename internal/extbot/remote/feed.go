package remote

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// state is what is used of a game's state; see docs/http-api.md.
type state struct {
	Status, Map       string
	Version           int
	Rules             wire.Rules
	Paused, Cancelled bool
	Seats             []struct {
		Name, Player string
		MustAct      bool `json:"must_act"`
		Misses       int
	}
	Position *wire.Position
	Result   *wire.Result
	You      *struct {
		Seat    game.Seat
		Draft   int
		Targets []struct {
			To      board.Territory
			Chooses bool
		}
	}
}

// news is a state, with the events since the last.
type news struct {
	state  state
	events []wire.Event
	// afresh marks the first after the server was out of reach.
	afresh bool
}

// heldBack is how long a stream may take to begin before a proxy is blamed.
const heldBack = 5 * time.Second

var errHeldBack = errors.New("the stream is held back")

// feed follows a game through any outage.
type feed struct {
	*client
	news    chan<- news
	version int // of the last state
	next    news
	polling bool
}

// run sends the news until ctx ends, or the server refuses the seat.
func (f *feed) run(ctx context.Context) error {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		f.next = news{afresh: true}
		listen := f.stream
		if f.polling {
			listen = f.poll
		}
		err := listen(ctx)
		if !f.next.afresh { // it has worked for a while
			wait = firstWait
		}
		switch {
		case errors.Is(err, errHeldBack):
			f.polling = true
		case !passes(err):
			return err
		case f.bearWith(ctx, err, wait) != nil:
			return ctx.Err()
		}
	}
}

func (f *feed) stream(outer context.Context) error {
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	beginning := time.AfterFunc(heldBack, func() { cancel(errHeldBack) })
	defer beginning.Stop()
	silence := time.AfterFunc(longestSilence, func() { cancel(errors.New("it has gone silent")) })
	defer silence.Stop()
	body, err := f.open(ctx, f.route(fmt.Sprint("/stream?after=", f.version)), nil)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer body.Close()
	lines, event := bufio.NewScanner(body), ""
	for lines.Buffer(nil, longestAnswer); lines.Scan(); silence.Reset(longestSilence) {
		silence.Stop() // the bot may be thinking
		if name, found := bytes.CutPrefix(lines.Bytes(), []byte("event:")); found {
			event = string(bytes.TrimSpace(name))
			beginning.Stop()
		} else if data, found := bytes.CutPrefix(lines.Bytes(), []byte("data:")); found {
			if err := f.take(outer, event, data); err != nil {
				return err
			}
		}
	}
	return cmp.Or(context.Cause(ctx), lines.Err(), io.EOF)
}

func (f *feed) poll(ctx context.Context) error {
	for wait := 0; ; wait = 20 {
		var answer struct {
			Events []struct {
				Event string
				Data  json.RawMessage
			}
		}
		// Chat is of no use here, and any that is due would cut the wait short.
		err := f.call(ctx, f.route(fmt.Sprintf("/poll?after=%d&wait=%d&chat=1000000", f.version, wait)), nil, &answer)
		for _, e := range answer.Events {
			if err == nil {
				err = f.take(ctx, e.Event, e.Data)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (f *feed) take(ctx context.Context, event string, data []byte) error {
	switch event {
	case "step":
		var step struct{ Events []wire.Event }
		err := json.Unmarshal(data, &step)
		f.next.events = append(f.next.events, step.Events...)
		return err
	case "state":
		if err := json.Unmarshal(data, &f.next.state); err != nil {
			return err
		}
		f.reached()
		select {
		case f.news <- f.next:
			f.version, f.next = f.next.state.Version, news{}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
