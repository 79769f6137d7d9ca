package tournamentcmd

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/text"
)

func (c *leagueCommand) printLinks(cmd *cobra.Command) error {
	base, err := cmdline.ReadPublicURL(c.publicURL)
	if err != nil {
		return err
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
		link := base.String() + "#/league/private/" + url.PathEscape(name) + "/" + secret
		links, rows = append(links, map[string]string{"name": name, "link": link}), append(rows, []string{text.Safe(name), link})
	}
	if c.asJSON {
		return cmdline.PrintJSON(cmd, map[string]any{"links": links})
	}
	fmt.Fprintln(cmd.OutOrStdout(), strings.Join(text.Table(rows, 0), "\n"))
	return nil
}
