package cli

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/mapsource"
)

// loadMap returns the map that a --map value names, and prints its warnings.
// The seed serves a plain "random:N".
func loadMap(cmd *cobra.Command, arg string, seed uint64) (*board.Map, error) {
	source, err := openMap(cmd, arg, seed)
	if err != nil {
		return nil, err
	}
	return source.Map, nil
}

// openMap is loadMap for those who also need the map's warnings or index image.
func openMap(cmd *cobra.Command, arg string, seed uint64) (*mapsource.Source, error) {
	source, err := unlessInterrupted(cmd, func() (*mapsource.Source, error) { return mapsource.Open(arg, "", seed) })
	if err != nil {
		return nil, err
	}
	for _, warning := range source.Warnings {
		warnf(cmd, "%s", warning)
	}
	return source, nil
}
