package folder

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/text"
)

// Version returns twelve hexadecimal digits that stand for what a bot's author
// has put in its folder. Code always counts, and logs, caches and hidden files
// never do. Any other file counts as it was before the bot wrote to it, which
// is known if the bot ran under [Attend].
func Version(dir string) (string, error) {
	files, err := settle(dir)
	digests := map[string]string{}
	for name, file := range files {
		digests[name] = file.Authored
	}
	if err != nil {
		return "", err
	}
	return versionOf(digests), nil
}

const (
	ledgerName    = "files.json"
	ledgerVersion = 1
)

// ledger is what is known of a folder's files. It is kept in the folder, so that it goes with a copy.
type ledger struct {
	Version int              `json:"version"`
	Files   map[string]known `json:"files"`
}

type known struct {
	// Authored is the digest of what the author gave, or "" for a file that the bot made.
	Authored string `json:"authored,omitempty"`
	// Digest, Size and Changed are the file as it was last seen. Changed is 0
	// if that was so soon after a change that the next might leave the same time.
	Digest  string `json:"digest"`
	Size    int64  `json:"size"`
	Changed int64  `json:"changed_ns,omitempty"`
}

// coarsestClock is the step of the file times of the coarsest file system.
const coarsestClock = 2 * time.Second

// settling has a mutex for each folder.
var settling sync.Map

// settle looks at a folder's files, and notes who changed them since the last look.
func settle(dir string) (map[string]known, error) {
	mutex, _ := settling.LoadOrStore(cmp.Or(absolute(dir), dir), new(sync.Mutex))
	mutex.(*sync.Mutex).Lock()
	defer mutex.(*sync.Mutex).Unlock()

	var before ledger
	own, err := openOwn(dir)
	if err == nil { // else the bot has never run here
		defer own.Close()
		defer lock(own)()
		before = readLedger(own)
	}
	files, err := list(dir)
	if err != nil {
		return nil, err
	}
	now := map[string]known{}
	for name, info := range files {
		if now[name], err = look(dir, name, info, before); err != nil {
			return nil, text.FileError(text.Safe(name), err)
		}
	}
	if own == nil {
		return now, nil
	}
	// A run may begin and write at any moment, so the runs and the times are read after the contents.
	runs := runsIn(own)
	for name, file := range now {
		if file.Digest != before.Files[name].Digest && !during(runs, lastWritten(dir, name, files[name])) {
			file.Authored = file.Digest
			now[name] = file
		}
	}
	// Where the ledger cannot be written, the marks of the runs stay to tell the same.
	if before.Files != nil && maps.Equal(before.Files, now) || writeLedger(own, now) == nil {
		forgetEnded(own, runs)
	}
	return now, nil
}

// lock keeps other processes from the ledger, but does not wait long for one that is stuck.
func lock(own *os.Root) (unlock func()) {
	const name = "lock"
	if info, err := own.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return func() {}
	}
	for enough := time.Now().Add(2 * time.Second); time.Now().Before(enough); time.Sleep(2 * time.Millisecond) {
		if unlock, ok := filelock.TryLock(filepath.Join(own.Name(), name)); ok {
			return func() { _ = unlock() }
		}
	}
	return func() {}
}

func absolute(dir string) string {
	path, _ := filepath.Abs(dir)
	return path
}

// look reads a file, unless it is as the ledger has it. It takes only code and a new ledger's files for the author's.
func look(dir, name string, info fs.FileInfo, before ledger) (file known, err error) {
	last := before.Files[name]
	file = known{Authored: last.Authored, Size: info.Size(), Changed: info.ModTime().UnixNano()}
	// Code is always read: an archive can bring new code of the same size and time.
	if !isCode(name) && file.Size == last.Size && file.Changed == last.Changed && last.Changed != 0 {
		return last, nil
	}
	if time.Since(info.ModTime()) < coarsestClock {
		file.Changed = 0
	}
	file.Digest, err = digestOf(filepath.Join(dir, name))
	if isCode(name) || before.Files == nil {
		file.Authored = file.Digest
	}
	return file, err
}

// lastWritten returns a file's time as it is now, or as it was listed if it has gone.
func lastWritten(dir, name string, listed fs.FileInfo) time.Time {
	if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
		return info.ModTime()
	}
	return listed.ModTime()
}

func openOwn(dir string) (*os.Root, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Lstat(Own); err != nil || !info.IsDir() {
		return nil, fs.ErrNotExist
	}
	return root.OpenRoot(Own)
}

// readLedger takes a ledger that it cannot read for none, so that every file counts as it is.
func readLedger(own *os.Root) (l ledger) {
	data, err := readStart(own, ledgerName, 16<<20)
	if err != nil || json.Unmarshal(data, &l) != nil || l.Version != ledgerVersion {
		return ledger{}
	}
	return l
}

func writeLedger(own *os.Root, files map[string]known) error {
	data, err := json.Marshal(ledger{ledgerVersion, files})
	if err != nil {
		return err
	}
	draft := "draft-" + rand.Text()
	defer own.Remove(draft)
	if err := own.WriteFile(draft, data, 0o666); err != nil {
		return err
	}
	return own.Rename(draft, ledgerName)
}
