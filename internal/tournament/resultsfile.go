package tournament

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/jsonl"
	"github.com/sortie/sortie/internal/text"
)

const (
	resultsFormat = "sortie-results"
	// resultsVersion 2 adds the bots' version, the variants, the time bank and the sandbox. A file that needs none is still written as version 1.
	resultsVersion = 2
	// maxResultsLine bounds a line; the first holds every map.
	maxResultsLine = 256 << 20
	syncEvery      = time.Second
)

// resultsHeader is the first line of a results file.
type resultsHeader struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Rules    int      `json:"rules_version"`
	Bots     int      `json:"bots_version,omitempty"`
	Programs programs `json:"program_versions,omitempty"`
	Plan     *Plan    `json:"plan,omitempty"`
}

// resultsEntry is any later line.
type resultsEntry struct {
	Block
	sequel
}

// sequel is the number of games for the plan from here on, with any new versions of the bots that play them.
type sequel struct {
	Target   int      `json:"target"`
	Bots     int      `json:"bots_version,omitempty"`
	Programs programs `json:"program_versions,omitempty"`
}

// ResultsFile is a tournament on disk: JSON lines, only ever appended to. A last
// line cut short, by a crash or a full disk, is dropped and its block played again.
type ResultsFile struct {
	path     string
	disk     diskFile
	unlock   func() error
	size     int64 // of the whole lines
	due      []any // lines to write before the next blocks
	lastSync time.Time

	plan           *Plan
	rulesVersion   int
	bots           int      // the version that plays the next blocks
	botsPlayed     []int    // the versions that played those stored
	programs       programs // likewise, of the bots that are not built in
	programsPlayed []programs
	blocks         []Block
}

// diskFile is what a ResultsFile needs of an *os.File.
type diskFile interface {
	io.ReadWriteCloser
	Truncate(size int64) error
	Seek(offset int64, whence int) (int64, error)
	Sync() error
}

// OpenResultsFile reads the results file at path, if there is one, and keeps other
// tournaments out of it until Close.
func OpenResultsFile(path string) (*ResultsFile, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if errors.Is(err, os.ErrPermission) {
		if readable, readErr := os.Open(path); readErr == nil {
			file, err = readable, nil // a finished tournament can still be shown
		}
	}
	if err != nil {
		return nil, text.FileError(path, err)
	}
	f := &ResultsFile{path: path, disk: file}
	var locked bool
	if info, statErr := file.Stat(); statErr != nil || !info.Mode().IsRegular() {
		err = fmt.Errorf("%s: results need an ordinary file", path)
	} else if f.unlock, locked = filelock.TryLock(path); !locked {
		err = fmt.Errorf("%s is in use by a tournament that is still running", path)
	} else if err = f.read(); err != nil {
		f.unlock()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

// Plan returns the plan that the file was begun with, or nil if it is empty.
func (f *ResultsFile) Plan() *Plan { return f.plan }

func (f *ResultsFile) read() error {
	for line, err := range jsonl.Lines(f.disk, maxResultsLine) {
		switch {
		case err != nil:
			return text.FileError(f.path, err)
		case !line.Terminated() && (line.Number > 1 || beginsHeader(line.Data)):
			return nil
		case line.Number == 1:
			err = f.readHeader(line.Data)
		case !line.Blank():
			err = f.readEntry(line.Data)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", f.path, line.Number, err)
		}
		f.size = line.End
	}
	return nil
}

// beginsHeader tells a header that was cut short from somebody's other file.
func beginsHeader(line []byte) bool {
	start := []byte(`{"format":"` + resultsFormat + `"`)
	return len(line) > 1 && (bytes.HasPrefix(line, start) || bytes.HasPrefix(start, line))
}

func (f *ResultsFile) readHeader(line []byte) error {
	var header resultsHeader
	err := json.Unmarshal(line, &header)
	switch {
	case header.Format != resultsFormat:
		return errors.New("this is not a file of tournament results, and is left as it is")
	case header.Version > resultsVersion:
		return fmt.Errorf("these results have format version %d and this Sortie reads up to %d; use a newer one", header.Version, resultsVersion)
	case err != nil || header.Plan == nil:
		return errors.New("the tournament's plan is damaged")
	}
	if _, err := header.Plan.RulesVersion(); err != nil && header.Rules > game.Version {
		return laterRules(header.Rules)
	}
	f.plan, f.rulesVersion, f.bots, f.programs = header.Plan, header.Rules, cmp.Or(header.Bots, 1), header.Programs
	return nil
}

func laterRules(version int) error {
	return fmt.Errorf("this tournament was begun under rules version %d, and this Sortie plays up to version %d; use a newer one", version, game.Version)
}

func (f *ResultsFile) readEntry(line []byte) error {
	var entry resultsEntry
	switch err := json.Unmarshal(line, &entry); {
	case err != nil || entry.Target == 0 && entry.Games == nil:
		return errors.New("this line is damaged; delete it, and its games will be played again")
	case entry.Target != 0:
		f.plan.Games, f.bots = entry.Target, cmp.Or(entry.Bots, f.bots)
		if entry.Programs != nil {
			f.programs = entry.Programs
		}
	default:
		f.blocks, f.botsPlayed = append(f.blocks, entry.Block), including(f.botsPlayed, f.bots)
		if n := len(f.programsPlayed); n == 0 || !maps.Equal(f.programsPlayed[n-1], f.programs) {
			f.programsPlayed = append(f.programsPlayed, f.programs)
		}
	}
	return nil
}

func including[V comparable](versions []V, version V) []V {
	if slices.Contains(versions, version) {
		return versions
	}
	return append(versions, version)
}

// Begin returns the stored results of the schedule, and readies the file for
// the rest. The file must be empty or of the same plan, the number of games aside.
func (f *ResultsFile) Begin(schedule *Schedule) (*Results, error) {
	results, bots := NewResults(schedule), schedule.BotsVersion()
	if f.plan == nil {
		rulesVersion, err := schedule.RulesVersion()
		plan := schedule.Plan
		plan.Record = false // it is asked for by each run
		header := resultsHeader{resultsFormat, resultsVersion, rulesVersion, bots, plan.programsNow(nil), &plan}
		if bots == 0 && rulesVersion == 1 && plan.TimeBank == 0 && plan.SandboxMemory == 0 {
			header.Version = 1
		}
		f.due = []any{header}
		return results, err
	}
	if what := f.plan.Difference(schedule.Plan); what != "" {
		return nil, fmt.Errorf("%s holds another tournament (see its %s); name another file, or go on with that one by --resume", f.path, what)
	}
	for _, b := range f.blocks {
		if _, err := results.add(b); err != nil {
			return nil, text.FileError(f.path, err)
		}
	}
	f.blocks = nil
	if bots != 0 {
		results.BotsVersions = f.botsPlayed
	}
	if results.Edited = schedule.edited(f.programsPlayed); results.Finished() {
		return results, nil
	}
	if f.rulesVersion > game.Version {
		return nil, fmt.Errorf("%s: %w", f.path, laterRules(f.rulesVersion))
	}
	next := sequel{Target: schedule.Games}
	if bots != 0 {
		if results.BotsVersions = including(f.botsPlayed, bots); bots != f.bots {
			next.Bots = bots
		}
	}
	now := schedule.programsNow(f.programs)
	if results.Edited = schedule.edited(append(f.programsPlayed, now)); !maps.Equal(now, f.programs) {
		next.Programs = now
	}
	if next.Target != f.plan.Games || next.Bots != 0 || next.Programs != nil {
		f.due = []any{next}
	}
	return results, nil
}

// Append stores blocks. If it fails, all that was stored before is still there.
func (f *ResultsFile) Append(blocks []Block) error {
	lines := f.due
	for _, b := range blocks {
		lines = append(lines, b.WithoutRecords())
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	end, err := f.disk.Seek(0, io.SeekEnd)
	if err == nil && end != f.size {
		if err = f.disk.Truncate(f.size); err == nil {
			_, err = f.disk.Seek(f.size, io.SeekStart)
		}
	}
	if err == nil {
		_, err = f.disk.Write(data.Bytes())
	}
	if err != nil {
		return text.FileError(f.path, err)
	}
	f.size, f.due = f.size+int64(data.Len()), nil
	if time.Since(f.lastSync) < syncEvery {
		return nil
	}
	f.lastSync = time.Now()
	return text.FileError(f.path, f.disk.Sync())
}

// Close puts everything on the disk. A file without results is removed.
func (f *ResultsFile) Close() error {
	var err error
	if !f.lastSync.IsZero() {
		err = f.disk.Sync()
	}
	err = cmp.Or(err, f.disk.Close(), f.unlock())
	if f.size == 0 {
		os.Remove(f.path) // an empty file left behind would do no harm
	}
	return text.FileError(f.path, err)
}
