// Package tournamentcmd is "sortie tournament" and "sortie league", and "sortie worker", which plays their games.
package tournamentcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

type tournamentCommand struct {
	games, tables, workers string
	maps, rules            []string
	seed                   cmdline.Seed
	sequential             bool
	terms                  rating.Terms
	results, resume        string
	csvPath, htmlPath      string
	records                recordFolder
	only                   string
	gamesAsked             bool // by a flag or the file
	asJSON                 bool
	server                 cluster.Server
	processOptions         func() (roster.Options, error)
}

// New returns the command.
func New() *cobra.Command {
	t := tournamentCommand{terms: rating.DefaultTerms()}
	cmd := &cobra.Command{
		Use:   "tournament PLAYER PLAYER... | FILE",
		Short: "Rate many bots over many maps, or test a new bot against an old one",
		Long: `Rate bots over many maps, rule sets and table sizes, with balanced seating.
A PLAYER is a strategy from "sortie bot list", a bot's folder or exec:COMMAND, after an optional NAME=.
A FILE lists the same things; flags override it.

With --sequential, play the first player against the second just until it is
clear whether it is better. An interrupted tournament says how to resume it.`,
		Example: `  sortie tournament aggressive defensive random --games 2000
  sortie tournament aggressive defensive random --map classic --map random:60 --tables 2,3 --html report.html
  sortie tournament --sequential "new=exec:python3 bot.py" "old=exec:python3 old.py"
  sortie tournament cup.txt --results cup.jsonl
  sortie tournament --resume cup.jsonl --only 17 --record games
  sortie tournament --resume cup.jsonl --nats nats://127.0.0.1:4222`,
		ValidArgsFunction: cmdline.CompletePlayers,
		RunE:              t.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&t.games, "games", "", "play `N` games in all, rounded up to keep the seating balanced (default 1000; at most 20000 with --sequential)")
	flags.StringArrayVar(&t.maps, "map", nil, "a `MAP`: a name from \"sortie map list\", random:N or a file; repeat for several (default classic)")
	flags.StringArrayVar(&t.rules, "rules", nil, "a rule `SET`: standard, or options such as combat=rognlie,cards=fixed; repeat for several")
	flags.StringVar(&t.tables, "tables", "", "the `SIZES` of table, such as 2,4 (default: all players, up to 4)")
	flags.StringVar(&t.workers, "workers", "", "play `N` games at a time (default: one on each core)")
	flags.BoolVar(&t.sequential, "sequential", false, "test whether the first player is better than the second, and stop once that is known")
	flags.Float64Var(&t.terms.Margin, "margin", t.terms.Margin, "the smallest lead that --sequential must find: 0.05 is a score of 55%")
	flags.Float64Var(&t.terms.Alpha, "alpha", t.terms.Alpha, "the risk that --sequential calls a player better that is not")
	flags.Float64Var(&t.terms.Beta, "beta", t.terms.Beta, "the risk that --sequential misses a lead of --margin")
	flags.StringVar(&t.results, "results", "", "keep every game's result in `FILE`, and go on from any that are there")
	flags.StringVar(&t.resume, "resume", "", "finish or show the tournament whose results are in `FILE`")
	flags.StringVar(&t.csvPath, "csv", "", "write the tables to `FILE` as CSV; - is standard output")
	flags.StringVar(&t.htmlPath, "html", "", "write a report with charts to `FILE`; - is standard output")
	flags.StringVar((*string)(&t.records), "record", "", "write one record file a game into `DIR`")
	flags.StringVar(&t.only, "only", "", "play just game `K` of the tournament, counted from 1")
	t.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &t.asJSON)
	cmdline.AddRuleFlags(cmd)
	addNATSFlags(cmd, &t.server, "have the workers of the NATS server at `URL` play the games")
	t.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (t *tournamentCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := t.checkUsage(cmd, args); err != nil {
		return err
	}
	if err := t.checkOutputs(args); err != nil {
		return err
	}
	kept, err := openKeeper(cmd, t.results, t.resume)
	if err != nil {
		return err
	}
	defer func() { err = kept.close(err) }()
	plan, err := t.plan(cmd, args, kept.plan())
	if err != nil {
		return err
	}
	plan.Record = t.records != ""
	schedule, err := tournament.NewSchedule(plan)
	if err == nil {
		err = t.records.prepare()
	}
	if err != nil {
		return err
	}
	results, err := kept.read(schedule)
	if err != nil {
		return err
	}
	if cmd.Flag("only").Changed {
		return t.playOnly(cmd, results)
	}
	kept.begin(results)
	if !results.Finished() {
		t.sayIfMore(cmd, schedule)
		err = t.play(cmd, results, func(blocks []tournament.Block) error {
			if err := kept.append(blocks); err != nil {
				return err
			}
			return t.records.saveBlocks(schedule, blocks, func(int, tournament.Game) bool { return true })
		})
	}
	if err == nil {
		err = t.recordTheRest(cmd, results)
	}
	if err != nil {
		return err
	}
	summary := results.Summary()
	summary.List = t.records.list(results)
	return t.print(cmd, summary)
}

// sayIfMore warns, before the first game, that more will be played than were asked for.
func (t *tournamentCommand) sayIfMore(cmd *cobra.Command, s *tournament.Schedule) {
	if !t.gamesAsked || s.TotalGames() == s.Games {
		return
	}
	total := text.Number(s.TotalGames())
	if s.Sequential != nil {
		total = "up to " + total
	}
	cmd.PrintErrf("Playing %s games, not %s: it takes %s for every line-up to play once from every seat.\n", total, text.Number(s.Games), text.Number(s.RoundGames()))
}

func (t *tournamentCommand) play(cmd *cobra.Command, results *tournament.Results, keep func([]tournament.Block) error) error {
	pool, err := t.pool(cmd, results.Schedule)
	if err != nil {
		return err
	}
	defer pool.Close()
	advance, stop := startTournamentProgress(cmd.ErrOrStderr(), results)
	defer stop()
	err = results.Run(cmd.Context(), pool, func(blocks []tournament.Block) error {
		advance()
		return keep(blocks)
	})
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted after %s of %s games", text.Number(results.Played()), text.Number(results.TotalGames()))
	}
	return err
}

func (t *tournamentCommand) pool(cmd *cobra.Command, schedule *tournament.Schedule) (tournament.Pool, error) {
	if cmd.Flag("nats").Changed {
		return offerToWorkers(cmd, t.server, schedule.Plan)
	}
	workers, err := cmdline.WorkerCount(cmd, t.workers)
	options, optionsErr := t.processOptions()
	if err = cmp.Or(err, optionsErr); err != nil {
		return nil, err
	}
	return tournament.NewLocalPool(cmd.Context(), schedule, workers, options)
}

// startTournamentProgress shows on a terminal a bar, or the score of a
// sequential test, whose length nobody knows. Call advance when results come in.
func startTournamentProgress(w io.Writer, results *tournament.Results) (advance, stop func()) {
	if results.Sequential == nil || !terminal.IsTerminal(w) {
		before := results.Played()
		bar := cmdline.StartProgressBar(w, results.TotalGames()-before)
		return func() { bar.Done.Store(int64(results.Played() - before)) }, bar.Stop
	}
	var shown time.Time
	advance = func() {
		if score := results.Standing(); score.Games() > 0 && time.Since(shown) > 100*time.Millisecond {
			shown = time.Now()
			cmdline.ShowStatus(w, fmt.Sprintf("Ahead in %s of %s games so far", text.PercentRounded(score.Share().Value, 1), text.Number(score.Games())))
		}
	}
	return advance, func() { cmdline.ShowStatus(w, "") }
}
