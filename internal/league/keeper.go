package league

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/text"
)

// MaxGames bounds the games of each version.
const MaxGames = 100_000

// Keeper is a league that this process alone may add to. It must be closed.
type Keeper struct {
	*League
	file   *os.File
	size   int64 // of the log's whole lines
	unlock func() error
}

// Open reads the league in a folder, or readies one.
func Open(dir string) (*Keeper, error) {
	path := LogPath(dir)
	// The log holds the seed and the bots' tracebacks.
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, text.FileError(filepath.Dir(path), err)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, text.FileError(path, err)
	}
	k := &Keeper{League: newLeague(dir), file: file}
	var locked bool
	if k.unlock, locked = filelock.TryLock(path); !locked {
		err = fmt.Errorf(`%s is in use by a "sortie league" that is still running`, dir)
	} else if k.size, err = k.read(file); err != nil {
		k.unlock()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return k, nil
}

// Close gives the league up. One that never began leaves nothing behind.
func (k *Keeper) Close() error {
	err := cmp.Or(k.file.Close(), k.unlock())
	if k.size == 0 {
		os.Remove(LogPath(k.Dir))
		os.Remove(filepath.Dir(LogPath(k.Dir))) // if it is empty
	}
	return text.FileError(LogPath(k.Dir), err)
}

// write puts a line on the disk. If it fails, all that was there before still is.
func (k *Keeper) write(line any) error {
	data, err := json.Marshal(line)
	if err != nil {
		return err
	}
	if err = k.file.Truncate(k.size); err == nil {
		_, err = k.file.WriteAt(append(data, '\n'), k.size)
	}
	if err == nil {
		err = k.file.Sync()
	}
	if err == nil {
		k.size += int64(len(data)) + 1
	}
	return text.FileError(LogPath(k.Dir), err)
}

func (k *Keeper) add(e entry) error {
	if !k.apply(e) {
		return errors.New("these results do not belong to the league's round")
	}
	return k.write(e)
}

// Agree says why the league cannot play by some terms: it has played by others.
func (l *League) Agree(terms *Terms) error {
	if l.games > 0 {
		if what := l.Difference(terms); what != "" {
			return fmt.Errorf("this league has played on %s, and its %s cannot change: games on other terms would not compare\n"+
				"leave those flags out, or begin anew by moving %s away", l.Terms, what, filepath.Join(l.Dir, Home))
		}
	}
	return terms.Check()
}

// Begin stores the terms and the settings of a run.
func (k *Keeper) Begin(terms *Terms, settings Settings) error {
	if err := k.Agree(terms); err != nil {
		return err
	}
	if k.Terms == nil || k.Difference(terms) != "" {
		k.League, k.size = newLeague(k.Dir), 0
		k.Terms = terms
		rules, err := terms.plan().RulesVersion()
		if err == nil {
			err = k.write(header{formatName, formatVersion, rules, terms})
		}
		if err != nil {
			return err
		}
	}
	if reflect.DeepEqual(settings, k.Settings) {
		return nil
	}
	return k.add(entry{Settings: &settings})
}

// Enter takes the verdicts on the entrants, and begins a round if the field has changed or lacks games.
func (k *Keeper) Enter(field []Version, rejected []Rejection) error {
	// A reason may differ from run to run, as by a clock's reading, and mean nothing new.
	same := func(a, b Rejection) bool { return a.Name == b.Name && a.Content == b.Content && a.Step == b.Step }
	if !slices.EqualFunc(rejected, k.Rejected, same) {
		if err := k.add(entry{Rejected: new(append([]Rejection{}, rejected...))}); err != nil {
			return err
		}
	}
	if k.goesOn(field) {
		return nil
	}
	draw := k.DrawFor(field)
	if k.draw == nil && k.bringsNothing(&draw) {
		return nil
	}
	return k.add(entry{Draw: &draw})
}

// bringsNothing reports whether a draw has no tables, and the field of the last round.
func (l *League) bringsNothing(d *Draw) bool {
	return len(d.Tables) == 0 && slices.EqualFunc(l.Standings(), d.Field, func(p Standing, v Version) bool { return p.version() == v })
}

// goesOn reports whether the round under way was drawn for this field.
func (l *League) goesOn(field []Version) bool {
	return l.draw != nil && l.draw.Games == l.Settings.Games && slices.Equal(l.draw.Field, field)
}

// endRound stores the standings of the round under way, if there is one.
func (k *Keeper) endRound(now time.Time) error {
	if k.draw == nil {
		return nil
	}
	round := Round{Time: now.UTC().Truncate(time.Second), Games: k.games, Players: k.standingsOf(k.draw.Field)}
	for _, earlier := range k.Rounds {
		round.Games -= earlier.Games
	}
	if round.Games == 0 && k.bringsNothing(k.draw) { // it only called off a draw that was not begun
		return nil
	}
	return k.add(entry{Round: &round})
}
