package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/positionfile"
)

// loadPosition reads a position file ("-" is standard input) with any files of
// orders, and prints any warnings.
func loadPosition(cmd *cobra.Command, path string, orders ...positionfile.Input) (*positionfile.File, error) {
	return loadPositionOn(cmd, "", path, orders...)
}

// loadPositionOn is loadPosition with the map for a file that names none.
func loadPositionOn(cmd *cobra.Command, mapName, path string, orders ...positionfile.Input) (*positionfile.File, error) {
	in, err := openPosition(cmd, path)
	if err != nil {
		return nil, err
	}
	in.Map = mapName
	file, err := unlessInterrupted(cmd, func() (*positionfile.File, error) { return positionfile.Parse(in, orders...) })
	if err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(file.Source.Warnings, file.Warnings) {
		warnf(cmd, "%s", warning)
	}
	return file, nil
}

// openPosition reads a file of a position or of orders.
func openPosition(cmd *cobra.Command, path string) (positionfile.Input, error) {
	return unlessInterrupted(cmd, func() (positionfile.Input, error) { return positionfile.Open(path, cmd.InOrStdin()) })
}
