package tournamentcmd

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/wholefile"
)

// mostListed is how many games a report lists, unless all have records.
const mostListed = 2000

// recordFolder is the value of --record. Without one, its methods do nothing.
type recordFolder string

// prepare finds out before the games whether their records can be written.
func (dir recordFolder) prepare() error {
	if dir == "" {
		return nil
	}
	err := os.MkdirAll(string(dir), 0o777)
	if err == nil {
		err = wholefile.TryWriting(filepath.Join(string(dir), "game.part"))
	}
	return text.FileError(string(dir), err)
}

func (dir recordFolder) save(number int, packed []byte) error {
	if dir == "" {
		return nil
	}
	data, err := recording.Unpack(packed)
	if err != nil {
		return fmt.Errorf("the record of game %s is damaged: %w", text.Number(number), err)
	}
	return recording.Save(string(dir), number, data)
}

// path returns the file of a game's record, or "" if there is none.
func (dir recordFolder) path(number int) string {
	if dir == "" {
		return ""
	}
	path := recording.Path(string(dir), number)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// saveBlocks saves the records of those games that wanted accepts.
func (dir recordFolder) saveBlocks(s *tournament.Schedule, blocks []tournament.Block, wanted func(int, tournament.Game) bool) error {
	for _, b := range blocks {
		for i, g := range b.Games {
			if number := s.FirstGame(b.Number) + i; wanted(number, g) {
				if err := dir.save(number, g.Record); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// whyOtherwise explains a game that was played again and did not end as before.
const whyOtherwise = "a bot has changed, or does not take its randomness from its seed"

// recordTheRest plays again the games whose results were stored without a record.
func (t *tournamentCommand) recordTheRest(cmd *cobra.Command, results *tournament.Results) error {
	if t.records == "" {
		return nil
	}
	has := func(number int) bool { return t.records.path(number) != "" }
	rest, differing := results.Lacking(has), 0
	if rest.Finished() {
		return nil
	}
	cmd.PrintErrf("Playing the games that have no record in %s again.\n", text.Safe(string(t.records)))
	err := t.play(cmd, rest, func(blocks []tournament.Block) error {
		return t.records.saveBlocks(rest.Schedule, blocks, func(number int, g tournament.Game) bool {
			if !has(number) && results.Contradicts(number, g) {
				differing++
				return false
			}
			return !has(number)
		})
	})
	if differing > 0 {
		cmdline.Warnf(cmd, "%s went otherwise this time and got no record: %s", text.Count(differing, "game", "games"), whyOtherwise)
	}
	return err
}

func (dir recordFolder) list(results *tournament.Results) []tournament.Listing {
	if dir == "" {
		return results.List(mostListed)
	}
	list := results.List(tournament.MaxGames)
	for i, l := range list {
		list[i].Record = dir.path(l.Number)
	}
	return list
}
