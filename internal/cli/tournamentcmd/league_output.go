package tournamentcmd

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/report"
)

// showStatus shows a line on a terminal until erase is called.
func showStatus(cmd *cobra.Command, status string) (erase func()) {
	w := cmd.ErrOrStderr()
	if !terminal.IsTerminal(w) {
		return func() {}
	}
	cmdline.ShowStatus(w, status)
	return func() { cmdline.ShowStatus(w, "") }
}

// announce says, before the first game of a round, how many it will be and for whom.
func announce(cmd *cobra.Command, l *league.League, field []league.Version, rejected []league.Rejection) {
	const mostNames = 6
	tables, games := l.Waiting(), l.GamesByVersion()
	var lacking, failed []string
	for _, v := range field {
		if games[v] < l.Settings.Games {
			lacking = append(lacking, v.Name)
		}
	}
	for _, r := range rejected {
		failed = append(failed, r.Name)
	}
	some := func(names []string, many string) string {
		if len(names) > mostNames {
			return text.Number(len(names)) + " " + many
		}
		return text.List(names, "and")
	}
	if failed != nil {
		cmd.PrintErrf("Playing on without %s, which failed the check.\n", some(failed, "entrants"))
	}
	each, why := l.Settings.Games, ""
	if seats := tables[0].Seats; each%seats != 0 && len(l.Tables) == 1 {
		each += seats - each%seats
		why = fmt.Sprintf(", not %s: every deal is played from all %d seats", text.Number(l.Settings.Games), seats)
	}
	if len(lacking) > 1 {
		why = " each" + why
	}
	cmd.PrintErrf("Round %d: playing %s, to bring %s to %s%s.\n",
		len(l.Rounds)+1, text.Count(league.GamesAt(tables), "game", "games"), cmp.Or(some(lacking, "players"), "all"), text.Number(each), why)
}

// report prints the league after a run, which began with some games and so many rounds.
func (c *leagueCommand) report(cmd *cobra.Command, l *league.League, rejected []league.Rejection, before []league.Game, roundsBefore int) error {
	summary := report.LeagueRun{
		Seed: l.Seed, Round: len(l.Rounds), Games: l.Played(), Players: l.Standings(), Rejected: rejected,
		History: append([]league.Round{}, l.Rounds...), List: []tournament.Listing{},
	}
	for _, g := range l.Games() {
		if _, old := league.Find(before, g.Number); !old {
			listing := l.Listing(g)
			listing.Record = c.records.path(g.Number)
			summary.List = append(summary.List, listing)
		}
	}
	if summary.Played = len(summary.List); c.asJSON {
		return cmdline.PrintJSON(cmd, summary)
	}
	report.League(cmd.OutOrStdout(), l, summary, roundsBefore)
	return nil
}
