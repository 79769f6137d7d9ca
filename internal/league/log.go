package league

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/jsonl"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

const (
	formatName    = "sortie-league"
	formatVersion = 1
	maxLine       = 256 << 20 // the first holds every map
)

// LogPath returns the file of a league's log.
func LogPath(dir string) string { return filepath.Join(dir, Home, "league.jsonl") }

// header is the log's first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Rules   int    `json:"rules_version"`
	Terms   *Terms `json:"terms"`
}

// entry is any later line. It has exactly one field.
type entry struct {
	Settings *Settings    `json:"settings,omitempty"`
	Rejected *[]Rejection `json:"rejected,omitempty"`
	// Draw replaces any that has not been played out.
	Draw *Draw `json:"draw,omitempty"`
	// Played has the games of one of the draw's tables, under the number of its deal.
	Played *tournament.Block `json:"played,omitempty"`
	Round  *Round            `json:"round,omitempty"`
}

// Read reads a league as it stands, even while it plays. A folder without a log holds one that has not begun.
func Read(dir string) (*League, error) {
	l := newLeague(dir)
	file, err := os.Open(LogPath(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err != nil {
		return nil, text.FileError(LogPath(dir), err)
	}
	defer file.Close()
	_, err = l.read(file)
	return l, err
}

// read returns the length of the whole lines. A last one that is cut short is left out.
func (l *League) read(in io.Reader) (size int64, err error) {
	for line, err := range jsonl.Lines(in, maxLine) {
		switch {
		case err != nil:
			return 0, text.FileError(LogPath(l.Dir), err)
		case !line.Terminated():
			return size, nil
		case line.Number == 1:
			err = l.readHeader(line.Data)
		case !line.Blank():
			var e entry
			if err = json.Unmarshal(line.Data, &e); err != nil || !l.apply(e) {
				err = errors.New("this line is damaged; restore the file from a backup, or delete this line and those after it to play their games again")
			}
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w", LogPath(l.Dir), line.Number, err)
		}
		size = line.End
	}
	return size, nil
}

func (l *League) readHeader(line []byte) error {
	var h header
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != formatName:
		return errors.New("this is not a league's log, and is left as it is")
	case h.Version > formatVersion:
		return fmt.Errorf("this league has format version %d and this Sortie reads up to %d; use a newer one", h.Version, formatVersion)
	case h.Rules > game.Version:
		return fmt.Errorf("this league plays rules version %d and this Sortie plays up to %d; use a newer one", h.Rules, game.Version)
	case err != nil || h.Terms == nil:
		return errors.New("the league's terms are damaged")
	}
	l.Terms = h.Terms
	return l.Terms.Check()
}

// apply takes an entry, and reports whether it can follow those before it.
func (l *League) apply(e entry) bool {
	switch {
	case e.Settings != nil:
		l.Settings = *e.Settings
		return l.Settings.Games >= 1 && l.Settings.Games <= MaxGames
	case e.Rejected != nil:
		l.Rejected = *e.Rejected
		return true
	case e.Draw != nil:
		return l.applyDraw(e.Draw)
	case e.Played != nil && l.draw != nil:
		return l.applyBlock(*e.Played)
	case e.Round != nil && l.draw != nil:
		sound := slices.EqualFunc(e.Round.Players, l.draw.Field, func(p Standing, v Version) bool { return p.version() == v })
		l.Rounds, l.draw = append(l.Rounds, *e.Round), nil
		return sound
	}
	return false
}

func (l *League) applyDraw(d *Draw) bool {
	for _, t := range d.Tables {
		if t.Deal != l.nextGame || !t.Fits(len(d.Field), len(l.Maps), len(l.Rules)) {
			return false
		}
		l.nextGame += t.Seats
	}
	for _, v := range d.Field {
		if l.numbers[v] != 0 {
			continue
		}
		l.versions = append(l.versions, v)
		for _, other := range l.versions {
			if other.Name == v.Name {
				l.numbers[v]++
			}
		}
	}
	l.draw = d
	return true
}

func (l *League) applyBlock(b tournament.Block) bool {
	at, found := slices.BinarySearchFunc(l.draw.Tables, b.Number, func(t tournament.Table, deal int) int { return t.Deal - deal })
	if _, repeated := l.blocks[b.Number]; !found || repeated || !l.draw.Tables[at].Holds(b.Games) {
		return false
	}
	l.blocks[b.Number] = block{l.draw.Tables[at], l.draw.Field, len(l.Rounds) + 1, b.Games}
	l.games += len(b.Games)
	return true
}
