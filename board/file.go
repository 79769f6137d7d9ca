package board

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

const maxFileSize = 8 << 20

// File is a map as it was read from a Conquest or Domination file.
type File struct {
	Map *Map
	// Warnings are the oddities that were mended or put up with, each as
	// "FILE:LINE: what".
	Warnings []string
	// IndexImage is the name, within the map's folder, of the picture whose blue
	// channel gives each pixel's territory. It is empty if there is none.
	IndexImage string
	// IDs holds, in map order, the number that stands for each territory in the
	// index image. It is nil for a Conquest map.
	IDs []int
	// Picture is the name, within the map's folder, of its artwork. It is empty if there is none.
	Picture string
}

// Load reads a map file of either format, with the cards file that it names, and
// the names that NAME.properties or NAME_en.properties gives beside NAME.map.
// Files that the map names are sought in its own folder only, in any letter case.
//
// If the map is refused, the error lists every problem, one to a line.
func Load(path string) (*File, error) {
	data, err := text.ReadFile(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	var beside fs.FS
	if root, err := os.OpenRoot(filepath.Dir(path)); err == nil {
		defer root.Close()
		beside = root.FS()
	}
	return parse(path, data, beside)
}

// LoadFS is [Load] for a file in fsys.
func LoadFS(fsys fs.FS, name string) (*File, error) {
	data, err := readLimited(fsys, name, maxFileSize)
	if err != nil {
		return nil, text.FileError(name, err)
	}
	beside, err := fs.Sub(fsys, path.Dir(name))
	if err != nil {
		return nil, text.FileError(name, err)
	}
	return parse(name, data, beside)
}

func readLimited(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return text.ReadAll(f, limit)
}

// parse reads the map called path. beside is its folder, or nil if that cannot be opened.
func parse(path string, data []byte, beside fs.FS) (*File, error) {
	base := filepath.Base(path)
	d := &draft{report: report{path: path}, beside: listFolder(beside), title: strings.TrimSuffix(base, filepath.Ext(base))}
	content := text.Decode(data)
	doc := splitSections(content)
	// Either format's territories are found under the other's heading too.
	if doc.hasCommas("countries") && !doc.has("borders") {
		doc.rename("countries", "territories")
	} else if doc.has("borders") && !doc.has("countries") && !doc.hasCommas("territories") {
		doc.rename("territories", "countries")
	}
	switch {
	case doc.has("territories") || doc.has("map") && !doc.has("countries"):
		d.readConquest(doc)
	case doc.has("countries") || doc.has("borders") || doc.has("files"):
		d.readDomination(doc)
	default:
		return nil, text.FileError(path, notAMap(content))
	}
	d.translate()
	return d.finish()
}
