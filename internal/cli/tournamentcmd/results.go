package tournamentcmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// tournamentStore is where a tournament's results go: the file that the user
// named, or else a scratch file that is kept only if the tournament fails.
type tournamentStore struct {
	cmd     *cobra.Command
	file    *tournament.Store // nil if no scratch file can be written
	path    string
	scratch bool
	begun   bool
}

func openTournamentStore(cmd *cobra.Command, results, resume string) (*tournamentStore, error) {
	s := &tournamentStore{cmd: cmd, path: cmp.Or(results, resume)}
	if s.path == "" {
		s.scratch = true
		if err := s.openScratch(); err != nil {
			s.giveUp(err)
		}
		return s, nil
	}
	_, err := os.Stat(s.path)
	if resume != "" && err != nil {
		return nil, text.FileError(resume, err)
	}
	if s.file, err = tournament.OpenStore(s.path); err == nil && resume != "" && s.file.Plan() == nil {
		err = cmp.Or(s.file.Close(), fmt.Errorf("%s holds no results yet; run the tournament's first command again", resume))
	}
	return s, err
}

func (s *tournamentStore) openScratch() error {
	folder, err := os.UserCacheDir()
	if folder = filepath.Join(folder, "sortie"); err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = os.TempDir()
	}
	file, err := os.CreateTemp(folder, "tournament-*.jsonl")
	if err != nil {
		return text.FileError(folder, err)
	}
	s.path = file.Name()
	if err := file.Close(); err != nil {
		return err
	}
	s.file, err = tournament.OpenStore(s.path)
	return err
}

// giveUp goes on without the scratch file, which nobody asked for.
func (s *tournamentStore) giveUp(cause error) {
	cmdline.Warnf(s.cmd, "%v; this tournament cannot be resumed if it is interrupted (see --results)", cause)
	if s.file != nil {
		s.close(nil)
	}
	s.file = nil
}

func (s *tournamentStore) plan() *tournament.Plan {
	if s.file == nil {
		return nil
	}
	return s.file.Plan()
}

func (s *tournamentStore) begin(schedule *tournament.Schedule) (*tournament.Results, error) {
	if s.file == nil {
		return tournament.NewResults(schedule), nil
	}
	results, err := s.file.Begin(schedule)
	if s.begun = err == nil; s.begun && results.Finished() {
		s.cmd.PrintErrf("These results were already in %s; no game was played.\n", text.Safe(s.path))
	} else if s.begun && results.Played() > 0 {
		s.cmd.PrintErrf("Going on from the %s in %s.\n", text.Count(results.Played(), "game", "games"), text.Safe(s.path))
	}
	return results, err
}

func (s *tournamentStore) append(blocks []tournament.Block) error {
	if s.file == nil {
		return nil
	}
	err := s.file.Append(blocks)
	if err != nil && s.scratch {
		s.giveUp(err)
		return nil
	}
	return err
}

// close takes the tournament's error, if any, and adds to it how to resume.
func (s *tournamentStore) close(failure error) error {
	if s.file == nil {
		return failure
	}
	err := s.file.Close()
	if failure == nil && s.scratch {
		os.Remove(s.path)
		return nil
	}
	if _, gone := os.Stat(s.path); failure == nil || gone != nil || !s.begun {
		return cmp.Or(failure, err)
	}
	path := s.path
	if strings.ContainsAny(path, " '&;()") {
		path = `"` + path + `"`
	}
	return fmt.Errorf("%w\nthe results so far are kept; to go on: sortie tournament --resume %s", failure, path)
}
