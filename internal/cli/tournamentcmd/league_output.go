package tournamentcmd

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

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

func (c *leagueCommand) printLinks(cmd *cobra.Command) error {
	base, err := url.Parse(c.publicURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || base.RawQuery+base.Fragment != "" {
		return fmt.Errorf("--public-url must be an address such as https://risk.example.org, not %s", text.Quote(c.publicURL))
	}
	names, _, err := league.Folders(c.dir, "")
	renew := cmd.Flag("new-link").Changed
	switch {
	case err != nil:
		return err
	case names == nil:
		return fmt.Errorf("%s has no folders, and so no entrants", c.dir)
	case renew && !slices.Contains(names, c.newLink):
		return text.Unknown("entrant", c.newLink, names)
	case renew:
		names = []string{c.newLink}
	}
	var links []map[string]string
	var rows [][]string
	for _, name := range names {
		secret, err := league.Secret(c.dir, name, renew)
		if err != nil {
			return err
		}
		link := strings.TrimSuffix(base.String(), "/") + "/#/league/private/" + url.PathEscape(name) + "/" + secret
		links, rows = append(links, map[string]string{"name": name, "link": link}), append(rows, []string{text.Safe(name), link})
	}
	if c.asJSON {
		return cmdline.PrintJSON(cmd, map[string]any{"links": links})
	}
	fmt.Fprintln(cmd.OutOrStdout(), strings.Join(text.Table(rows, 0), "\n"))
	return nil
}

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
