// Package process plays a seat by asking another process, over the protocol.
// It guards the referee against a bot's mistakes, not against malice: outside a
// sandbox the process runs with all the rights of its user.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/extbot/sandbox"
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
	// TimeBank is each game's reserve for the replies that take longer than MoveLimit.
	TimeBank time.Duration
	Sandbox  *sandbox.Limits // nil for none
	Trace    io.Writer       // gets the conversation a line at a time, from several goroutines
}

// Bot is a strategy that asks a process. One process serves game after game; a
// [Fault] ends it, and the next game gets a new one.
type Bot struct {
	ctx     context.Context
	program Program
	recipe  recipe
	options Options

	process  *process // nil after a fault
	requests protocol.Encoder
	events   []wire.Event // since the last request
	out      bool         // the seat has left this game
	resigned bool         // of its own accord
	endFault error
	result   *wire.Result

	hasMap  bool          // this process has answered a request that carried a map
	bank    time.Duration // what is left in this game
	printed string        // by a process that has ended
}

// Start runs a program and greets it. The process ends with ctx, or with [Bot.Close].
func Start(ctx context.Context, program Program, options Options) (*Bot, error) {
	options.StartLimit, options.MoveLimit = cmp.Or(options.StartLimit, DefaultStartLimit), cmp.Or(options.MoveLimit, DefaultMoveLimit)
	b := &Bot{ctx: ctx, program: program, options: options, bank: options.TimeBank}
	var err error
	if b.recipe, err = program.prepare(ctx, options.Sandbox); err != nil {
		return nil, b.notStarted(err)
	}
	if err := b.revive(); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Bot) String() string { return b.program.String() }

// notStarted makes an error the bot's fault, unless it is the sandbox's: that stops the game.
func (b *Bot) notStarted(err error) error {
	if errors.Is(err, sandbox.ErrUnavailable) {
		return cmp.Or[error](b.interrupted(), stopError{err})
	}
	fault, isFault := errors.AsType[*Fault](err)
	if !isFault {
		fault = faultf(CannotStart, "%v", err)
	}
	return cmp.Or[error](b.interrupted(), fault)
}

// stopError is a [bot.ErrStop] in the words of its cause.
type stopError struct{ error }

func (e stopError) Unwrap() []error { return []error{bot.ErrStop, e.error} }

// revive starts a process unless one is running.
func (b *Bot) revive() error {
	if err := b.interrupted(); err != nil || b.process != nil {
		return err
	}
	process, err := launch(b.ctx, b.recipe, b.options)
	if err != nil {
		return b.notStarted(err)
	}
	b.process, b.requests, b.hasMap = process, protocol.Encoder{}, false
	hello := protocol.Request{Type: protocol.Hello, RulesVersion: protocol.HelloRulesVersion, MoveLimit: max(b.options.MoveLimit.Milliseconds(), 1)}
	return b.ask(hello, nil, func(reply protocol.Reply) *Fault {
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

// limitFor returns the time allowed for the next reply. A bot may study its first map for as long as it may take to start.
func (b *Bot) limitFor(r protocol.Request) limit {
	switch {
	case r.Type == protocol.Hello:
		return limit{b.options.StartLimit, "--start-limit", 0}
	case r.Type == protocol.Start && !b.hasMap && b.options.StartLimit > b.options.MoveLimit:
		return limit{b.options.StartLimit, "--start-limit", b.bank}
	}
	return limit{b.options.MoveLimit, "--move-limit", b.bank}
}

// ask makes one exchange. judge, if not nil, may find fault with the reply.
func (b *Bot) ask(r protocol.Request, v *game.View, judge func(protocol.Reply) *Fault) error {
	if v != nil {
		r.Events, b.events = b.events, b.events[:0]
	}
	if b.options.TimeBank > 0 {
		r.TimeBank = new(b.bank.Milliseconds())
	}
	x := exchange{process: b.process, limit: b.limitFor(r), sent: b.requests.Encode(r, v), greeting: r.Type == protocol.Hello}
	began := time.Now()
	reply, fault := x.ask(b.requests.ID())
	b.bank = max(0, b.bank-max(0, time.Since(began)-x.limit.Duration))
	b.hasMap = v != nil
	if fault == nil && judge != nil {
		fault = judge(reply)
	}
	if fault == nil {
		return nil
	}
	x.fail(fault)
	b.bury()
	return cmp.Or[error](b.interrupted(), fault)
}

// bury forgets a process that has been stopped, all but its last words.
func (b *Bot) bury() { b.printed, b.process = b.Printed(), nil }

// Printed returns what the bot has written to standard error in this game since
// the last call, fit to show. After [Bot.Decide] it holds all that was written
// before the reply. Of much text it keeps the start and the end.
func (b *Bot) Printed() string {
	printed := b.printed
	if b.printed = ""; b.process != nil {
		b.process.errors.catchUp()
		printed = strings.Trim(printed+"\n"+b.process.stderr.take(), "\n")
	}
	return printed
}

// Start tells the bot of its seat and its seed.
func (b *Bot) Start(v *game.View, seed game.Key) error {
	b.events, b.out, b.resigned, b.endFault = nil, false, false, nil
	if b.bank, b.printed = b.options.TimeBank, ""; b.hasMap {
		b.Printed() // it belongs to the last game
	}
	if err := b.revive(); err != nil {
		return err
	}
	return b.ask(protocol.Request{Type: protocol.Start, Seed: &seed}, v, nil)
}

// Decide returns the bot's action, which is legal, or a [*Fault].
func (b *Bot) Decide(v *game.View) (action game.Action, err error) {
	if err := b.revive(); err != nil {
		return action, err
	}
	request := protocol.Request{Type: protocol.Decide, Legal: protocol.Legal(v)}
	err = b.ask(request, v, func(reply protocol.Reply) *Fault {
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
		b.endFault = b.ask(protocol.Request{Type: protocol.End, Result: cmp.Or(b.result, new(wire.FromResult(v)))}, v, nil)
	case own && e.Kind == game.EventResign && !b.resigned: // the table found a fault
		b.process.stop()
		b.bury()
	case own && (e.Kind == game.EventResign || e.Kind == game.EventEliminated):
		b.out = true
	}
}

// KnowResult gives the result to tell, where the view has been rebuilt from a position and so lacks the game's past.
func (b *Bot) KnowResult(result *wire.Result) { b.result = result }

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
	b.bury()
	return willingly
}

// Close is [Bot.Leave]. It never fails.
func (b *Bot) Close() error {
	b.Leave()
	return nil
}
