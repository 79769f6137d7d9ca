package tournamentcmd

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/report"
)

// playOnly is the league with --only. It takes no lock and stores nothing, so it works beside a run that watches.
func (c *leagueCommand) playOnly(cmd *cobra.Command) error {
	number, err := text.Whole("--only", c.only, 1, 1<<30)
	l, readErr := league.Read(c.dir)
	if err = cmp.Or(err, readErr); err != nil {
		return err
	}
	if l.Terms, l.Settings, err = c.configure(cmd, l); err != nil {
		return err
	}
	stored, played := league.Find(l.Games(), number)
	wanted := stored
	if !played {
		field, _, _, err := c.judge(cmd, l)
		var coming bool
		if wanted, coming = l.Coming(field, number); err != nil || !coming {
			return cmp.Or(err, fmt.Errorf("the league has no game %s, and its next run would not play one", text.Number(number)))
		}
	}
	if at := slices.IndexFunc(wanted.Table.Players, func(p int) bool { return !l.IsCurrent(wanted.Field[p]) }); played && at >= 0 {
		cmd.PrintErrf("%s has changed since, so this is the game as it was played then.\n", wanted.Field[wanted.Table.Players[at]].Name)
		if stored.Record, err = os.ReadFile(l.RecordPath(number)); err != nil && c.records != "" {
			return text.FileError(l.RecordPath(number), err)
		}
		return c.records.showOnly(cmd, stored.Game, l.Listing(stored), l.Seed, c.asJSON)
	}
	schedule, err := l.Schedule(wanted.Field, []tournament.Table{wanted.Table}, c.gate.Options)
	if err != nil {
		return err
	}
	if wanted.Game, _, err = playAlone(cmd, schedule, 1+number-wanted.Table.Deal, c.gate.Options); err != nil {
		return err
	}
	if played && wanted.Digest != stored.Digest {
		cmdline.Warnf(cmd, "the league's game went otherwise: a bot does not take its randomness from its seed, or remembers its earlier games")
	}
	return c.records.showOnly(cmd, wanted.Game, l.Listing(wanted), l.Seed, c.asJSON)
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

// playOnly is the tournament with --only. It adds nothing to the results.
func (t *tournamentCommand) playOnly(cmd *cobra.Command, results *tournament.Results) error {
	schedule := results.Schedule
	number, err := text.Whole("--only", t.only, 1, schedule.TotalGames())
	options, optionsErr := t.processOptions()
	if err = cmp.Or(err, optionsErr); err != nil {
		return err
	}
	g, listing, err := playAlone(cmd, schedule, number, options)
	if err != nil {
		return err
	}
	if results.Contradicts(number, g) {
		cmdline.Warnf(cmd, "the tournament's game went otherwise: %s", whyOtherwise)
	}
	return t.records.showOnly(cmd, g, listing, schedule.Seed, t.asJSON)
}
