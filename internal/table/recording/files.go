package recording

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wholefile"
)

// mostUnpacked bounds a record that came from a worker or a league's store.
const mostUnpacked = 256 << 20

// Path returns where a folder keeps the record of a game, counted from 1.
func Path(dir string, number int) string {
	return filepath.Join(dir, fmt.Sprintf("game-%06d.jsonl", number))
}

// Save puts a game's record in a folder, which it makes if need be. It never
// replaces the record of another game.
func Save(dir string, number int, data []byte) error {
	path := Path(dir, number)
	existing, err := os.ReadFile(path)
	switch {
	case err == nil && !bytes.Equal(existing, data):
		return fmt.Errorf("%s: the record of another game is already there: choose an empty folder", path)
	case errors.Is(err, fs.ErrNotExist):
		return wholefile.WriteWithFolder(path, data)
	}
	return text.FileError(path, err)
}

// Pack compresses a record with gzip.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write(data) // a buffer cannot fail
	w.Close()
	return packed.Bytes()
}

// Unpack undoes [Pack].
func Unpack(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return text.ReadAll(r, mostUnpacked)
}
