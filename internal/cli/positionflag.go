package cli

import (
	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/position"
)

// loadPosition reads a position file ("-" is standard input) with any files of
// orders, and prints its map's warnings.
func loadPosition(cmd *cobra.Command, path string, orders ...position.Input) (*position.File, error) {
	return loadPositionOn(cmd, "", path, orders...)
}

// loadPositionOn is loadPosition with the map for a file that names none.
func loadPositionOn(cmd *cobra.Command, mapName, path string, orders ...position.Input) (*position.File, error) {
	in, err := position.Open(path, cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	in.Map = mapName
	file, err := position.Parse(in, orders...)
	if err != nil {
		return nil, err
	}
	for _, warning := range file.Source.Warnings {
		warnf(cmd, "%s", warning)
	}
	return file, nil
}
