package tournament

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/text"
)

const (
	storeFormat  = "sortie-results"
	storeVersion = 1
	// maxStoreLine bounds a line; the first holds every map.
	maxStoreLine = 256 << 20
	syncEvery    = time.Second
)

// storeHeader is the first line of a results file.
type storeHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Rules   int    `json:"rules_version"`
	Plan    *Plan  `json:"plan,omitempty"`
}

// storeEntry is any later line: a block, or a new number of games for the plan.
type storeEntry struct {
	Block
	Target int `json:"target"`
}

// Store is a results file: JSON lines, only ever appended to. A last line that
// was cut short, by a crash or a full disk, is dropped and its block played again.
type Store struct {
	path     string
	file     storeFile
	unlock   func() error
	size     int64 // of the whole lines
	due      []any // lines to write before the next blocks
	lastSync time.Time

	plan         *Plan
	rulesVersion int
	blocks       []Block
}

// storeFile is what a Store needs of an *os.File.
type storeFile interface {
	io.ReadWriteCloser
	Truncate(size int64) error
	Seek(offset int64, whence int) (int64, error)
	Sync() error
}

// OpenStore reads the results file at path, if there is one, and keeps other
// tournaments out of it until Close.
func OpenStore(path string) (*Store, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if errors.Is(err, os.ErrPermission) {
		if readable, readErr := os.Open(path); readErr == nil {
			file, err = readable, nil // a finished tournament can still be shown
		}
	}
	if err != nil {
		return nil, text.FileError(path, err)
	}
	s := &Store{path: path, file: file}
	var locked bool
	if info, statErr := file.Stat(); statErr != nil || !info.Mode().IsRegular() {
		err = fmt.Errorf("%s: results need an ordinary file", path)
	} else if s.unlock, locked = filelock.TryLock(path); !locked {
		err = fmt.Errorf("%s is in use by a tournament that is still running", path)
	} else if err = s.read(); err != nil {
		s.unlock()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return s, nil
}

// Plan returns the plan that the file was begun with, or nil if it is empty.
func (s *Store) Plan() *Plan { return s.plan }

func (s *Store) read() error {
	lines := bufio.NewScanner(s.file)
	lines.Buffer(nil, maxStoreLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
			return end, data[:end], nil
		}
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for number := 1; lines.Scan(); number++ {
		line := lines.Bytes()
		if line[len(line)-1] != '\n' && (number > 1 || beginsHeader(line)) {
			break // torn
		}
		read := s.readEntry
		if number == 1 {
			read = s.readHeader
		}
		if err := read(line); err != nil {
			return fmt.Errorf("%s:%d: %w", s.path, number, err)
		}
		s.size += int64(len(line))
	}
	return text.FileError(s.path, lines.Err())
}

// beginsHeader tells a header that was cut short from somebody's other file.
func beginsHeader(line []byte) bool {
	start := []byte(`{"format":"` + storeFormat + `"`)
	return len(line) > 1 && (bytes.HasPrefix(line, start) || bytes.HasPrefix(start, line))
}

func (s *Store) readHeader(line []byte) error {
	var header storeHeader
	err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &header)
	switch {
	case header.Format != storeFormat:
		return errors.New("this is not a file of tournament results, and is left as it is")
	case header.Version > storeVersion:
		return fmt.Errorf("these results have format version %d and this Sortie reads up to %d; use a newer one", header.Version, storeVersion)
	case err != nil || header.Plan == nil:
		return errors.New("the tournament's plan is damaged")
	}
	s.plan, s.rulesVersion = header.Plan, header.Rules
	return nil
}

func (s *Store) readEntry(line []byte) error {
	var entry storeEntry
	switch err := json.Unmarshal(line, &entry); {
	case len(bytes.TrimSpace(line)) == 0:
	case err != nil || entry.Target == 0 && entry.Games == nil:
		return errors.New("this line is damaged; delete it, and its games will be played again")
	case entry.Target != 0:
		s.plan.Games = entry.Target
	default:
		s.blocks = append(s.blocks, entry.Block)
	}
	return nil
}

// Begin returns the stored results of the schedule, and readies the file for
// the rest. The file must be empty or of the same plan, the number of games aside.
func (s *Store) Begin(schedule *Schedule) (*Results, error) {
	results := NewResults(schedule)
	if s.plan == nil {
		s.due = []any{storeHeader{storeFormat, storeVersion, game.Version, &schedule.Plan}}
		return results, nil
	}
	if what := s.plan.Difference(schedule.Plan); what != "" {
		return nil, fmt.Errorf("%s holds another tournament (see its %s); name another file, or go on with that one by --resume", s.path, what)
	}
	for _, b := range s.blocks {
		if _, err := results.add(b); err != nil {
			return nil, text.FileError(s.path, err)
		}
	}
	s.blocks = nil
	switch {
	case results.Finished():
	case s.rulesVersion != game.Version:
		return nil, fmt.Errorf("%s was begun under rules version %d, and this Sortie plays version %d", s.path, s.rulesVersion, game.Version)
	case s.plan.Games != schedule.Games:
		s.due = []any{map[string]int{"target": schedule.Games}}
	}
	return results, nil
}

// Append stores blocks. If it fails, all that was stored before is still there.
func (s *Store) Append(blocks []Block) error {
	lines := s.due
	for _, b := range blocks {
		lines = append(lines, b)
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	end, err := s.file.Seek(0, io.SeekEnd)
	if err == nil && end != s.size {
		if err = s.file.Truncate(s.size); err == nil {
			_, err = s.file.Seek(s.size, io.SeekStart)
		}
	}
	if err == nil {
		_, err = s.file.Write(data.Bytes())
	}
	if err != nil {
		return text.FileError(s.path, err)
	}
	s.size, s.due = s.size+int64(data.Len()), nil
	if time.Since(s.lastSync) < syncEvery {
		return nil
	}
	s.lastSync = time.Now()
	return text.FileError(s.path, s.file.Sync())
}

// Close puts everything on the disk. A file without results is removed.
func (s *Store) Close() error {
	var err error
	if !s.lastSync.IsZero() {
		err = s.file.Sync()
	}
	err = cmp.Or(err, s.file.Close(), s.unlock())
	if s.size == 0 {
		os.Remove(s.path) // an empty file left behind would do no harm
	}
	return text.FileError(s.path, err)
}
