package cmdline

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// ReadRecord reads a record or a save. The path "-" is standard input, and "last" the latest save.
func ReadRecord(cmd *cobra.Command, path string) (*record.Record, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		path, err := terminal.FindSave(path)
		if err != nil {
			return nil, err
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	return UnlessInterrupted(cmd, func() (*record.Record, error) { return record.Read(in) })
}

// RecordPlayers returns a position file that has only a record's players.
func RecordPlayers(r *record.Record) *positionfile.File {
	var names []string
	for _, seat := range r.Seats {
		names = append(names, seat.Name)
	}
	return &positionfile.File{Players: positionfile.FitPlayers(names)}
}

// RecordSeat reads the name of a record's player, which may be cut short, or a seat's number from 1.
func RecordSeat(r *record.Record, typed string) (game.Seat, error) {
	if seat, err := RecordPlayers(r).Player(typed); err == nil || strings.Trim(typed, "0123456789 ") != "" {
		return seat, err
	}
	number, err := text.Whole("the seat", strings.TrimSpace(typed), 1, len(r.Seats))
	return game.Seat(number - 1), err
}
