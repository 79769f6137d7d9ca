// Package mapsource turns what people give as a map (a name, random:N, a path
// or an upload) into the map itself.
package mapsource

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/text"
)

// Source is a map with its warnings and the means to find its images.
type Source struct {
	board.File
	folder fs.FS
	file   string // in the folder, if that is on disk
}

// Open returns the map that arg names: a built-in one, "random:N", "random:N:SEED",
// or else a file, sought from dir if its path is relative ("" is the working
// folder). The file may be a zipped pack, or a map in one: "pack.zip/name.map".
// The seed serves a plain "random:N".
func Open(arg, dir string, seed uint64) (*Source, error) {
	if arg == "" {
		return nil, errors.New("the map's name is empty; " + choices)
	}
	file := arg
	if dir != "" && !filepath.IsAbs(arg) {
		file = filepath.Join(dir, arg)
	}
	if !IsBuiltin(arg) {
		source, err := openFile(file)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && !strings.ContainsAny(arg, `./\`):
			return nil, fmt.Errorf("there is no map %s; %s", text.Quote(arg), hint(arg, file))
		case missing:
			return nil, fmt.Errorf("%w; %s", err, hint(arg, file))
		}
		return source, err
	}
	m, err := Builtin(arg, seed)
	if err != nil {
		return nil, err
	}
	// The first release had only the classic board, and took the other names for files.
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && slices.Contains(board.BuiltinNames()[1:], m.Name()) {
		if source, err := openFile(file); err == nil {
			source.Warnings = append(source.Warnings, text.Safe(file)+": this file is played, not the built-in map of that name; give it the ending .map")
			return source, nil
		}
	}
	return &Source{File: board.File{Map: m}}, nil
}

func openFile(file string) (*Source, error) {
	if pack, member, packed := splitPack(file); packed {
		return openPack(pack, member)
	}
	if inside := mapFilesIn(file); len(inside) > 0 {
		return nil, fmt.Errorf("%s: this is a folder; give a map in it, such as %s", text.Safe(file), text.Quote(filepath.Join(file, inside[0])))
	}
	loaded, err := board.Load(file)
	if err != nil {
		return nil, err
	}
	return &Source{*loaded, rooted(filepath.Dir(file)), filepath.Base(file)}, nil
}

const choices = "a map is a name from \"sortie map list\", random:N or a file"

// hint says what might have been meant by an arg that is no file.
func hint(arg, file string) string {
	if word := strings.TrimRight(arg, "0123456789:= -"); text.Nearest(word, []string{"random"}) != "" {
		return fmt.Sprintf("did you mean %q?", "random:"+cmp.Or(strings.TrimLeft(arg[len(word):], ":= -"), "N"))
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	folder, base := filepath.Split(arg)
	var stems, args []string
	for _, name := range mapFilesIn(filepath.Dir(file)) {
		if name != base {
			stems, args = append(stems, stem(name)), append(args, folder+name)
		}
	}
	stems, args = append(stems, board.BuiltinNames()...), append(args, board.BuiltinNames()...)
	if near := text.Nearest(stem(base), stems); near != "" {
		return fmt.Sprintf("did you mean %q?", args[slices.Index(stems, near)])
	}
	for _, name := range board.BuiltinNames() {
		if text.Nearest(base, []string{atlas.ChartOf(name).Title}) != "" {
			return fmt.Sprintf("did you mean %q?", name)
		}
	}
	return choices
}

// mapFilesIn returns nothing for what is not a folder that can be read.
func mapFilesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if IsMapFile(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// IsMapFile reports whether a file's name is that of a map or of a zipped pack.
func IsMapFile(name string) bool { return hasEnding(name, ".map") || hasEnding(name, ".zip") }

// IsBuiltin reports whether arg asks for a built-in or a random map, not a file.
func IsBuiltin(arg string) bool {
	arg = strings.ToLower(strings.TrimSpace(arg))
	return slices.Contains(board.BuiltinNames(), arg) || arg == "random" || strings.HasPrefix(arg, "random:")
}

// Builtin is [Open] for built-in and random maps. It never opens a file.
func Builtin(arg string, seed uint64) (*board.Map, error) {
	if !IsBuiltin(arg) {
		return nil, text.Unknown("map", arg, append(board.BuiltinNames(), "random:N"))
	}
	parts := strings.SplitN(arg, ":", 3)
	if name := strings.ToLower(strings.TrimSpace(arg)); slices.Contains(board.BuiltinNames(), name) {
		return board.Builtin(name)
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
	if builtin, err := Builtin(m.Name(), 0); err == nil && Same(builtin, m) {
		return m.Name()
	}
	return strings.NewReplacer("#", "", ":", " ").Replace(text.Safe(m.Name())) + ".map"
}

// Same reports whether two maps have the same territories and continents.
func Same(a, b *board.Map) bool {
	x, y := a.Spec(), b.Spec()
	return slices.Equal(x.Continents, y.Continents) && reflect.DeepEqual(x.Territories, y.Territories)
}

const maxImageSize = 8 << 20

// ReadIndexImage returns the bytes of the map's index image, or nil if it has none.
func (s *Source) ReadIndexImage() ([]byte, error) { return s.readImage(s.IndexImage) }

// ReadPicture returns the bytes of the map's artwork, or nil if it has none.
func (s *Source) ReadPicture() ([]byte, error) { return s.readImage(s.Picture) }

func (s *Source) readImage(name string) ([]byte, error) {
	if name == "" {
		return nil, nil
	}
	f, err := s.folder.Open(name)
	if err != nil {
		return nil, text.FileError(name, err)
	}
	defer f.Close()
	data, err := text.ReadAll(f, maxImageSize)
	return data, text.FileError(name, err)
}

// Untranslated returns the map with the names that its own file gives, as the
// first release read it, or nil if it has no others.
func (s *Source) Untranslated() *Source {
	if s.file == "" {
		return nil
	}
	loaded, err := board.LoadFS(withoutNames{s.folder}, s.file)
	if err != nil || reflect.DeepEqual(loaded.Map, s.Map) {
		return nil
	}
	return &Source{File: *loaded, folder: s.folder}
}

// withoutNames is a folder whose .properties files cannot be opened.
type withoutNames struct{ fs.FS }

func (w withoutNames) Open(name string) (fs.File, error) {
	if hasEnding(name, ".properties") {
		return nil, fs.ErrNotExist
	}
	return w.FS.Open(name)
}

func hasEnding(name, ending string) bool { return strings.EqualFold(filepath.Ext(name), ending) }

// rooted is a folder on disk that not even a symbolic link leads out of.
type rooted string

func (dir rooted) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }
