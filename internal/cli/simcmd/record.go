package simcmd

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// recordFile is one game's record. It takes its name only once it is whole.
type recordFile struct {
	*record.Writer
	game   *game.Game
	path   string
	file   *os.File
	buffer *bufio.Writer
}

// recordInto returns an [arena.Schedule.Watch] that writes each game to a file in dir.
func recordInto(dir string, entrants []arena.Entrant, seatNames []string) func(int, *game.Game, []int) (bot.Watcher, error) {
	return func(number int, g *game.Game, seating []int) (bot.Watcher, error) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, text.FileError(dir, err)
		}
		r := &recordFile{game: g, path: filepath.Join(dir, fmt.Sprintf("game-%06d.jsonl", number+1))}
		var err error
		if r.file, err = os.Create(r.path + ".part"); err != nil {
			return nil, text.FileError(r.path, err)
		}
		var seats []record.Seat
		for seat, entrant := range seating {
			seats = append(seats, record.Seat{Name: fmt.Sprintf("Seat %d", seat+1), Strategy: entrants[entrant].Name})
			if seatNames != nil {
				seats[seat].Name = seatNames[seat]
			}
		}
		r.buffer = bufio.NewWriterSize(r.file, 64<<10)
		if r.Writer, err = record.NewWriter(r.buffer, g, seats); err != nil {
			return nil, cmp.Or(r.Close(), err)
		}
		return r, nil
	}
}

func (r *recordFile) Close() error {
	defer os.Remove(r.file.Name())
	err := cmp.Or(r.buffer.Flush(), r.file.Close())
	if err == nil && r.game.Next() == game.Nobody {
		err = r.publish()
	}
	return text.FileError(r.path, err)
}

// publish gives the record its name, unless another game's record has it.
func (r *recordFile) publish() error {
	existing, err := os.ReadFile(r.path)
	if errors.Is(err, fs.ErrNotExist) {
		return os.Rename(r.file.Name(), r.path)
	}
	if written, _ := os.ReadFile(r.file.Name()); err == nil && string(written) != string(existing) {
		return errors.New("the record of another game is already there: choose an empty folder")
	}
	return err
}
