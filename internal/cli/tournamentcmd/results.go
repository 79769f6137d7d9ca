package tournamentcmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/report"
)

// keeper keeps a tournament's results: in the file that the user
// named, or else in a scratch file that is kept only if the tournament fails.
type keeper struct {
	cmd     *cobra.Command
	file    *tournament.ResultsFile // nil if no scratch file can be written
	path    string
	scratch bool
	begun   bool
}

func openKeeper(cmd *cobra.Command, results, resume string) (*keeper, error) {
	k := &keeper{cmd: cmd, path: cmp.Or(results, resume)}
	if k.path == "" {
		k.scratch = true
		if err := k.openScratch(); err != nil {
			k.giveUp(err)
		}
		return k, nil
	}
	_, err := os.Stat(k.path)
	if resume != "" && err != nil {
		return nil, text.FileError(resume, err)
	}
	k.file, err = tournament.OpenResultsFile(k.path)
	if err == nil && resume != "" && k.file.Plan() == nil {
		err = cmp.Or(k.file.Close(), fmt.Errorf("%s holds no results yet; run the tournament's first command again", resume))
	}
	return k, err
}

func (k *keeper) openScratch() error {
	folder, err := os.UserCacheDir()
	folder = filepath.Join(folder, "sortie")
	if err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = os.TempDir()
	}
	file, err := os.CreateTemp(folder, "tournament-*.jsonl")
	if err != nil {
		return text.FileError(folder, err)
	}
	k.path = file.Name()
	if err := file.Close(); err != nil {
		return err
	}
	k.file, err = tournament.OpenResultsFile(k.path)
	return err
}

// giveUp goes on without the scratch file, which nobody asked for.
func (k *keeper) giveUp(cause error) {
	cmdline.Warnf(k.cmd, "%v; this tournament cannot be resumed if it is interrupted (see --results)", cause)
	if k.file != nil {
		k.close(nil)
	}
	k.file = nil
}

func (k *keeper) plan() *tournament.Plan {
	if k.file == nil {
		return nil
	}
	return k.file.Plan()
}

// read returns the results so far.
func (k *keeper) read(schedule *tournament.Schedule) (*tournament.Results, error) {
	if k.file == nil {
		return tournament.NewResults(schedule), nil
	}
	return k.file.Begin(schedule)
}

// begin says where the tournament takes up its results.
func (k *keeper) begin(results *tournament.Results) {
	if k.begun = true; results.Finished() {
		k.cmd.PrintErrf("These results were already in %s; no game was played.\n", text.Safe(k.path))
		return
	}
	if results.Played() > 0 {
		k.cmd.PrintErrf("Going on from the %s in %s.\n", text.Count(results.Played(), "game", "games"), text.Safe(k.path))
	}
	if mixture := report.Mixture(results.BotsVersions, results.Edited); mixture != "" {
		cmdline.Warnf(k.cmd, "%s To rate one version alone, start afresh with another results file.", mixture)
	}
}

func (k *keeper) append(blocks []tournament.Block) error {
	if k.file == nil {
		return nil
	}
	err := k.file.Append(blocks)
	if err != nil && k.scratch {
		k.giveUp(err)
		return nil
	}
	return err
}

// close takes the tournament's error, if any, and adds to it how to resume.
func (k *keeper) close(failure error) error {
	if k.file == nil {
		return failure
	}
	err := k.file.Close()
	if failure == nil && k.scratch {
		os.Remove(k.path)
		return nil
	}
	if _, gone := os.Stat(k.path); failure == nil || gone != nil || !k.begun {
		return cmp.Or(failure, err)
	}
	return fmt.Errorf("%w\nthe results so far are kept; to go on: sortie tournament --resume %s", failure, text.ShellWord(k.path))
}
