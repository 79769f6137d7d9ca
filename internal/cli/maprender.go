package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/draw"
	"github.com/sortie/sortie/internal/text"
)

func newMapRender() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render MAP -o FILE.svg",
		Short: "Draw a map, or a position on it, as SVG",
		Long: `Draw a map, or a position on it, as one self-contained SVG picture.

MAP is a file in the Conquest or Domination format, classic, or random:N.
A Domination map with its index image beside it gets its true shapes; any other
gets cells grown from its coordinates.`,
		Example: "  sortie map render classic -o world.svg\n  sortie map render europe.map -o round3.svg --position round3.txt",
		Args:    wantArgs(1, 1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write the picture to this `FILE`, or to standard output if it is -")
	readSeed := mapSeedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *output == "" {
			return usagef("say where the picture goes: -o FILE.svg, or -o - for standard output")
		}
		if ending := filepath.Ext(*output); ending != "" && !strings.EqualFold(ending, ".svg") {
			return fmt.Errorf("%s: the picture is SVG, so its name must end in .svg", *output)
		}
		seed, err := readSeed()
		if err != nil {
			return err
		}
		source, err := openMap(cmd, args[0], seed)
		if err != nil {
			return err
		}
		geometry, err := draw.ShapesOf(source)
		if err != nil {
			warnf(cmd, "%v; the shapes are grown from coordinates instead", err)
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		picture := draw.SVG(source.Map, geometry, nil)
		if *output == "-" {
			_, err := cmd.OutOrStdout().Write(picture)
			return text.FileError("writing the output", err)
		}
		return text.FileError(*output, os.WriteFile(*output, picture, 0o666))
	}
	return cmd
}
