package adjudicatecmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wholefile"
)

const maxRecordBytes = 256 << 20

// output is a file to be written.
type output struct {
	path string
	data []byte
}

func (adj *adjudicateCommand) checkFileFlags(cmd *cobra.Command) error {
	for _, f := range [][3]string{{"reports", adj.reports, "folder"}, {"record", adj.record, "file"}, {"picture", adj.picture, "file"}} {
		switch name, value, kind := f[0], f[1], f[2]; {
		case !cmd.Flag(name).Changed:
		case value == "" || value == "-" && kind == "file":
			return cmdline.Usagef("--%s takes the name of a %s", name, kind)
		case adj.check:
			return cmdline.Usagef("--check writes nothing, so it does not go with --%s", name)
		}
	}
	if adj.check && adj.deal {
		return cmdline.Usagef("--check is for orders, and --new takes none")
	}
	return cmdline.CheckPictureName(adj.picture)
}

// writeFiles writes the reports, pictures and record that were asked for, for a
// round that is resolved or, with the number 0, for the deal. It makes them all
// before it writes any, and writes none in the place of a file that is in use.
func (adj *adjudicateCommand) writeFiles(cmd *cobra.Command, file *positionfile.File, round *postal.Round, reports []report, inputs []string) error {
	if adj.reports == "" {
		reports = nil
	}
	recorded, err := adj.recordFile(cmd, file, round)
	if err != nil {
		return err
	}
	outputs, err := adj.pictureFiles(cmd, file, round, reports)
	if err != nil {
		return err
	}
	for _, r := range reports {
		outputs = append(outputs, output{filepath.Join(adj.reports, r.name+".txt"), r.content(file, round)})
	}
	sides := slices.DeleteFunc(slices.Clone(outputs), func(out output) bool { return out.path == adj.picture })
	outputs = append(outputs, recorded...)
	if err := refuseClashes(cmd, outputs, inputs); err != nil {
		return err
	}
	if reports != nil {
		if err := os.MkdirAll(adj.reports, 0o777); err != nil {
			return text.FileError(adj.reports, err)
		}
		if err := keepEarlier(cmd, adj.reports, sides, undrawn(adj.reports, reports, outputs)); err != nil {
			return err
		}
	}
	for _, out := range outputs {
		if err := wholefile.Write(out.path, out.data); err != nil {
			return err
		}
	}
	return nil
}

func (adj *adjudicateCommand) pictureFiles(cmd *cobra.Command, file *positionfile.File, round *postal.Round, reports []report) (outputs []output, _ error) {
	if adj.picture == "" {
		return nil, nil
	}
	easel, err := cmdline.NewEasel(cmd, file.Source, adj.picture)
	if err != nil {
		return nil, err
	}
	paths, views := []string{adj.picture}, []*game.View{round.Game.Referee()}
	for _, r := range reports {
		paths, views = append(paths, filepath.Join(adj.reports, r.name+cmp.Or(filepath.Ext(adj.picture), ".svg"))), append(views, r.view)
	}
	for i, v := range views {
		shown := postal.Picture(file.Players, v)
		if round.Number > 0 {
			shown = round.Picture(v.Seat())
		}
		picture, err := easel.Draw(shown)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, output{paths[i], picture})
	}
	return outputs, nil
}

// recordFile returns the record with the round in it, if one is kept. The round is nil for a game that was stopped.
func (adj *adjudicateCommand) recordFile(cmd *cobra.Command, file *positionfile.File, round *postal.Round) ([]output, error) {
	if adj.record == "" {
		return nil, nil
	}
	sofar, err := text.ReadFile(adj.record, maxRecordBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if round != nil && round.Number == 0 {
		whole, err := postal.BeginRecord(sofar, file.Players, round.Game)
		return []output{{adj.record, whole}}, text.FileError(adj.record, err)
	}
	whole, replaced, err := postal.Keep(sofar, file)
	if replaced {
		cmdline.Warnf(cmd, "%s already had round %d, which this one replaces", adj.record, file.Start.Round)
	} else if err == nil && len(sofar) == 0 && file.Start.Round > 1 {
		cmdline.Warnf(cmd, "%s is a new record, which begins with round %d", adj.record, file.Start.Round)
	}
	return []output{{adj.record, whole}}, text.FileError(adj.record, err)
}

// closeRecord ends the record of a game that the game master has stopped, by a line such as "result: agreed".
func (adj *adjudicateCommand) closeRecord(cmd *cobra.Command, file *positionfile.File) error {
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		return err
	}
	recorded, err := adj.recordFile(cmd, file, nil)
	if err != nil {
		return err
	}
	if err := wholefile.Write(adj.record, recorded[0].data); err != nil {
		return err
	}
	if flag := cmdline.FirstGiven(cmd, "picture", "reports"); flag != "" {
		cmdline.Warnf(cmd, "no round is resolved, so --%s writes nothing", flag)
	}
	if adj.asJSON {
		return cmdline.PrintJSON(cmd, adjudication(file, g, nil))
	}
	fmt.Fprintf(cmd.OutOrStdout(), "# The game is over (%s), and its record is finished.\n\n", file.Start.Stopped)
	file.WriteGame(cmd.OutOrStdout(), g)
	return nil
}

func refuseClashes(cmd *cobra.Command, outputs []output, inputs []string) error {
	written := map[string]bool{}
	for _, out := range outputs {
		whole, _ := filepath.Abs(out.path)
		old, _ := os.Stat(out.path)
		inUse := written[whole] || old != nil && old.Mode().IsRegular() && os.SameFile(old, outputFile(cmd))
		for _, path := range inputs {
			input, _ := os.Stat(path)
			inUse = inUse || os.SameFile(old, input)
		}
		if inUse {
			return fmt.Errorf("%s would replace one of this command's own files: give --reports a folder of its own, and each other file a name of its own", out.path)
		}
		written[whole] = true
	}
	return nil
}

// outputFile describes the standard output, or is nil if that is no file.
func outputFile(cmd *cobra.Command) (info os.FileInfo) {
	if out, isFile := cmd.OutOrStdout().(interface{ Stat() (os.FileInfo, error) }); isFile {
		info, _ = out.Stat()
	}
	return info
}

// refuseAsOutput catches "adjudicate FILE > FILE", and the same with ">>".
func refuseAsOutput(cmd *cobra.Command, path string) error {
	input, err := os.Stat(path)
	if err != nil || !input.Mode().IsRegular() || !os.SameFile(input, outputFile(cmd)) {
		return nil
	}
	if input.Size() == 0 {
		return fmt.Errorf(`%s is also the output, so the shell's ">" emptied it before Sortie started: restore it, and send the next round to a new file`, path)
	}
	return fmt.Errorf("%s is also the output, and is left as it is: send the next round to a new file", path)
}
