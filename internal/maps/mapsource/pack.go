package mapsource

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// The limits of a zipped pack. Each file that is used has its own limit besides.
const (
	maxPackSize  = 32 << 20 // both packed and unpacked
	maxPackFiles = 1000
)

// bundle is the files that came with a map, in memory.
type bundle struct {
	fstest.MapFS
	lacks string
}

// Lacks words, for package board, that a file is missing.
func (b bundle) Lacks() string { return b.lacks }

func (b bundle) load(name string) (*Source, error) {
	loaded, err := board.LoadFS(b, name)
	if err != nil {
		return nil, err
	}
	return &Source{File: *loaded, folder: b}, nil
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// splitPack recognises "pack.zip" and "pack.zip/member".
func splitPack(file string) (pack, member string, packed bool) {
	for pack = file; pack != filepath.Dir(pack); pack = filepath.Dir(pack) {
		if info, err := os.Stat(pack); err == nil && !info.IsDir() && hasEnding(pack, ".zip") {
			member, _ = filepath.Rel(pack, file)
			return pack, strings.TrimPrefix(filepath.ToSlash(member), "."), true
		}
	}
	return "", "", false
}

func openPack(file, member string) (*Source, error) {
	data, err := text.ReadFile(file, maxPackSize)
	if err != nil {
		return nil, err
	}
	return readPack(file, data, member, "name one as "+text.Safe(file)+"/NAME.map", nil)
}

// readPack reads the member of a pack that is named, or else its only map. The advice is for a pack of several.
// Loose files, which came with the pack, come before its own.
func readPack(name string, data []byte, member, advice string, loose fstest.MapFS) (*Source, error) {
	files, err := unpack(data)
	if err != nil {
		return nil, text.FileError(name, err)
	}
	chosen, err := chooseMap(slices.Sorted(maps.Keys(files)), member, advice)
	if err != nil {
		return nil, text.FileError(name, err)
	}
	folder := bundle{fstest.MapFS{}, "is not in the zip file"}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		// What lies beside the map comes before a namesake in another folder.
		if folder.MapFS[path.Base(file)] == nil || path.Dir(file) == path.Dir(chosen) {
			folder.MapFS[path.Base(file)] = &fstest.MapFile{Data: files[file]}
		}
	}
	for file, content := range loose {
		if !IsMapFile(file) {
			folder.MapFS[file] = content
		}
	}
	inPack := func(line string) string { return text.Safe(name) + "/" + line }
	source, err := folder.load(path.Base(chosen))
	if err != nil {
		return nil, errors.New(inPack(strings.ReplaceAll(err.Error(), "\n", "\n"+inPack(""))))
	}
	for i, warning := range source.Warnings {
		source.Warnings[i] = inPack(warning)
	}
	return source, nil
}

// Several is the error for a pack or an upload with more than one map.
type Several struct {
	Maps    []string
	message string
}

func (s *Several) Error() string { return s.message }

func listMaps(names []string) string {
	const most = 8
	var listed []string
	for _, name := range names[:min(len(names), most)] {
		listed = append(listed, text.Quote(name))
	}
	if len(names) > most {
		listed = append(listed, fmt.Sprintf("%d more", len(names)-most))
	}
	return text.List(listed, "and")
}

func chooseMap(files []string, member, advice string) (string, error) {
	var all, named []string
	for _, file := range files {
		if !hasEnding(file, ".map") {
			continue
		}
		all = append(all, file)
		if member == "" || strings.EqualFold(file, member) || strings.EqualFold(path.Base(file), member) {
			named = append(named, file)
		}
	}
	switch {
	case len(all) == 0:
		return "", errors.New("no file in it ends in .map")
	case len(named) == 0:
		return "", fmt.Errorf("it has no map %s, but %s", text.Quote(member), listMaps(all))
	case len(named) > 1 && !slices.Contains(named, member):
		return "", &Several{all, "it holds several maps, " + listMaps(all) + "; " + advice}
	case len(named) > 1:
		return member, nil
	}
	return named[0], nil
}

// unpack returns the ordinary files of a zip file by their paths, without what a Mac adds.
func unpack(data []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path is ever followed
		return nil, errors.New("this is not a zip file, or not a whole one")
	}
	if len(archive.File) > maxPackFiles {
		return nil, fmt.Errorf("it holds %s files; the limit is %s", text.Number(len(archive.File)), text.Number(maxPackFiles))
	}
	files, room := map[string][]byte{}, uint64(maxPackSize)
	for _, f := range archive.File {
		name := path.Clean(slashed(f.Name))
		if f.NonUTF8 {
			name = text.Decode([]byte(name))
		}
		if !f.Mode().IsRegular() || strings.HasPrefix(path.Base(name), ".") || !fs.ValidPath(path.Base(name)) {
			continue
		}
		if f.UncompressedSize64 > room {
			return nil, fmt.Errorf("it is too large when unpacked: the limit is %s", text.Size(maxPackSize))
		}
		room -= f.UncompressedSize64
		if files[name], err = unpackFile(f); err != nil {
			return nil, fmt.Errorf("%s cannot be unpacked: %w", text.Quote(name), err)
		}
	}
	return files, nil
}

func unpackFile(f *zip.File) ([]byte, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errors.New("it needs a password")
	}
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return text.ReadAll(r, int64(f.UncompressedSize64))
}
