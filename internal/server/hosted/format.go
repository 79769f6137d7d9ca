package hosted

import (
	"fmt"

	"github.com/sortie/sortie/game"
)

// latestFormat is the newest format of a stored game that this program reads.
const latestFormat = 3

// Upgraded is the kind of entry that stands before the first thing that needs the format
// Number. The first release knows no formats, but refuses the schema of any database that has one.
const Upgraded EntryKind = "upgraded"

// format returns the earliest format that can hold the entry.
func (e *Entry) format() int {
	switch e.Kind {
	case Joined, Filled, Started, Played, HandedOver, Missed, Said, Rematched, Upgraded:
		if !e.Team && (e.Kind != HandedOver || e.Away == "" && e.Number == 0) {
			return 1
		}
	}
	return 2
}

// format returns the earliest format whose readers play the game as it is meant.
func (s *Setup) format() int {
	if s.Start != nil {
		return 3
	}
	if s.Lobby || s.Wait || s.BankSeconds > 0 {
		return 2
	}
	return 1
}

func (c *Change) useFormat(format int) error {
	if format <= c.format {
		return nil
	}
	return c.add(Entry{Kind: Upgraded, Seat: game.Nobody, Number: format})
}

func (g *Game) upgrade(format int) error {
	if format > latestFormat {
		return fmt.Errorf("it is stored in format %d, and this program reads up to %d: upgrade Sortie", format, latestFormat)
	}
	g.format = format
	return nil
}
