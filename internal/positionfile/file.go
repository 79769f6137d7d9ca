// Package positionfile reads and writes the position file: a game's rules, players
// and board, and perhaps orders, as people type it. docs/positions.md describes it.
package positionfile

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

const (
	formatVersion = 2
	maxBytes      = 4 << 20
	maxMailBytes  = 32 << 20 // with its pictures
	maxProblems   = 1000
)

// File is a sound position file.
type File struct {
	Map     *board.Map
	MapName string            // as the file gives it
	Source  *mapsource.Source // where Map came from, with any warnings
	Rules   game.Rules        // the mode, and the options that the file gives
	Players []string          // by seat
	// Start has the file's orders as unsealed drafts.
	Start *game.Position
	// Partial is set for a file that holds only what Viewers may see: a team, a
	// player, or for a spectator none. A game started from it guesses the rest.
	Partial bool
	Viewers []game.Seat
	// BySymbol lists the cards of Start that the file gives without a territory.
	BySymbol []board.Card
	// Warnings name what is allowed but may be an oversight, such as lines of mails that were not taken for orders.
	Warnings []string
	// Resigning lists those whose order is to resign.
	Resigning []game.Seat
	// Understood has every line that gave orders, by seat and then as written.
	Understood []Understood
}

// Understood is a line of orders and what it was taken to mean.
type Understood struct {
	Seat        game.Seat
	Place, Text string
	Actions     []game.Action // none for "hold"
	Reworded    bool          // it is not in the file's own notation
}

// Shows reports whether the file holds what a seat sees.
func (f *File) Shows(s game.Seat) bool { return !f.Partial || slices.Contains(f.Viewers, s) }

// Config returns the game that starts from the position.
func (f *File) Config(key game.Key) game.Config {
	return game.Config{Map: f.Map, Rules: f.Rules, Players: len(f.Players), Start: f.Start, Key: key}
}

// Seat returns the seat of the player named, in any letter case.
func (f *File) Seat(name string) (game.Seat, error) {
	folded := text.Fold(name)
	if i := slices.IndexFunc(f.Players, func(player string) bool { return text.Fold(player) == folded }); i >= 0 {
		return game.Seat(i), nil
	}
	return game.Nobody, text.Unknown("player", name, f.Players)
}

// Player is [File.Seat] for a name that may be cut short, such as a first name.
func (f *File) Player(name string) (game.Seat, error) { return ordertext.Player(name, f.Players) }

// Owner returns the name of a seat, or "neutral".
func (f *File) Owner(s game.Seat) string {
	if s == game.Neutral {
		return neutral
	}
	return f.Players[s]
}

// Input is the content of one file.
type Input struct {
	Path string
	Data []byte
	// Player, for a file of orders, is whose it must be. If it is empty the
	// file says so itself, or else its name does.
	Player string
	// Map, for a position, is the map if the file names none. Empty is classic.
	Map string
	// MaxRounds, for a position, is a limit that the caller will put in the place of
	// the file's. If it allows the file's round, a game past its own limit goes on.
	MaxRounds *int
}

// Open reads a file, or for the path "-" stdin, up to the size limit.
func Open(path string, stdin io.Reader) (Input, error) { return open(path, stdin, maxBytes) }

// OpenOrders is [Open] for a player's own file, which may be a mail with pictures in it.
func OpenOrders(path string, stdin io.Reader) (Input, error) { return open(path, stdin, maxMailBytes) }

func open(path string, stdin io.Reader, limit int64) (Input, error) {
	if path == "-" {
		const name = "standard input"
		data, err := text.ReadAll(stdin, limit)
		return Input{Path: name, Data: data}, text.FileError(name, err)
	}
	data, err := text.ReadFile(path, limit)
	return Input{Path: path, Data: data}, err
}

// Parse reads a position file, and with it any files of one player's orders.
// Its error lists every problem, one a line, each with its file and line. A
// map file is looked for beside the position file, then in the working folder.
func Parse(in Input, orders ...Input) (*File, error) {
	var source *mapsource.Source
	file, err := parse(in, orders, func(name string) (_ *mapsource.Source, err error) {
		if source, err = mapsource.Open(name, filepath.Dir(in.Path), 0); err != nil {
			if source, _ = mapsource.Open(name, "", 0); source == nil {
				return nil, err
			}
		}
		return source, nil
	})
	if err != nil && source != nil {
		// The first release wrote a map's own names, whatever its .properties file said.
		if own := source.Untranslated(); own != nil {
			if file, err := parse(in, orders, func(string) (*mapsource.Source, error) { return own, nil }); err == nil {
				return file, nil
			}
		}
	}
	return file, err
}

// ParseOn is [Parse] for a caller that finds the map itself. It opens no file.
func ParseOn(in Input, openMap func(name string) (*mapsource.Source, error)) (*File, error) {
	return parse(in, nil, openMap)
}
