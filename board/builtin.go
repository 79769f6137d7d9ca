package board

import (
	"embed"
	"slices"
	"sync"

	"github.com/sortie/sortie/internal/text"
)

// builtinFiles are made by tools/mapmaker.
//
//go:embed builtin
var builtinFiles embed.FS

var builtinNames = []string{"classic", "europe", "usa", "africa", "asia", "south-america", "australia", "world"}

var builtins = func() map[string]func() (*Map, error) {
	all := map[string]func() (*Map, error){"classic": func() (*Map, error) { return Classic(), nil }}
	for _, name := range builtinNames[1:] {
		all[name] = sync.OnceValues(func() (*Map, error) {
			file, err := LoadFS(builtinFiles, "builtin/"+name+".map")
			if err != nil {
				return nil, err
			}
			return file.Map, nil
		})
	}
	return all
}()

// BuiltinNames returns the names of the maps that come with Sortie, "classic" first.
func BuiltinNames() []string { return slices.Clone(builtinNames) }

// Builtin returns one of [BuiltinNames]. A name means the same map in every release.
func Builtin(name string) (*Map, error) {
	if load := builtins[name]; load != nil {
		return load()
	}
	return nil, text.Unknown("map", name, builtinNames)
}
