package tournamentcmd

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/report"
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
			if !has(number) && !results.Agrees(number, g) {
				differing++
				return false
			}
			return !has(number)
		})
	})
	if differing > 0 {
		cmdline.Warnf(cmd, "%s went otherwise this time and got no record: a bot has changed, or does not take its randomness from its seed", text.Count(differing, "game", "games"))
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

// playAlone plays one game of a schedule on this machine.
func playAlone(cmd *cobra.Command, schedule *tournament.Schedule, number int, options roster.Options) (tournament.Game, tournament.Listing, error) {
	referees, err := tournament.StartReferees(cmd.Context(), schedule, 1, options)
	if err != nil {
		return tournament.Game{}, tournament.Listing{}, err
	}
	defer referees[0].Close()
	return referees[0].PlayOnly(cmd.Context(), number)
}

// showOnly saves and tells the game that --only asked for.
func (dir recordFolder) showOnly(cmd *cobra.Command, g tournament.Game, l tournament.Listing, seed string, asJSON bool) error {
	for i, f := range g.Faults {
		cmdline.WarnOfFault(cmd, l.Forfeits[i].Player+" forfeited: "+f.Detail)
	}
	if err := dir.save(l.Number, g.Record); err != nil {
		return err
	}
	if l.Record = dir.path(l.Number); asJSON {
		return cmdline.PrintJSON(cmd, map[string]any{"seed": seed, "games": 1, "game_list": []tournament.Listing{l}})
	}
	report.Game(cmd.OutOrStdout(), l, seed)
	return nil
}

// playOnly is the tournament with --only. It stores no result.
func (t *tournamentCommand) playOnly(cmd *cobra.Command, schedule *tournament.Schedule) error {
	number, err := text.Whole("--only", t.only, 1, schedule.TotalGames())
	options, optionsErr := t.processOptions()
	if err = cmp.Or(err, optionsErr); err != nil {
		return err
	}
	g, listing, err := playAlone(cmd, schedule, number, options)
	if err != nil {
		return err
	}
	return t.records.showOnly(cmd, g, listing, schedule.Seed, t.asJSON)
}
