// Package wholefile writes files that take their names only once they are whole.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/internal/text"
)

// Write writes a whole file or, as on a full disk, leaves it as it was. An old
// file keeps its mode. A device, a pipe or a link is written in place.
func Write(path string, data []byte) error {
	old, missing := os.Lstat(path)
	if missing == nil && (!old.Mode().IsRegular() || TryWriting(path) != nil) {
		return text.FileError(path, os.WriteFile(path, data, 0o666))
	}
	err := replace(path, 0o666, func(draft *os.File) error {
		if missing == nil {
			_ = draft.Chmod(old.Mode()) // some file systems have no modes
		}
		_, err := draft.Write(data)
		return err
	})
	if errors.Is(err, os.ErrPermission) { // the file may be writable, though its folder is not
		err = os.WriteFile(path, data, 0o666)
	}
	return text.FileError(path, err)
}

// WriteWithFolder is [Write] that first makes the file's folder, if need be.
func WriteWithFolder(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return text.FileError(filepath.Dir(path), err)
	}
	return Write(path, data)
}

// WriteSecret makes a file that only its owner can read, and that not even a
// power cut can leave half written.
func WriteSecret(path string, data []byte) error {
	return text.FileError(path, replace(path, 0o600, func(draft *os.File) error {
		_, err := draft.Write(data)
		return cmp.Or(err, draft.Sync())
	}))
}

// replace fills a new file beside path, and gives it that name if all went well.
func replace(path string, mode os.FileMode, fill func(draft *os.File) error) error {
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".sortie-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(draft), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		os.Remove(draft.Name())
	}
	return err
}

// TryWriting finds out whether a file can be written, and leaves the path as it found it.
func TryWriting(path string) error {
	info, missing := os.Lstat(path)
	if missing == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return nil // opening and closing it would end its reader's input
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	err = file.Close()
	if missing != nil {
		return os.Remove(path)
	}
	return err
}
