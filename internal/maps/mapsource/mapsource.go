// Package mapsource turns what people give as a map (classic, random:N, a path
// or an upload) into the map itself.
package mapsource

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// Source is a map with its warnings and the means to find its index image.
type Source struct {
	board.File
	folder fs.FS
}

// Open returns the map that arg names: "classic", "random:N", "random:N:SEED",
// or else a file, sought from dir if its path is relative ("" is the working
// folder). The seed serves a plain "random:N".
func Open(arg, dir string, seed uint64) (*Source, error) {
	if IsBuiltin(arg) {
		m, err := Builtin(arg, seed)
		if err != nil {
			return nil, err
		}
		return &Source{File: board.File{Map: m}}, nil
	}
	if arg == "" {
		return nil, errors.New("the map's name is empty; " + choices)
	}
	file := arg
	if dir != "" && !filepath.IsAbs(arg) {
		file = filepath.Join(dir, arg)
	}
	loaded, err := board.Load(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; %s", err, hint(arg, file))
	}
	if err != nil {
		return nil, err
	}
	return &Source{*loaded, rooted(filepath.Dir(file))}, nil
}

const choices = "a map is classic, random:N or a file"

// hint says what might have been meant by an arg that is no file.
func hint(arg, file string) string {
	if word := strings.TrimRight(arg, "0123456789:= -"); text.Nearest(word, []string{"random"}) != "" {
		return fmt.Sprintf("did you mean %q?", "random:"+cmp.Or(strings.TrimLeft(arg[len(word):], ":= -"), "N"))
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	folder, base := filepath.Split(arg)
	stems, args := []string{"classic"}, []string{"classic"}
	entries, _ := os.ReadDir(filepath.Dir(file)) // no folder, no suggestions
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".map") && entry.Name() != base {
			stems, args = append(stems, stem(entry.Name())), append(args, folder+entry.Name())
		}
	}
	if near := text.Nearest(stem(base), stems); near != "" {
		return fmt.Sprintf("did you mean %q?", args[slices.Index(stems, near)])
	}
	return choices
}

// IsBuiltin reports whether arg asks for the classic board or a random map, not a file.
func IsBuiltin(arg string) bool {
	arg = strings.ToLower(strings.TrimSpace(arg))
	return arg == "classic" || arg == "random" || strings.HasPrefix(arg, "random:")
}

// Builtin is [Open] for the classic board and random maps. It never opens a file.
func Builtin(arg string, seed uint64) (*board.Map, error) {
	if !IsBuiltin(arg) {
		return nil, text.Unknown("map", arg, []string{"classic", "random:N"})
	}
	parts := strings.SplitN(arg, ":", 3)
	if strings.EqualFold(strings.TrimSpace(arg), "classic") {
		return board.Classic(), nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(append(parts, "")[1]))
	if err != nil {
		return nil, fmt.Errorf("map %s needs a number of territories, as in random:60", text.Quote(arg))
	}
	if len(parts) == 3 {
		if seed, err = strconv.ParseUint(strings.TrimSpace(parts[2]), 10, 64); err != nil {
			return nil, fmt.Errorf("the seed of map %s must be a whole number below 2^64, as in random:60:7", text.Quote(arg))
		}
	}
	return board.Random(n, seed)
}

// NameOf returns the name of a built-in map, or else the likely name of the map's file.
func NameOf(m *board.Map) string {
	if builtin, err := Builtin(m.Name(), 0); err == nil && reflect.DeepEqual(builtin.Spec().Territories, m.Spec().Territories) {
		return m.Name()
	}
	return strings.NewReplacer("#", "", ":", " ").Replace(text.Safe(m.Name())) + ".map"
}

// FromFiles reads an upload: one file whose name ends in ".map", and whatever
// it names (cards, index image). Folders in the names are ignored, and nothing
// on disk is touched.
func FromFiles(files map[string][]byte) (*Source, error) {
	folder := fstest.MapFS{}
	var maps []string
	for name, data := range files {
		name = path.Base(strings.ReplaceAll(name, `\`, "/"))
		if !fs.ValidPath(name) || name == "." {
			return nil, fmt.Errorf("%s is not a file's name", text.Quote(name))
		}
		folder[name] = &fstest.MapFile{Data: data}
		if len(files) == 1 || strings.EqualFold(path.Ext(name), ".map") {
			maps = append(maps, name)
		}
	}
	if len(maps) != 1 {
		return nil, fmt.Errorf("exactly one of the files must end in .map, and %d do", len(maps))
	}
	loaded, err := board.LoadFS(folder, maps[0])
	if err != nil {
		return nil, err
	}
	return &Source{*loaded, folder}, nil
}

const maxImageSize = 8 << 20

// ReadIndexImage returns the bytes of the map's index image, or nil if it has none.
func (s *Source) ReadIndexImage() ([]byte, error) {
	if s.IndexImage == "" {
		return nil, nil
	}
	f, err := s.folder.Open(s.IndexImage)
	if err != nil {
		return nil, text.FileError(s.IndexImage, err)
	}
	defer f.Close()
	data, err := text.ReadAll(f, maxImageSize)
	return data, text.FileError(s.IndexImage, err)
}

// rooted is a folder on disk that not even a symbolic link leads out of.
type rooted string

func (dir rooted) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }
