package cmdline

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/internal/text"
)

// ReplaceFile writes a whole file or, as on a full disk, leaves it as it was.
// A device, a pipe or a link is written in place.
func ReplaceFile(path string, data []byte) error {
	old, missing := os.Lstat(path)
	if missing == nil && (!old.Mode().IsRegular() || TryWriting(path) != nil) {
		return text.FileError(path, os.WriteFile(path, data, 0o666))
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".sortie-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrPermission) { // the file may be writable, though its folder is not
		return text.FileError(path, os.WriteFile(path, data, 0o666))
	} else if err != nil {
		return text.FileError(path, err)
	}
	defer os.Remove(draft.Name())
	if missing == nil {
		_ = draft.Chmod(old.Mode()) // some file systems have no modes
	}
	_, err = draft.Write(data)
	if err = cmp.Or(err, draft.Close()); err != nil {
		return text.FileError(path, err)
	}
	return os.Rename(draft.Name(), path)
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
