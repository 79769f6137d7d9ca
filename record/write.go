package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Writer records a game as it is played; it is a bot.Watcher. Each of its
// calls makes one Write of whole lines, and the last action brings the footer.
//
// It writes nothing that would not replay. It is an error if the game's events
// were off, if an earlier action was left out, or if a line is too long for [Read].
type Writer struct {
	out       io.Writer
	stoppable bool
	recorded  *game.Game // the game as far as it is written
	trial     *game.Game // working space, in which the next action is replayed
}

// newWriter returns a writer that goes on from where g stands.
func newWriter(out io.Writer, g *game.Game, stoppable bool) *Writer {
	w := &Writer{out, stoppable, new(game.Game), new(game.Game)}
	w.recorded.CopyFrom(g)
	return w
}

// NewWriter writes the header of a game that has not yet had an action, and turns its events on.
func NewWriter(out io.Writer, g *game.Game, seats []Seat) (*Writer, error) {
	return start(out, g, seats, nil, false)
}

// NewStoppableWriter is [NewWriter] for a game that may end by [game.Stop], which
// other writers refuse. The first release cannot read its record, and asks for an upgrade.
func NewStoppableWriter(out io.Writer, g *game.Game, seats []Seat) (*Writer, error) {
	return start(out, g, seats, nil, true)
}

// NewSave is [NewWriter] for a save, which [Record.Resume] can go on from. The
// seed, if the key came from one, is kept to be told when the game is over.
func NewSave(out io.Writer, g *game.Game, seats []Seat, seed string) (*Writer, error) {
	return start(out, g, seats, &secrets{g.Config().Key, g.Config().Deal, seed}, false)
}

func start(out io.Writer, g *game.Game, seats []Seat, save *secrets, stoppable bool) (*Writer, error) {
	if g == nil || g.Config().Players == 0 {
		return nil, errors.New("there is no game to record: make one with game.New")
	}
	v, config := g.Referee(), g.Config()
	if len(seats) != v.Players() {
		return nil, fmt.Errorf("the game has %d seats, and the record names %d", v.Players(), len(seats))
	}
	if opening, err := game.New(config); err != nil || !reflect.DeepEqual(opening.Position(), g.Position()) {
		return nil, errors.New("a record begins before the game's first action; to record from here, start a game from this position")
	}
	if config.Start != nil && config.Start.Stopped != 0 {
		return nil, fmt.Errorf("the game is already over (%s), so there is nothing to record", config.Start.Stopped)
	}
	g.KeepEvents(true)
	w, opening := newWriter(out, g, stoppable), wire.FromStart(g.Position())
	return w, w.write(g, header{
		versions: versionsFor(v.Rules(), opening, stoppable),
		Seats:    seats, Rules: wire.FromRules(v.Rules()), Commitment: config.Key.Commitment(), Dealt: config.Start == nil,
		Save: save, Start: opening, Map: wire.FromMapUnder(v.Rules(), v.Map()),
	})
}

// Applied records the action that g has just accepted.
func (w *Writer) Applied(g *game.Game, s game.Seat, a game.Action) error {
	if !g.EventsKept() {
		return errors.New("the action cannot be recorded: the game's events, which hold its dice and cards, were turned off")
	}
	if a.Kind() == game.KindStop && !w.stoppable {
		return errors.New("the record's format cannot hold a stopped game: begin it with NewStoppableWriter")
	}
	luck := g.Luck()
	w.trial.CopyFrom(w.recorded)
	if w.trial.Replay(s, a, luck) != nil || w.trial.Fingerprint() != g.Fingerprint() {
		return fmt.Errorf("the action %v does not lead from the record so far to this game: give the writer every action, once and in order", a)
	}
	if err := w.write(g, actionLine(s, a, luck, checkpoint(g))); err != nil {
		return err
	}
	w.recorded, w.trial = w.trial, w.recorded
	return nil
}

// Replaced records that a seat was handed to another strategy.
func (w *Writer) Replaced(s game.Seat, strategy string) error {
	return w.write(nil, line{Seat: &s, Strategy: cmp.Or(strategy, "unnamed")})
}

// Faulted records why a seat is about to be resigned.
func (w *Writer) Faulted(s game.Seat, reason string) error {
	return w.write(nil, line{Seat: &s, Fault: cmp.Or(reason, "unknown")})
}

// write writes lines, and after them the footer if g is given and over.
func (w *Writer) write(g *game.Game, lines ...any) error {
	if g != nil && g.Next() == game.Nobody {
		lines = append(lines, line{Result: new(wire.FromResult(g.Referee())), Key: g.Config().Key, Deal: g.Config().Deal})
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	for _, l := range lines {
		before := buffer.Len()
		if err := encoder.Encode(l); err != nil {
			return err
		}
		if buffer.Len()-before >= maxLine {
			return fmt.Errorf("that is too much to record: a line, with all the dice of its battle, may have at most %s", text.Size(maxLine))
		}
	}
	_, err := buffer.WriteTo(w.out)
	return err
}
