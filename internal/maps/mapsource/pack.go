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

// FromFiles reads an upload: one file whose name ends in ".map" and whatever it
// names (cards, images), or a zipped pack of those. Folders in the names are
// ignored, and nothing on disk is touched.
func FromFiles(files map[string][]byte) (*Source, error) {
	folder := bundle{fstest.MapFS{}, "was not uploaded: choose it together with the map"}
	var candidates []string
	for name, data := range files {
		name = path.Base(slashed(name))
		if !fs.ValidPath(name) || name == "." {
			return nil, fmt.Errorf("%s is not a file's name", text.Quote(name))
		}
		folder.MapFS[name] = &fstest.MapFile{Data: data}
		if len(files) == 1 || IsMapFile(name) {
			candidates = append(candidates, name)
		}
	}
	if len(candidates) != 1 {
		return nil, fmt.Errorf("exactly one of the files must end in .map or .zip, and %d do", len(candidates))
	}
	name := candidates[0]
	if data := folder.MapFS[name].Data; hasEnding(name, ".zip") || bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readPack(name, data, "", "zip or upload one of them with its own files")
	}
	return folder.load(name)
}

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
	return readPack(file, data, member, "name one as "+text.Safe(file)+"/NAME.map")
}

// readPack reads the member of a pack that is named, or else its only map. The advice is for a pack of several.
func readPack(name string, data []byte, member, advice string) (*Source, error) {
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

func chooseMap(files []string, member, advice string) (string, error) {
	var all, named []string
	for _, file := range files {
		if !hasEnding(file, ".map") {
			continue
		}
		all = append(all, text.Quote(file))
		if member == "" || strings.EqualFold(file, member) || strings.EqualFold(path.Base(file), member) {
			named = append(named, file)
		}
	}
	const listed = 8
	if len(all) > listed {
		all = append(all[:listed], fmt.Sprintf("%d more", len(all)-listed))
	}
	switch {
	case len(all) == 0:
		return "", errors.New("no file in it ends in .map")
	case len(named) == 0:
		return "", fmt.Errorf("it has no map %s, but %s", text.Quote(member), text.List(all, "and"))
	case len(named) > 1 && !slices.Contains(named, member):
		return "", fmt.Errorf("it holds several maps, %s; %s", text.List(all, "and"), advice)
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
