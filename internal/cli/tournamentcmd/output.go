package tournamentcmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/report"
	"github.com/sortie/sortie/internal/wholefile"
)

// checkOutputs finds out before the games, not after them, whether the reports
// can be written, and that they overwrite nothing that the tournament needs.
func (t *tournamentCommand) checkOutputs(args []string) error {
	if t.csvPath == "-" && t.htmlPath == "-" || t.asJSON && (t.csvPath == "-" || t.htmlPath == "-") {
		return cmdline.Usagef("only one of --json, --csv and --html can go to standard output")
	}
	taken := append([]string{t.results, t.resume}, t.maps...)
	if len(args) == 1 {
		taken = append(taken, args[0])
	}
	for _, path := range []string{t.csvPath, t.htmlPath} {
		if path == "" || path == "-" {
			continue
		}
		if strings.HasPrefix(path, "--") {
			return cmdline.Usagef("--csv and --html need a file's name, or - for standard output; not %s", text.Quote(path))
		}
		for _, other := range taken {
			if other != "" && isSameFile(path, other) {
				return fmt.Errorf("%s is named twice, and a report would overwrite it", path)
			}
		}
		if err := wholefile.TryWriting(path); err != nil {
			return text.FileError(path, err)
		}
		taken = append(taken, path)
	}
	return nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absA == absB
}

func (t *tournamentCommand) print(cmd *cobra.Command, summary tournament.Summary) error {
	const mostAccounts = 5
	for _, f := range summary.Faults[:min(len(summary.Faults), mostAccounts)] {
		cmdline.WarnOfFault(cmd, fmt.Sprintf("%s forfeited %s; the first time: %s", f.Player, text.Count(f.Games, "game", "games"), f.First))
	}
	write := func(path string, format func(io.Writer, tournament.Summary) error) error {
		switch path {
		case "":
			return nil
		case "-":
			return format(cmd.OutOrStdout(), summary)
		}
		var data bytes.Buffer
		if err := format(&data, summary); err != nil {
			return err
		}
		return wholefile.Write(path, data.Bytes())
	}
	err := errors.Join(write(t.csvPath, report.CSV), write(t.htmlPath, report.HTML))
	switch {
	case t.asJSON:
		return cmp.Or(cmdline.PrintJSON(cmd, summary), err)
	case t.csvPath != "-" && t.htmlPath != "-":
		report.Text(cmd.OutOrStdout(), summary)
	}
	return err
}
