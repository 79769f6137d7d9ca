package mapcmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wholefile"
)

type mapRender struct {
	output, position, record, viewer string
	orders                           []string
	round                            int
	moves, plain                     bool
	seed                             cmdline.Seed
}

func newMapRender() *cobra.Command {
	var render mapRender
	cmd := &cobra.Command{
		Use:   "render MAP -o FILE",
		Short: "Draw a map, a position or a round, as PNG or SVG",
		Long: `Draw a map, a position on it, or a simultaneous round with its moves, battles and
incomes, as one picture: PNG if its name ends in .png, and otherwise SVG.

MAP is a Conquest or Domination file, a zipped pack, a built-in map, or random:N.
A map with its images gets its true shapes and its own picture; any other gets
cells grown from its coordinates. MAP may be left out with --position or --record.
A position's orders are drawn only with --moves or --orders, which resolve its round.
Under fog, --as draws only what one side sees.`,
		Example: `  sortie map render classic -o world.svg
  sortie map render --position round3.txt -o round3.png
  sortie map render --position round3.txt --orders ann.eml --orders bob.txt -o moves3.png
  sortie map render --record game.jsonl --round 3 --as Ann -o moves3.png`,
		Args: cmdline.WantArgs(0, 1),
		RunE: render.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&render.output, "output", "o", "", "write the picture to this `FILE`, or as SVG to standard output if it is -")
	flags.StringVar(&render.position, "position", "", "show the owners and armies of this position `FILE` (- for standard input)")
	flags.BoolVar(&render.moves, "moves", false, "with --position: resolve its orders, and draw the round")
	flags.StringArrayVar(&render.orders, "orders", nil, "like --moves, with a player's orders from `FILE` or NAME=FILE; may be repeated")
	flags.StringVar(&render.record, "record", "", "draw a round of the simultaneous game recorded in `FILE` (- for standard input)")
	flags.IntVar(&render.round, "round", 0, "with --record: the round `N`; the last if left out")
	flags.StringVar(&render.viewer, "as", "", "draw only what the player `NAME` sees through the fog")
	flags.BoolVar(&render.plain, "plain", false, "leave out the map's own picture")
	render.seed.AddFlag(cmd)
	return cmd
}

func (render *mapRender) checkFlags(cmd *cobra.Command, args []string) error {
	switch ofGame := render.position != "" || render.record != ""; {
	case len(args) == 0 && !ofGame:
		return cmdline.WantArgs(1, 1)(cmd, args)
	case render.viewer != "" && !ofGame:
		return cmdline.Usagef("--as needs --position or --record")
	case render.position != "" && render.record != "":
		return cmdline.Usagef("give --position or --record, not both")
	case (render.moves || render.orders != nil) && render.position == "":
		return cmdline.Usagef("--moves and --orders need --position")
	case cmd.Flag("round").Changed && (render.record == "" || render.round < 1):
		return cmdline.Usagef("--round needs --record, and a number from 1")
	case render.output == "":
		return cmdline.Usagef("say where the picture goes: -o FILE.svg, -o FILE.png, or -o - for standard output")
	}
	return cmdline.CheckPictureName(render.output)
}

func (render *mapRender) run(cmd *cobra.Command, args []string) (err error) {
	if err := render.checkFlags(cmd, args); err != nil {
		return err
	}
	var source *mapsource.Source
	var shown *draw.Position
	switch mapArg := strings.Join(args, ""); {
	case render.position != "":
		source, shown, err = render.readPosition(cmd, mapArg)
	case render.record != "":
		source, shown, err = render.readRecord(cmd, mapArg)
	default:
		source, err = cmdline.OpenMap(cmd, mapArg, render.seed.ForMap())
	}
	if err != nil {
		return err
	}
	if render.plain {
		source.Picture = ""
	}
	easel, err := cmdline.NewEasel(cmd, source, render.output)
	if err != nil {
		return err
	}
	picture, err := easel.Draw(shown)
	if err != nil {
		return err
	}
	if render.output == "-" {
		_, err := cmd.OutOrStdout().Write(picture)
		return text.FileError("writing the output", err)
	}
	return wholefile.Write(render.output, picture)
}

