package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

const privateFile, privateFolder = 0o600, 0o700

// save is the private, locked file that a game is written to as it goes.
type save struct {
	path     string
	file     *os.File
	unlock   func() error
	length   int64
	unsynced bool
	failure  error // the first; nothing is written after it
}

// savesFolder is where games go that were given no file. Without a home it is the working folder.
func savesFolder() string {
	dir, err := os.UserConfigDir()
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		dir, err = state, nil
	} else if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		dir, err = os.UserHomeDir()
		dir = filepath.Join(dir, ".local", "state")
	}
	if err != nil {
		return "sortie-saves"
	}
	return filepath.Join(dir, "sortie", "saves")
}

// FindSave returns a path as it is, but for "last": if no file has that name,
// it stands for the game in the default folder that was played last.
func FindSave(path string) (string, error) {
	if _, err := os.Stat(path); path != "last" || err == nil {
		return path, nil
	}
	entries, _ := os.ReadDir(savesFolder()) // no folder means no saves
	var last fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && filepath.Ext(info.Name()) == ".jsonl" && (last == nil || !info.ModTime().Before(last.ModTime())) {
			last = info
		}
	}
	if last == nil {
		return "", fmt.Errorf("there is no saved game in %s", savesFolder())
	}
	return filepath.Join(savesFolder(), last.Name()), nil
}

// newSave starts a save in an absent or empty file, or for "" under a fresh
// name in the default folder.
func newSave(path string) (*save, error) {
	if path == "" {
		return newDefaultSave()
	}
	s, err := openSave(path, os.O_CREATE)
	if err == nil && s.length > 0 {
		err = cmp.Or(s.close(), fmt.Errorf("%s already exists: go on with its game by --resume, or save to another file", path))
	}
	if err != nil {
		return nil, err
	}
	s.file.Chmod(privateFile) // an empty file may have been there; some file systems have no modes
	return s, nil
}

func newDefaultSave() (*save, error) {
	dir, stamp := savesFolder(), time.Now().Format("2006-01-02")
	err := text.FileError(dir, os.MkdirAll(dir, privateFolder))
	for n := 1; err == nil || errors.Is(err, fs.ErrExist); n++ {
		var s *save
		if s, err = openSave(filepath.Join(dir, fmt.Sprintf("%s-%d.jsonl", stamp, n)), os.O_CREATE|os.O_EXCL); err == nil {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w; choose a place for the game with --save FILE", err)
}

func openSave(path string, flags int) (*save, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file, which a save must be", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|flags, privateFile)
	if err != nil {
		return nil, text.FileError(path, err)
	}
	unlock, ok := filelock.TryLock(path)
	if !ok {
		file.Close()
		return nil, fmt.Errorf("%s is in use: that game is being played in another terminal", path)
	}
	s := &save{path: path, file: file, unlock: unlock}
	if s.length, err = file.Seek(0, io.SeekEnd); err != nil {
		s.close()
		return nil, text.FileError(path, err)
	}
	return s, nil
}

func (s *save) read() (*record.Record, error) {
	r, err := record.Read(io.NewSectionReader(s.file, 0, s.length))
	return r, text.FileError(s.path, err)
}

// cutBack drops all but the first so many bytes.
func (s *save) cutBack(length int64) error {
	s.length = length
	return s.fail(s.file.Truncate(length))
}

// copyTo returns a new save that begins as this one stands.
func (s *save) copyTo(path string) (*save, error) {
	content := make([]byte, s.length)
	if _, err := s.file.ReadAt(content, 0); err != nil {
		return nil, text.FileError(s.path, err)
	}
	duplicate, err := newSave(path)
	if err == nil && duplicate.add(content) != nil {
		return nil, duplicate.close()
	}
	return duplicate, err
}

// add stores all of some lines, after which they outlive the process, or none.
func (s *save) add(lines []byte) error {
	if s.failure != nil || len(lines) == 0 {
		return s.failure
	}
	if _, err := s.file.WriteAt(lines, s.length); s.fail(err) != nil {
		return s.cutBack(s.length)
	}
	s.length, s.unsynced = s.length+int64(len(lines)), true
	return nil
}

// sync makes what is stored outlive the machine too.
func (s *save) sync() error {
	if s.unsynced {
		s.unsynced = false
		return s.fail(s.file.Sync())
	}
	return s.failure
}

func (s *save) fail(err error) error {
	if s.failure == nil && err != nil {
		s.failure = fmt.Errorf("the game cannot be saved: %w", text.FileError(s.path, err))
	}
	return s.failure
}

// close returns the save's first failure.
func (s *save) close() error {
	s.sync()
	s.fail(s.file.Close())
	return s.fail(s.unlock())
}
