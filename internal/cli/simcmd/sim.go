// Package simcmd is "sortie sim".
package simcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

const mostSimGames = 1_000_000_000

type simCommand struct {
	games, workers, only string
	mapName, recordDir   string
	positionPath         string
	seatNames            []string // from the position file
	seed                 cmdline.Seed
	fixedSeats, asJSON   bool
	processOptions       func() (roster.Options, error)
}

// New returns the command.
func New() *cobra.Command {
	var sim simCommand
	cmd := &cobra.Command{
		Use:   "sim PLAYER...",
		Short: "Play many games between bots and see who wins",
		Long: `Play many games between 2 to 8 bots on all cores, with seats rotated over each deal.
A PLAYER is a strategy from "sortie bot list", with any parameters, a bot's folder or exec:COMMAND;
NAME=PLAYER gives it a name in the results.
With --position, one PLAYER (by default aggressive) may stand for all seats.
Ctrl-C prints the games finished so far.`,
		Example: `  sortie sim aggressive defensive random --games 10000
  sortie sim aggressive defensive:ratio=3,margin=2 --map europe.map --games 100000
  sortie sim aggressive aggressive aggressive --mode simultaneous --seed 1 --json
  sortie sim hard aggressive hard aggressive --teams 2 --goal capitals
  sortie sim expert --position round3.txt
  sortie sim aggressive random --seed 1 --only 17 --record games`,
		ValidArgsFunction: cmdline.CompletePlayers,
		RunE:              sim.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&sim.games, "games", "1000", "play exactly `N` games")
	flags.StringVar(&sim.mapName, "map", "classic", cmdline.MapHelp)
	sim.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &sim.asJSON)
	flags.StringVar(&sim.recordDir, "record", "", "write one record file a game into `DIR`")
	flags.StringVar(&sim.only, "only", "", "play just game `K` of the run, counted from 1")
	flags.StringVar(&sim.positionPath, "position", "", "start every game from the position in `FILE`")
	flags.BoolVar(&sim.fixedSeats, "fixed-seats", false, "keep the players in the seats given, instead of rotating them")
	flags.StringVar(&sim.workers, "workers", "", "play `N` games at a time (default: one on each core)")
	cmdline.AddRuleFlags(cmd)
	sim.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (sim *simCommand) run(cmd *cobra.Command, players []string) error {
	match, err := sim.match(cmd, players)
	if err != nil {
		return err
	}
	var faults faultLog
	var sums totals
	bar := cmdline.StartProgressBar(cmd.ErrOrStderr(), match.Games)
	match.Finished = func(o arena.Outcome) {
		bar.Done.Add(1)
		sums.add(o)
		faults.add(o, match.Entrants)
	}
	start := time.Now()
	report, err := match.Run(cmd.Context())
	elapsed := time.Since(start)
	bar.Stop()
	faults.print(cmd)
	for seat, name := range sim.seatNames {
		report.Seats[seat].Name = name
	}
	interrupted := errors.Is(err, context.Canceled) || err != nil && cmd.Context().Err() != nil
	if interrupted {
		err = fmt.Errorf("interrupted after %s of %s games", text.Number(report.Games), text.Number(match.Games))
	} else if err != nil && report.Games == 0 {
		return err
	}
	if sim.asJSON {
		return cmp.Or(cmdline.PrintJSON(cmd, simJSON(report, sums, sim.seed.String(), err != nil)), err)
	}
	printSimReport(cmd.OutOrStdout(), match, report, sums, sim.seed.String())
	if terminal.IsTerminal(cmd.ErrOrStderr()) && report.Games > 0 {
		cmd.PrintErrf("Took %s: %s games a second.\n", elapsed.Round(time.Millisecond), text.Number(int(float64(report.Games)/elapsed.Seconds())))
	}
	return err
}

func (sim *simCommand) match(cmd *cobra.Command, players []string) (*arena.Match, error) {
	match := &arena.Match{Schedule: arena.Schedule{Seed: sim.seed.Key(), FixedSeats: sim.fixedSeats}}
	err := sim.countGames(cmd, match)
	switch {
	case err != nil:
	case sim.positionPath != "":
		players, err = sim.startFromPosition(cmd, match, players)
	case len(players) == 0:
		err = cmdline.Usagef("name 2 to %d players, as in: sortie sim aggressive defensive", game.MaxPlayers)
	default:
		match.Map, err = cmdline.LoadMap(cmd, sim.mapName, sim.seed.ForMap())
	}
	if err != nil {
		return nil, err
	}
	if match.Entrants, err = sim.entrants(cmd.Context(), players); err != nil {
		return nil, err
	}
	if match.Rules, err = cmdline.ApplyRuleFlags(cmd, match.Rules); err != nil {
		return nil, err
	}
	if sim.recordDir != "" {
		match.Watch = recordInto(sim.recordDir, players, sim.seatNames)
	}
	return match, nil
}

// startFromPosition returns a player for each seat of the position.
func (sim *simCommand) startFromPosition(cmd *cobra.Command, match *arena.Match, players []string) ([]string, error) {
	file, err := cmdline.LoadStart(cmd, sim.positionPath)
	if err != nil {
		return nil, err
	}
	match.Map, match.Rules, match.Start, sim.seatNames = file.Map, file.Rules, file.Start, file.Players
	switch seats := len(file.Players); len(players) {
	case 0:
		return slices.Repeat([]string{"aggressive"}, seats), nil
	case 1:
		return slices.Repeat(players, seats), nil
	case seats:
		return players, nil
	default:
		return nil, fmt.Errorf("%s has %d players: name that many, or one for all, not %d", sim.positionPath, seats, len(players))
	}
}

func (sim *simCommand) countGames(cmd *cobra.Command, match *arena.Match) (err error) {
	if match.Games, err = text.Whole("--games", sim.games, 1, mostSimGames); err != nil {
		return err
	}
	if match.Workers, err = cmdline.WorkerCount(cmd, sim.workers); err != nil {
		return err
	}
	if cmd.Flag("only").Changed {
		if !cmd.Flag("games").Changed {
			match.Games = mostSimGames
		}
		match.First, err = text.Whole("--only", sim.only, 1, match.Games)
		match.First, match.Games = match.First-1, 1
	}
	return err
}

func (sim *simCommand) entrants(ctx context.Context, players []string) ([]arena.Entrant, error) {
	options, err := sim.processOptions()
	if err != nil {
		return nil, err
	}
	var entrants []arena.Entrant
	for _, player := range players {
		entrant := tournament.ParseEntrant(player)
		spec, err := roster.Parse(entrant.Player)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, arena.Entrant{Name: entrant.Name(), New: func() (bot.Strategy, error) { return spec.New(ctx, options) }})
	}
	return entrants, nil
}
