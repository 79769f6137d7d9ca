package record

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// ErrUnfinished is what [Record.Verify] returns for a record that is sound as far as it goes.
var ErrUnfinished = errors.New("the game is unfinished, so its key is not published and its dice were not checked")

// Replay plays the record through the rules with the dice as written, checks
// every hash and the result, and returns the game as it then stands.
//
// If visit is not nil it is called with the zero Entry for the opening position,
// and then after each entry. The game's events belong to the last action.
func (r *Record) Replay(visit func(g *game.Game, e Entry) error) (*game.Game, error) {
	g, err := game.New(r.config)
	if err != nil {
		return nil, atLine(1, err)
	}
	if visit == nil {
		visit = func(*game.Game, Entry) error { return nil }
	}
	if err := visit(g, Entry{}); err != nil {
		return nil, err
	}
	for _, e := range r.Entries {
		if err := e.replay(g); err != nil {
			return nil, atLine(e.Line, err)
		}
		if err := visit(g, e); err != nil {
			return nil, err
		}
	}
	if r.Finished() && (g.Next() != game.Nobody || !reflect.DeepEqual(*r.footer.Result, wire.FromResult(g.Referee()))) {
		return nil, atLine(r.footerLine, errors.New("the result is not the one that the actions lead to"))
	}
	return g, nil
}

func (e Entry) isAction() bool { return e.Action != game.Action{} }

func (e Entry) replay(g *game.Game) error {
	if !e.isAction() {
		return nil
	}
	if err := g.Replay(e.Seat, e.Action, e.luck); err != nil {
		return fmt.Errorf("the action cannot have happened: %w", err)
	}
	if checkpoint(g) != e.hash {
		return errors.New("the position does not match its hash: this line or one since the last turn was changed")
	}
	return nil
}

// Verify replays the record, and then derives the deal, every roll and every
// card again from the key. The key must match [Record.Commitment]; compare that
// with a hash noted when the game began.
//
// It vouches for the dice and the cards. What the key does not decide, such as
// the names, the rules and the players' choices, is only checked to be consistent.
func (r *Record) Verify() error {
	if _, err := r.Replay(nil); err != nil {
		return err
	}
	if !r.Finished() {
		return ErrUnfinished
	}
	_, err := r.derive(secrets{Key: r.footer.Key, Deal: r.footer.Deal}, r.footerLine)
	return err
}

// Resume returns a save's game where it left off, with the same dice to come,
// and a writer that adds to the save through out. If [Record.TornLine] is set,
// first cut the file back to [Record.Length].
func (r *Record) Resume(out io.Writer) (*game.Game, *Writer, error) {
	if r.save == nil {
		return nil, nil, errors.New("this is a record and not a save: it has no key to go on with")
	}
	if _, err := r.Replay(nil); err != nil {
		return nil, nil, err
	}
	g, err := r.derive(*r.save, 1)
	if err != nil {
		return nil, nil, err
	}
	w := newWriter(out, g, false)
	if r.unterminated {
		_, err = io.WriteString(out, "\n")
	}
	if err == nil && !r.Finished() {
		err = w.write(g) // the footer, if only that was lost
	}
	return g, w, err
}

// derive plays a record that has passed Replay again, by the keys on keyLine.
func (r *Record) derive(keys secrets, keyLine int) (*game.Game, error) {
	if keys.Key.Commitment() != r.Commitment {
		return nil, atLine(keyLine, errors.New("the key does not match the commitment in the header"))
	}
	config := r.config
	config.Key, config.Deal = keys.Key, keys.Deal
	if r.dealt {
		config.Start = nil
	}
	g, err := game.New(config)
	if err != nil {
		return nil, atLine(1, err)
	}
	if r.dealt && !reflect.DeepEqual(wire.FromStart(g.Position()), wire.FromStart(r.config.Start)) {
		return nil, atLine(1, errors.New("the opening position is not the one that the key deals"))
	}
	for _, e := range r.Entries {
		if !e.isAction() {
			continue
		}
		if err := g.Apply(e.Seat, e.Action); err != nil {
			return nil, atLine(e.Line, err)
		}
		if luck := g.Luck(); !slices.Equal(luck.Rolls, e.luck.Rolls) || !slices.Equal(luck.Drawn, e.luck.Drawn) {
			return nil, atLine(e.Line, errors.New("the dice or the card are not those that the key gives"))
		} else if !slices.EqualFunc(luck.Missions, e.luck.Missions, board.Mission.Equal) {
			return nil, atLine(e.Line, errors.New("the missions are not those that the key deals"))
		}
	}
	return g, nil
}
