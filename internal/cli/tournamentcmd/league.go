package tournamentcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

// watchPace is how often --watch looks at the folders.
const watchPace = time.Second

type leagueCommand struct {
	games, tables, workers string
	maps, rules, marks     []string
	seed                   cmdline.Seed
	records                recordFolder
	only                   string
	watch, asJSON          bool
	links                  bool
	newLink, publicURL     string
	server                 cluster.Server
	processOptions         func() (roster.Options, error)

	dir      string
	gate     league.Gate
	exported map[int]bool // the games whose records this process has put in the folder of --record
}

// NewLeague returns "sortie league".
func NewLeague() *cobra.Command {
	c := leagueCommand{exported: map[int]bool{}}
	cmd := &cobra.Command{
		Use:   "league DIR",
		Short: "Rate a folder of many people's bots, all term, as they arrive and change",
		Long: `Each folder in DIR is an entrant, with bot.py, bot.js, bot.go or a file named "run" that holds its command.
Every run checks them all, says what to mend in those that fail, and plays only the games
that new and changed bots lack. After a kill, the same command goes on.

The league is kept in DIR/.league, and remembers its flags. Its seed, maps, rules and tables
are fixed by its first game. "sortie serve --league DIR" shows the standings and every game.`,
		Example: `  sortie league class --mark aggressive --mark medium --sandbox
  sortie league class --watch
  sortie league class --links --public-url https://risk.example.org
  sortie league class --only 17 --trace`,
		Args: cmdline.WantArgs(1, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.games, "games", "", "give each new version of a bot `N` games, rounded up to keep the seating balanced (default 100)")
	flags.StringArrayVar(&c.marks, "mark", nil, "a built-in `STRATEGY` that plays as a fixed mark; repeat for several, or say none")
	flags.StringArrayVar(&c.maps, "map", nil, "a `MAP`: a name from \"sortie map list\", random:N or a file; repeat for several (default classic)")
	flags.StringArrayVar(&c.rules, "rules", nil, "a rule `SET`: standard, or options such as combat=rognlie,cards=fixed; repeat for several")
	flags.StringVar(&c.tables, "tables", "", "the `SIZES` of table, such as 2,4 (default 4, or all players if they are fewer)")
	flags.StringVar(&c.workers, "workers", "", "play `N` games at a time (default: one on each core)")
	flags.BoolVar(&c.watch, "watch", false, "go on until Ctrl-C, and play a round whenever a bot arrives or changes")
	flags.StringVar((*string)(&c.records), "record", "", "write one record file a game into `DIR`, with all that the bots printed")
	flags.StringVar(&c.only, "only", "", "play just game `K` again, and change nothing in the league")
	flags.BoolVar(&c.links, "links", false, "print each entrant's private link, and play nothing")
	flags.StringVar(&c.newLink, "new-link", "", "replace the private link of the entrant `NAME`, print it, and play nothing")
	flags.StringVar(&c.publicURL, "public-url", "http://127.0.0.1:7475", "the `URL` of \"sortie serve\", with which links begin")
	c.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &c.asJSON)
	cmdline.AddRuleFlags(cmd)
	addNATSFlags(cmd, &c.server, "have the workers of the NATS server at `URL` play the games")
	c.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (c *leagueCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := checkLeagueUsage(cmd); err != nil {
		return err
	}
	c.dir = args[0]
	if info, err := os.Stat(c.dir); err != nil {
		return text.FileError(c.dir, err)
	} else if !info.IsDir() {
		return fmt.Errorf("%s is a file: a league is a folder, with a folder in it for each bot", c.dir)
	}
	if c.links || cmd.Flag("new-link").Changed {
		return c.printLinks(cmd)
	}
	if cmd.Flag("only").Changed {
		return c.playOnly(cmd)
	}
	keeper, err := league.Open(c.dir)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, keeper.Close()) }()
	terms, settings, err := c.configure(cmd, keeper.League)
	if err == nil {
		err = c.checkNotEmpty(cmd, keeper.League)
	}
	if err == nil {
		err = keeper.Begin(terms, settings)
	}
	if err != nil {
		return err
	}
	if !c.watch {
		_, err = c.update(cmd, keeper)
		return err
	}
	return c.keepWatch(cmd, keeper)
}

// checkNotEmpty warns of bots that are not in folders, and refuses to begin a league in what may be the wrong place.
func (c *leagueCommand) checkNotEmpty(cmd *cobra.Command, l *league.League) error {
	names, strays, err := league.Folders(c.dir, string(c.records))
	for _, name := range strays {
		cmdline.Warnf(cmd, "%s is left out: each bot needs a folder of its own in %s", text.Quote(name), c.dir)
	}
	if err == nil && names == nil && l.Terms == nil && !c.watch {
		return fmt.Errorf(`%s has no folders, and so no entrants; "sortie bot new python %s" makes one`, c.dir, text.ShellWord(filepath.Join(c.dir, "ann")))
	}
	return err
}