// mapFor returns the map to draw a game on: the one that mapArg names, or nil
// if that has other territories than the game's own, or without one its own.
func (render *mapRender) mapFor(cmd *cobra.Command, own *mapsource.Source, mapArg string) (*mapsource.Source, error) {
	if sameRandomSize := strings.HasPrefix(own.Map.Name(), mapArg+":") && !cmd.Flag("seed").Changed; mapArg == "" || sameRandomSize {
		return own, nil
	}
	source, err := mapsource.Open(mapArg, "", render.seed.ForMap())
	if err != nil || source.Map.Size() != own.Map.Size() {
		return nil, err
	}
	for t := range board.Territory(own.Map.Size()) {
		if source.Map.Label(t) != own.Map.Label(t) {
			return nil, nil
		}
	}
	return source, nil
}

func (render *mapRender) readPosition(cmd *cobra.Command, mapArg string) (*mapsource.Source, *draw.Position, error) {
	orders, err := cmdline.OpenOrders(cmd, nil, render.orders)
	if err != nil {
		return nil, nil, err
	}
	file, err := cmdline.LoadPositionOn(cmd, mapArg, render.position, orders...)
	if err != nil {
		return nil, nil, err
	}
	source, err := render.mapFor(cmd, file.Source, mapArg)
	if err != nil {
		return nil, nil, err
	} else if source == nil {
		return nil, nil, fmt.Errorf("%s is a position on the map %s, not on %s; its line \"map:\" says which", render.position, text.Quote(file.MapName), text.Quote(mapArg))
	}
	if !render.moves && orders == nil {
		shown, err := render.drawnPosition(cmd, file)
		return source, shown, err
	}
	round, err := resolved(file)
	if err != nil {
		return nil, nil, text.FileError(render.position, err)
	}
	seat, err := render.seat(cmd, file.Players, round.Game.Referee())
	return source, round.Picture(seat), err
}

func resolved(file *positionfile.File) (*postal.Round, error) {
	if file.Partial {
		return nil, postal.ErrReport
	}
	round, err := postal.Begin(file)
	if err != nil {
		return nil, err
	}
	if len(file.Understood) == 0 {
		return nil, errors.New("it has no orders to draw: give the file from before the round, and the players' files with --orders")
	}
	return round, round.Resolve()
}

func (render *mapRender) readRecord(cmd *cobra.Command, mapArg string) (*mapsource.Source, *draw.Position, error) {
	r, err := cmdline.ReadRecord(cmd, render.record)
	if err != nil {
		return nil, nil, text.FileError(render.record, err)
	}
	round, err := cmdline.UnlessInterrupted(cmd, func() (*postal.Round, error) { return postal.Recorded(r, render.round) })
	if err != nil {
		return nil, nil, text.FileError(render.record, err)
	}
	v := round.Game.Referee()
	source, err := render.mapFor(cmd, &mapsource.Source{File: board.File{Map: v.Map()}}, mapArg)
	if err != nil {
		return nil, nil, err
	} else if source == nil {
		return nil, nil, fmt.Errorf("%s is a game on the map %s, not on %s", render.record, text.Quote(v.Map().Name()), text.Quote(mapArg))
	}
	seat, err := render.seat(cmd, round.Players, v)
	return source, round.Picture(seat), err
}

// seat returns whose sight is to be drawn: Nobody for the whole board.
func (render *mapRender) seat(cmd *cobra.Command, players []string, v *game.View) (game.Seat, error) {
	if render.viewer != "" {
		return ordertext.Player(render.viewer, players)
	}
	if v.Rules().Fog && v.Phase() != game.PhaseOver {
		cmdline.Warnf(cmd, "the game is under fog, and the picture shows all of it; --as NAME draws what one side sees")
	}
	return game.Nobody, nil
}

// drawnPosition returns what the viewer sees of a file, or without one all that it holds.
func (render *mapRender) drawnPosition(cmd *cobra.Command, file *positionfile.File) (*draw.Position, error) {
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		return nil, err
	}
	if file.Partial && render.viewer == "" {
		return postal.Picture(file.Players, g.View(append(file.Viewers, game.Nobody)[0])), nil
	}
	switch seat, err := render.seat(cmd, file.Players, g.Referee()); {
	case err != nil:
		return nil, err
	case seat == game.Nobody:
		return postal.Picture(file.Players, g.Referee()), nil
	default:
		return postal.Picture(file.Players, g.View(seat)), cmdline.CheckShown(file, seat)
	}
}
