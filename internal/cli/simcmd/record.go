package simcmd

import (
	"cmp"
	"fmt"
	"os"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/record"
)

// recordFile saves one game's record when the game is over.
type recordFile struct {
	*recording.Recorder
	game   *game.Game
	dir    string
	number int
}

// recordInto returns an [arena.Schedule.Watch] that writes each game to a file in dir.
// A seat is called by its position file's name for it, or its player's NAME=, or its number.
func recordInto(dir string, players, seatNames []string) func(int, *game.Game, []int) (bot.Watcher, error) {
	return func(number int, g *game.Game, seating []int) (bot.Watcher, error) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, text.FileError(dir, err)
		}
		var seats []record.Seat
		for seat, player := range seating {
			entrant := tournament.ParseEntrant(players[player])
			seats = append(seats, record.Seat{Name: cmp.Or(entrant.Label, fmt.Sprintf("Seat %d", seat+1)), Strategy: entrant.Name()})
			if seatNames != nil {
				seats[seat].Name = seatNames[seat]
			}
		}
		recorder, err := recording.Start(g, seats)
		return &recordFile{recorder, g, dir, number + 1}, err
	}
}

func (r *recordFile) Close() error {
	if r.game.Next() != game.Nobody {
		return nil
	}
	data, err := r.Bytes()
	if err != nil {
		return err
	}
	return recording.Save(r.dir, r.number, data)
}
