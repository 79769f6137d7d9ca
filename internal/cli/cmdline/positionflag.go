package cmdline

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
)

// LoadPosition reads a position file ("-" is standard input) with any files of
// orders, and prints any warnings.
func LoadPosition(cmd *cobra.Command, path string, orders ...positionfile.Input) (*positionfile.File, error) {
	return LoadPositionOn(cmd, "", path, orders...)
}

// LoadStart is LoadPosition for a position that games are to be played from.
func LoadStart(cmd *cobra.Command, path string) (*positionfile.File, error) {
	if cmd.Flags().Changed("map") {
		return nil, Usagef("--map does not go with --position: the position file names its map")
	}
	file, err := LoadPosition(cmd, path)
	if err == nil && file.Start.Unseen != nil {
		Warnf(cmd, "%s holds only one side's view, so the rest is guessed", path)
	}
	return file, err
}

// LoadPositionOn is LoadPosition with the map for a file that names none.
func LoadPositionOn(cmd *cobra.Command, mapName, path string, orders ...positionfile.Input) (*positionfile.File, error) {
	in, err := UnlessInterrupted(cmd, func() (positionfile.Input, error) { return positionfile.Open(path, cmd.InOrStdin()) })
	if err != nil {
		return nil, err
	}
	in.Map = mapName
	if cmd.Flags().Changed("max-rounds") {
		flagged, err := ApplyRuleFlags(cmd, game.Rules{})
		if err != nil {
			return nil, err
		}
		in.MaxRounds = &flagged.MaxRounds
	}
	file, err := UnlessInterrupted(cmd, func() (*positionfile.File, error) { return positionfile.Parse(in, orders...) })
	if err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(file.Source.Warnings, file.Warnings) {
		Warnf(cmd, "%s", warning)
	}
	return file, nil
}

// OpenOrders reads players' own files: those of paths, and those that --orders gives as FILE or NAME=FILE.
func OpenOrders(cmd *cobra.Command, paths, flagged []string) (inputs []positionfile.Input, _ error) {
	for i, path := range slices.Concat(paths, flagged) {
		player := ""
		if name, rest, named := strings.Cut(path, "="); named && i >= len(paths) {
			player, path = name, rest
		}
		in, err := UnlessInterrupted(cmd, func() (positionfile.Input, error) { return positionfile.OpenOrders(path, cmd.InOrStdin()) })
		if err != nil {
			return nil, err
		}
		in.Player = player
		inputs = append(inputs, in)
	}
	return inputs, nil
}
