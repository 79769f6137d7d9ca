package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/position"
)

// loadPosition reads a position file ("-" is standard input) with any files of
// orders, and prints any warnings.
func loadPosition(cmd *cobra.Command, path string, orders ...position.Input) (*position.File, error) {
	return loadPositionOn(cmd, "", path, orders...)
}

// loadPositionOn is loadPosition with the map for a file that names none.
func loadPositionOn(cmd *cobra.Command, mapName, path string, orders ...position.Input) (*position.File, error) {
	in, err := openPosition(cmd, path)
	if err != nil {
		return nil, err
	}
	in.Map = mapName
	file, err := unlessInterrupted(cmd, func() (*position.File, error) { return position.Parse(in, orders...) })
	if err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(file.Source.Warnings, file.Warnings) {
		warnf(cmd, "%s", warning)
	}
	return file, nil
}

// openPosition reads a file of a position or of orders.
func openPosition(cmd *cobra.Command, path string) (position.Input, error) {
	return unlessInterrupted(cmd, func() (position.Input, error) { return position.Open(path, cmd.InOrStdin()) })
}
