// Package process plays a seat by asking another process, over the protocol.
// It guards the referee against a bot's mistakes, not against malice: the
// process runs with all the rights of its user.
package process

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/wire"
)

// The limits where [Options] gives none.
const (
	DefaultStartLimit = 10 * time.Second
	DefaultMoveLimit  = 2 * time.Second
)

// Options are the settings of a bot process. The zero value has the defaults.
type Options struct {
	StartLimit, MoveLimit time.Duration
	Trace                 io.Writer // gets the conversation a line at a time, from several goroutines
}

// Bot is a strategy that asks a process. One process serves game after game; a
// [Fault] ends it, and the next game gets a new one.
type Bot struct {
	ctx                   context.Context
	command               string
	words                 []string
	startLimit, moveLimit limit
	trace                 io.Writer

	process  *process // nil after a fault
	requests protocol.Encoder
	events   []wire.Event // since the last request
	out      bool         // the seat has left this game
	resigned bool         // of its own accord
	endFault error
}

// Start runs a command and greets it. The process ends with ctx, or with [Bot.Close].
func Start(ctx context.Context, command string, options Options) (*Bot, error) {
	words, err := Split(command)
	if err != nil {
		return nil, faultf(CannotStart, "%v", err)
	}
	b := &Bot{
		ctx: ctx, command: command, words: words, trace: options.Trace,
		startLimit: limit{cmp.Or(options.StartLimit, DefaultStartLimit), "--start-limit"},
		moveLimit:  limit{cmp.Or(options.MoveLimit, DefaultMoveLimit), "--move-limit"},
	}
	if err := b.revive(); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Bot) String() string { return "exec:" + b.command }

// revive starts a process unless one is running.
func (b *Bot) revive() error {
	if err := b.interrupted(); err != nil || b.process != nil {
		return err
	}
	process, fault := launch(b.ctx, b.words, b.trace)
	if fault != nil {
		return fault
	}
	b.process, b.requests = process, protocol.Encoder{}
	hello := protocol.Request{Type: protocol.Hello, RulesVersion: protocol.HelloRulesVersion, MoveLimit: max(b.moveLimit.Milliseconds(), 1)}
	return b.ask(hello, nil, b.startLimit, func(reply protocol.Reply) *Fault {
		if reply.Protocol != nil && *reply.Protocol != protocol.Version {
			return faultf(WrongVersion, "it speaks protocol %d, and this program speaks %d", *reply.Protocol, protocol.Version)
		}
		b.requests.MapOnce = reply.MapOnce
		return nil
	})
}

// interrupted returns an error that stops the game, and is no fault, once the context has ended.
func (b *Bot) interrupted() error {
	if err := b.ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", bot.ErrStop, err)
	}
	return nil
}

// ask makes one exchange. judge, if not nil, may find fault with the reply.
func (b *Bot) ask(r protocol.Request, v *game.View, within limit, judge func(protocol.Reply) *Fault) error {
	if v != nil {
		r.Events, b.events = b.events, b.events[:0]
	}
	x := exchange{process: b.process, limit: within, sent: b.requests.Encode(r, v)}
	reply, fault := x.ask(b.requests.ID())
	if fault == nil && judge != nil {
		fault = judge(reply)
	}
	if fault == nil {
		return nil
	}
	b.process = nil
	x.fail(fault)
	return cmp.Or[error](b.interrupted(), fault)
}

// Start tells the bot of its seat and its seed.
func (b *Bot) Start(v *game.View, seed game.Key) error {
	b.events, b.out, b.resigned, b.endFault = nil, false, false, nil
	if err := b.revive(); err != nil {
		return err
	}
	return b.ask(protocol.Request{Type: protocol.Start, Seed: &seed}, v, b.moveLimit, nil)
}

// Decide returns the bot's action, which is legal, or a [*Fault].
func (b *Bot) Decide(v *game.View) (action game.Action, err error) {
	if err := b.revive(); err != nil {
		return action, err
	}
	request := protocol.Request{Type: protocol.Decide, Legal: protocol.Legal(v)}
	err = b.ask(request, v, b.moveLimit, func(reply protocol.Reply) *Fault {
		if reply.Action == nil {
			return faultf(BadReply, `the reply has no "action" for phase %s`, v.Phase())
		}
		var err error
		if action, err = reply.Action.Action(); err != nil {
			return faultf(BadReply, "%v", err)
		}
		if err := v.Check(action); err != nil {
			return faultf(IllegalAction, "%v", err)
		}
		return nil
	})
	b.resigned = action == game.Resign()
	return action, err
}

// Observe keeps an event for the next request, and tells the bot when the game is over.
func (b *Bot) Observe(v *game.View, e game.Event) {
	if b.process == nil {
		return
	}
	if !b.out || e.Kind == game.EventOver {
		b.events = append(b.events, wire.FromEvent(e))
	}
	switch own := e.Seat == v.Seat(); {
	case e.Kind == game.EventOver:
		b.endFault = b.ask(protocol.Request{Type: protocol.End, Result: new(wire.FromResult(v))}, v, b.moveLimit, nil)
	case own && e.Kind == game.EventResign && !b.resigned: // the table found a fault
		b.process.stop()
		b.process = nil
	case own && (e.Kind == game.EventResign || e.Kind == game.EventEliminated):
		b.out = true
	}
}

// EndFault returns what went wrong, if anything, when the bot was told that its
// last game was over. That costs it no game, only its process.
func (b *Bot) EndFault() error { return b.endFault }

// Leave ends the bot's input, gives it a moment to exit, and ends its whole
// group. It reports whether the bot exited by itself.
func (b *Bot) Leave() (willingly bool) {
	if b.process == nil {
		return true
	}
	b.process.input.Close()
	willingly = b.process.exitsWithin(exitGrace)
	b.process.stop()
	b.process = nil
	return willingly
}

// Close is [Bot.Leave]. It never fails.
func (b *Bot) Close() error {
	b.Leave()
	return nil
}
