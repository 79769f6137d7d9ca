package cmdline

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/mapsource"
)

// MapHelp says what --map takes.
const MapHelp = `a name from "sortie map list", random:N or a map file`

// LoadMap returns the map that a --map value names, and prints its warnings.
// The seed serves a plain "random:N".
func LoadMap(cmd *cobra.Command, arg string, seed uint64) (*board.Map, error) {
	source, err := OpenMap(cmd, arg, seed)
	if err != nil {
		return nil, err
	}
	return source.Map, nil
}

// OpenMap is LoadMap for those who also need the map's warnings or index image.
func OpenMap(cmd *cobra.Command, arg string, seed uint64) (*mapsource.Source, error) {
	source, err := UnlessInterrupted(cmd, func() (*mapsource.Source, error) { return mapsource.Open(arg, "", seed) })
	if err != nil {
		return nil, err
	}
	for _, warning := range source.Warnings {
		Warnf(cmd, "%s", warning)
	}
	return source, nil
}