// keepWatch updates the league whenever its folders have changed and then stood still.
func (c *leagueCommand) keepWatch(cmd *cobra.Command, keeper *league.Keeper) error {
	for {
		judged, err := c.update(cmd, keeper)
		if err != nil {
			return err
		}
		cmd.PrintErrf("Watching %s for new and changed bots. Ctrl-C stops.\n", text.Safe(c.dir))
		for before, now := judged, judged; now == judged || now != before; {
			select {
			case <-cmd.Context().Done():
				return nil
			case <-time.After(watchPace):
			}
			names, _, err := league.Folders(c.dir, string(c.records))
			if err != nil {
				return err
			}
			before, now = now, league.Contents(c.dir, names)
		}
	}
}

// judge checks the entrants. contents is what their folders held beforehand.
func (c *leagueCommand) judge(cmd *cobra.Command, l *league.League) (field []league.Version, rejected []league.Rejection, contents string, err error) {
	names, _, err := league.Folders(c.dir, string(c.records))
	marks, marksErr := league.Marks(l.Settings.Marks)
	if err = cmp.Or(err, marksErr); err != nil {
		return nil, nil, "", err
	}
	contents = league.Contents(c.dir, names)
	defer showStatus(cmd, "Checking "+text.Count(len(names), "entrant", "entrants"))()
	verdicts, err := c.gate.Judge(cmd.Context(), l, names, marks)
	field, rejected = league.Field(verdicts, marks)
	return field, rejected, contents, err
}

// update brings the league up to date with its folders, and reports. It returns what they held.
func (c *leagueCommand) update(cmd *cobra.Command, keeper *league.Keeper) (contents string, err error) {
	const mostRounds = 3
	before, roundsBefore := keeper.Games(), len(keeper.Rounds)
	var field []league.Version
	var rejected []league.Rejection
	for range mostRounds {
		if field, rejected, contents, err = c.judge(cmd, keeper.League); err != nil {
			return "", err
		}
		if err := keeper.Enter(field, rejected); err != nil {
			return "", err
		}
		changed, err := c.playRound(cmd, keeper, field, rejected)
		if err != nil {
			return "", err
		}
		for _, name := range changed {
			cmdline.Warnf(cmd, "%s changed while it was playing, so the rest of that version's games were called off", name)
		}
		if changed == nil {
			break
		}
	}
	if err := c.export(cmd, keeper.League); err != nil {
		return "", err
	}
	return contents, c.report(cmd, keeper.League, rejected, before, roundsBefore)
}

func (c *leagueCommand) playRound(cmd *cobra.Command, keeper *league.Keeper, field []league.Version, rejected []league.Rejection) ([]string, error) {
	games, before := league.GamesAt(keeper.Waiting()), keeper.Played()
	if games > 0 {
		announce(cmd, keeper.League, field, rejected)
	}
	bar := cmdline.StartProgressBar(cmd.ErrOrStderr(), games)
	defer bar.Stop()
	changed, err := keeper.Play(cmd.Context(), league.Venue{
		Options: c.gate.Options,
		Stored:  func(games int) { bar.Done.Add(int64(games)) },
		NewPool: func(s *tournament.Schedule) (tournament.Pool, error) {
			if cmd.Flag("nats").Changed {
				return offerToWorkers(cmd, c.server, s.Plan)
			}
			return tournament.NewLocalPool(cmd.Context(), s, c.gate.AtOnce, c.gate.Options)
		},
	})
	if errors.Is(err, context.Canceled) || err != nil && cmd.Context().Err() != nil {
		err = fmt.Errorf("interrupted after %s of %s games; the same command goes on from there", text.Number(keeper.Played()-before), text.Number(games))
	}
	return changed, err
}

// export copies the league's records into the folder of --record.
func (c *leagueCommand) export(cmd *cobra.Command, l *league.League) error {
	if c.records == "" {
		return nil
	}
	missing := 0
	for _, g := range l.Games() {
		if c.exported[g.Number] {
			continue
		}
		packed, err := os.ReadFile(l.RecordPath(g.Number))
		if errors.Is(err, os.ErrNotExist) {
			missing++
			continue
		} else if err != nil {
			return text.FileError(l.RecordPath(g.Number), err)
		}
		if err := cmp.Or(cmd.Context().Err(), c.records.save(g.Number, packed)); err != nil {
			return err
		}
		c.exported[g.Number] = true
	}
	if missing > 0 {
		cmdline.Warnf(cmd, "the league no longer has the records of %s", text.Count(missing, "game", "games"))
	}
	return nil
}
