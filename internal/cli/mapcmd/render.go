package mapcmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
)

func newMapRender() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render MAP -o FILE.svg",
		Short: "Draw a map, or a position on it, as SVG",
		Long: `Draw a map, or a position on it, as one self-contained SVG picture.

MAP is a file in the Conquest or Domination format, classic, or random:N.
A Domination map with its index image beside it gets its true shapes; any other
gets cells grown from its coordinates. MAP may be left out if the position file
names it. Orders are never drawn. Under fog, --as draws only what one side sees.`,
		Example: "  sortie map render classic -o world.svg\n  sortie map render --position round3.txt -o round3.svg",
		Args:    cmdline.WantArgs(0, 1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write the picture to this `FILE`, or to standard output if it is -")
	positionPath := cmd.Flags().String("position", "", "show the owners and armies of this position `FILE` (- for standard input)")
	viewer := cmd.Flags().String("as", "", "with --position: draw only what the player `NAME` sees through the fog")
	var mapSeed cmdline.Seed
	mapSeed.AddFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && *positionPath == "" {
			return cmdline.WantArgs(1, 1)(cmd, args)
		}
		if *viewer != "" && *positionPath == "" {
			return cmdline.Usagef("--as needs --position")
		}
		if *output == "" {
			return cmdline.Usagef("say where the picture goes: -o FILE.svg, or -o - for standard output")
		}
		if ending := filepath.Ext(*output); ending != "" && !strings.EqualFold(ending, ".svg") {
			return fmt.Errorf("%s: the picture is SVG, so its name must end in .svg", *output)
		}
		var source *mapsource.Source
		var shown *draw.Position
		var err error
		if *positionPath == "" {
			source, err = cmdline.OpenMap(cmd, args[0], mapSeed.ForMap())
		} else {
			source, shown, err = readDrawnPosition(cmd, *positionPath, strings.Join(args, ""), *viewer, mapSeed.ForMap())
		}
		if err != nil {
			return err
		}
		geometry, err := cmdline.UnlessInterrupted(cmd, func() (*draw.Geometry, error) { return draw.ShapesOf(source) })
		if geometry == nil {
			return err
		} else if err != nil {
			cmdline.Warnf(cmd, "%v; the shapes are grown from coordinates instead", err)
		}
		picture := draw.SVG(source.Map, geometry, shown)
		if *output == "-" {
			_, err := cmd.OutOrStdout().Write(picture)
			return text.FileError("writing the output", err)
		}
		return cmdline.ReplaceFile(*output, picture)
	}
	return cmd
}

// readDrawnPosition returns a position and the map to draw it on, which must
// have the territories of the map that the position file names, and is that
// map if mapArg is empty.
func readDrawnPosition(cmd *cobra.Command, path, mapArg, viewer string, seed uint64) (*mapsource.Source, *draw.Position, error) {
	file, err := cmdline.LoadPositionOn(cmd, mapArg, path)
	if err != nil {
		return nil, nil, err
	}
	source := file.Source
	if sameRandomSize := strings.HasPrefix(file.Map.Name(), mapArg+":") && !cmd.Flag("seed").Changed; mapArg != "" && !sameRandomSize {
		if source, err = mapsource.Open(mapArg, "", seed); err != nil {
			return nil, nil, err
		}
	}
	for t := range board.Territory(file.Map.Size()) {
		if source.Map.Size() != file.Map.Size() || source.Map.Label(t) != file.Map.Label(t) {
			return nil, nil, fmt.Errorf("%s is a position on the map %s, not on %s; its line \"map:\" says which",
				path, text.Quote(file.MapName), text.Quote(mapArg))
		}
	}
	shown, err := drawnPosition(cmd, file, viewer)
	return source, shown, err
}

// drawnPosition returns what the player named sees of a file, or without a name all that it holds.
func drawnPosition(cmd *cobra.Command, file *positionfile.File, viewer string) (*draw.Position, error) {
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		return nil, err
	}
	v := g.Referee()
	switch seat, err := file.Seat(viewer); {
	case viewer != "" && err != nil:
		return nil, err
	case viewer != "" && !file.Shows(seat):
		return nil, fmt.Errorf("the file holds only another side's view, not what %s sees", file.Players[seat])
	case viewer != "":
		v = g.View(seat)
	case file.Partial:
		v = g.View(append(file.Viewers, game.Nobody)[0])
	case file.Rules.Fog && v.Phase() != game.PhaseOver:
		cmdline.Warnf(cmd, "the game is under fog, and the picture shows all of it; --as NAME draws what one side sees")
	}
	shown := &draw.Position{Heading: fmt.Sprintf("Round %d", file.Start.Round), Players: file.Players, Teams: file.Rules.Teams}
	if file.Start.Phase == game.PhaseOver {
		shown.Heading += ", at the end"
	} else if file.Rules.Mode != game.Simultaneous {
		shown.Heading += fmt.Sprintf(", %s to play", file.Players[file.Start.Turn])
	}
	if file.Rules.Fog && v.Seat() != game.Nobody {
		shown.Heading += ", as seen by " + narrate.Narrator{Rules: file.Rules, Names: file.Players}.Team(v.Seat())
	}
	pos := v.Position()
	for t := range board.Territory(file.Map.Size()) {
		shown.Holdings = append(shown.Holdings, draw.Holding{
			Owner: v.Owner(t), Armies: v.Armies(t), Unseen: !v.Sees(t), Capital: slices.Contains(pos.Capitals, t),
		})
	}
	for _, seat := range pos.Seats {
		shown.Hidden = append(shown.Hidden, seat.Hidden && !seat.Out)
	}
	return shown, nil
}
