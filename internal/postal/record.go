package postal

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// byMail stands in a record where a bot's strategy would, as for a person at any other table.
const byMail = "human"

type step struct {
	seat   game.Seat
	action game.Action
}

// history is a game's start and its actions.
type history struct {
	config game.Config
	steps  []step
}

// Keep returns a game's record with a file's round added to it, or with the end
// that the file's result line gives. With no record so far, it begins one. If the
// round was the record's last it is played anew, and replaced is set.
func Keep(sofar []byte, file *positionfile.File) (whole []byte, replaced bool, err error) {
	h := opening(file)
	if len(sofar) > 0 {
		old, err := record.Read(bytes.NewReader(sofar))
		if err != nil {
			return nil, false, err
		}
		if len(old.Entries) > 0 {
			if h, replaced, err = upTo(old, file); err != nil {
				return nil, false, err
			}
		}
	}
	h.steps = append(h.steps, stepsOf(file)...)
	whole, err = h.write(file.Players)
	return whole, replaced, err
}

// BeginRecord returns the record of a game just dealt, unless that would take the place of one with rounds in it.
func BeginRecord(sofar []byte, players []string, g *game.Game) ([]byte, error) {
	if len(sofar) > 0 {
		if old, err := record.Read(bytes.NewReader(sofar)); err != nil {
			return nil, err
		} else if len(old.Entries) > 0 {
			return nil, errors.New("it is the record of another game: give the new game a file of its own")
		}
	}
	config := g.Config()
	return history{config: game.Config{Map: config.Map, Rules: config.Rules, Players: config.Players, Start: g.Position()}}.write(players)
}

// opening returns a history that starts at a file's position, before its orders.
func opening(file *positionfile.File) history {
	config, start := file.Config(game.Key{}), *file.Start
	start.Seats = slices.Clone(start.Seats)
	for s := range start.Seats {
		start.Seats[s].Orders, start.Seats[s].Sealed = nil, false
	}
	if start.Stopped != 0 {
		start.Phase, start.Stopped = 0, 0
	}
	config.Start = &start
	return history{config: config}
}

// stepsOf returns the actions of a file's round. [history.write] leaves out those that come to nothing.
func stepsOf(file *positionfile.File) []step {
	steps := []step{{game.Nobody, game.SetLastRound(file.Start.LastRound)}}
	if file.Start.Stopped != 0 {
		return append(steps, step{game.Nobody, game.Stop(file.Start.Stopped)})
	}
	for s, seat := range file.Start.Seats {
		for _, order := range seat.Orders {
			steps = append(steps, step{game.Seat(s), order})
		}
	}
	for _, s := range file.Resigning {
		steps = append(steps, step{s, game.Resign()})
	}
	for s := range game.Seat(len(file.Players)) {
		if !slices.Contains(file.Resigning, s) && slices.Contains(file.Start.Owners, s) {
			steps = append(steps, step{s, game.Seal()})
		}
	}
	return steps
}

// upTo returns a record's history as far as the position in a file, and whether the record goes further.
func upTo(r *record.Record, file *positionfile.File) (h history, further bool, err error) {
	due, err := game.New(opening(file).config)
	if err != nil {
		return h, false, err
	}
	round, reached, latest := file.Start.Round, false, 0
	var mismatch error
	_, err = r.Replay(func(g *game.Game, e record.Entry) error {
		if h.config.Map == nil {
			h.config = g.Config()
		}
		switch acted := e.Action != (game.Action{}); {
		case acted && reached:
			further = true
			if latest > round {
				return fmt.Errorf("it goes on past round %d, and only its last round can be resolved again: keep this one in a new record", round)
			}
		case acted:
			h.steps = append(h.steps, step{e.Seat, e.Action})
		}
		if latest = g.Referee().Round(); !reached && latest == round && g.Referee().Phase() == game.PhaseOrders {
			reached, mismatch = true, difference(g.Referee(), due.Referee(), file)
		}
		return nil
	})
	switch {
	case err != nil:
	case !slices.EqualFunc(r.Seats, file.Players, func(seat record.Seat, name string) bool { return seat.Name == name }):
		err = errors.New("it is the record of a game with other players")
	case !reached && latest < round && r.Finished():
		err = fmt.Errorf("its game ended in round %d, and this is round %d", latest, round)
	case !reached && latest < round:
		err = fmt.Errorf("it has come to round %d, and this is round %d: first resolve the rounds between again, with --record", latest, round)
	case !reached:
		err = fmt.Errorf("it has no simultaneous round %d", round)
	case mismatch != nil:
		err = fmt.Errorf("its round %d is not this position: %w. A record cannot hold a change made by hand: undo it, or go on in a new record", round, mismatch)
	}
	return h, further, err
}

// difference names the first thing in which a record's position is not the file's.
func difference(recorded, due *game.View, file *positionfile.File) error {
	if recorded.Players() != due.Players() || !mapsource.Same(recorded.Map(), due.Map()) {
		return errors.New("the map or the players differ")
	}
	for _, option := range game.Options() {
		// The neutral side is an option of the deal alone, which a position file may leave out.
		if was, is := recorded.Rules().Get(option.Name), due.Rules().Get(option.Name); was != is && option.Name != "neutral" {
			return fmt.Errorf("%s is %s there, and %s here", option.Name, was, is)
		}
	}
	holding := func(v *game.View, t board.Territory) string {
		if v.Owner(t) == game.Nobody {
			return "empty"
		}
		return fmt.Sprintf("%s's with %s", file.Owner(v.Owner(t)), text.Armies(v.Armies(t)))
	}
	for t := range board.Territory(due.Map().Size()) {
		if was, is := holding(recorded, t), holding(due, t); was != is {
			return fmt.Errorf("%s is %s there, and %s here", due.Map().Label(t), was, is)
		}
	}
	for s := range game.Seat(due.Players()) {
		if recorded.Capital(s) != due.Capital(s) {
			return fmt.Errorf("%s has another capital", file.Players[s])
		}
	}
	return nil
}

// write plays a history into a record. A simultaneous game has no chance in it, so its key is no secret.
func (h history) write(players []string) ([]byte, error) {
	h.config.Key = game.KeyOf("by mail")
	g, err := game.New(h.config)
	if err != nil {
		return nil, err
	}
	var seats []record.Seat
	for _, name := range players {
		seats = append(seats, record.Seat{Name: name, Strategy: byMail})
	}
	newWriter := record.NewWriter
	if slices.ContainsFunc(h.steps, func(s step) bool { return s.action.Kind() == game.KindStop }) {
		newWriter = record.NewStoppableWriter
	}
	var out bytes.Buffer
	w, err := newWriter(&out, g, seats)
	if err != nil {
		return nil, err
	}
	for _, s := range h.steps {
		if g.Next() == game.Nobody || s.action == game.SetLastRound(g.Referee().LastRound()) {
			continue
		}
		if err := g.Apply(s.seat, s.action); err != nil {
			return nil, err
		}
		if err := w.Applied(g, s.seat, s.action); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}
