// Package recording makes the records of games between bots, with what they
// printed, and files them in a folder.
package recording

import (
	"bytes"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// mostPrinted is how much of one seat's prints a record keeps, besides those before a fault.
const mostPrinted = 256 << 10

// printer is a strategy that can tell what it has printed since it was last asked.
type printer interface{ Printed() string }

// Recorder is a [bot.Watcher] that keeps a game's record in memory.
type Recorder struct {
	writer   *record.Writer
	data     bytes.Buffer
	printers [game.MaxPlayers]printer
	kept     [game.MaxPlayers]int // bytes of prints
	entries  int
	prints   map[int]string // by entry
}

// Start begins the record of a game that has not yet had an action.
func Start(g *game.Game, seats []record.Seat) (r *Recorder, err error) {
	r = &Recorder{prints: map[int]string{}}
	r.writer, err = record.NewWriter(&r.data, g, seats)
	return r, err
}

// Seated implements [seating.Listener].
func (r *Recorder) Seated(s game.Seat, strategy seating.Strategy) {
	r.printers[s], _ = strategy.(printer)
}

// Applied implements [bot.Watcher].
func (r *Recorder) Applied(g *game.Game, s game.Seat, a game.Action) error {
	printed := r.printed(s)
	if printed != "" {
		before := r.kept[s]
		r.kept[s] += len(printed)
		if before > mostPrinted {
			printed = ""
		} else if r.kept[s] > mostPrinted {
			printed = "(The rest is left out: a record keeps " + text.Size(mostPrinted) + " of what one bot prints.)"
		}
	}
	r.note(printed)
	return r.writer.Applied(g, s, a)
}

// Replaced implements [bot.Watcher].
func (r *Recorder) Replaced(s game.Seat, strategy string) error {
	r.note("")
	return r.writer.Replaced(s, strategy)
}

// Faulted implements [bot.Watcher].
func (r *Recorder) Faulted(s game.Seat, reason string) error {
	r.note(r.printed(s))
	return r.writer.Faulted(s, reason)
}

func (r *Recorder) printed(s game.Seat) string {
	if s == game.Nobody || r.printers[s] == nil {
		return ""
	}
	return r.printers[s].Printed()
}

// note counts an entry, and keeps what was printed for it.
func (r *Recorder) note(printed string) {
	if printed != "" {
		r.prints[r.entries] = printed
	}
	r.entries++
}

// Bytes returns the record as far as the game has gone.
func (r *Recorder) Bytes() ([]byte, error) {
	if len(r.prints) == 0 {
		return r.data.Bytes(), nil
	}
	whole, err := record.Read(bytes.NewReader(r.data.Bytes()))
	if err != nil {
		return nil, err
	}
	for i, printed := range r.prints {
		whole.Entries[i].Printed = printed
	}
	var out bytes.Buffer
	err = whole.Rewrite(&out)
	return out.Bytes(), err
}

var _ bot.Watcher = (*Recorder)(nil)
