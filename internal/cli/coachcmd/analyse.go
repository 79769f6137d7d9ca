package coachcmd

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
)

type analyseCommand struct {
	as     string
	asJSON bool
}

// NewAnalyse returns "sortie analyse".
func NewAnalyse() *cobra.Command {
	var analyse analyseCommand
	cmd := &cobra.Command{
		Use:     "analyse FILE",
		Aliases: []string{"analyze"},
		Short:   "Give each player's chance in a position file, and the best plans",
		Long: `Give each player's chance of winning in a position file, and the best few plans for the
whole turn, or whole sets of orders, with their reasons. The coach knows only what the
player to move can see. FILE may be - for standard input.
` + coach.Caveat,
		Example: `  sortie analyse turn.txt
  sortie analyse round3.txt --as Ann
  sortie replay game.jsonl --position-at 7:Ann | sortie analyse -`,
		Args: cmdline.WantArgs(1, 1),
		RunE: analyse.run,
	}
	cmd.Flags().StringVar(&analyse.as, "as", "", "the `PLAYER` to advise (default: the first who has something to decide)")
	cmdline.JSONFlag(cmd, &analyse.asJSON)
	return cmd
}

// namedAnalysis is an analysis with names in its actions, as a position file has them.
type namedAnalysis struct {
	*coach.Analysis
	Plans []namedPlan `json:"plans"`
}

type namedPlan struct {
	coach.Plan
	Actions []cmdline.NamedAction `json:"actions"`
}

func (analyse *analyseCommand) run(cmd *cobra.Command, args []string) error {
	file, err := cmdline.LoadPosition(cmd, args[0])
	if err != nil {
		return err
	}
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		return err
	}
	seat, err := analyse.seat(cmd, file, g)
	if err == nil {
		err = cmdline.Reopen(g, seat)
	}
	if err != nil {
		return err
	}
	if seat != game.Nobody && int(seat) < len(file.Start.Seats) && file.Start.Seats[seat].HiddenCards > 0 {
		cmdline.Warnf(cmd, "the file does not say which cards %s holds, so they are guessed", file.Players[seat])
	}
	analysis, err := cmdline.UnlessInterrupted(cmd, func() (*coach.Analysis, error) { return coach.Analyse(cmd.Context(), g.View(seat), file.Players) })
	if err != nil {
		return err
	}
	if !analyse.asJSON {
		printAnalysis(cmd.OutOrStdout(), analysis, g.View(seat), file.Players)
		return nil
	}
	named := namedAnalysis{analysis, []namedPlan{}}
	for _, plan := range analysis.Plans {
		named.Plans = append(named.Plans, namedPlan{plan, cmdline.NameActions(file, plan.Actions)})
	}
	return cmdline.PrintJSON(cmd, named)
}

// seat returns through whose eyes the position is judged: Nobody's if no player's are to be had.
func (analyse *analyseCommand) seat(cmd *cobra.Command, file *positionfile.File, g *game.Game) (game.Seat, error) {
	switch due := cmdline.Deciders(file, g); {
	case cmd.Flag("as").Changed:
		seat, err := file.Player(analyse.as)
		if err == nil {
			err = cmdline.CheckShown(file, seat)
		}
		return seat, err
	case len(due) > 0:
		if len(due) > 1 && !analyse.asJSON {
			cmd.PrintErrf("This advises %s. For %s, add --as.\n", due[0], text.List(due[1:], "or"))
			if file.Rules.Combat == 0 { // the file may be simultaneous only by an oversight
				cmd.PrintErrf("The round is simultaneous. A game in turns needs a line like \"turn: %s start\".\n", due[0])
			}
		}
		return game.Seat(slices.Index(file.Players, due[0])), nil
	case file.Partial && len(file.Viewers) > 0:
		return file.Viewers[0], nil
	}
	return game.Nobody, nil
}

func printAnalysis(out io.Writer, analysis *coach.Analysis, v *game.View, names []string) {
	rows := [][]string{{"Player", "Chance"}}
	for seat, chance := range analysis.BySeat {
		rows = append(rows, []string{names[seat], text.PercentRounded(chance, 0)})
	}
	fmt.Fprintf(out, "%s\n\n%s", strings.Join(text.Table(rows, 1), "\n"), cmdline.Paragraph(coach.Caveat, ""))
	if teams := sharedChance(v.Rules(), names); teams != "" {
		fmt.Fprint(out, cmdline.Paragraph(teams, ""))
	}
	switch {
	case v.Phase() == game.PhaseOver:
		fmt.Fprintln(out, "The game is over, so there is nothing to plan.")
	case v.Seat() == game.Nobody:
		fmt.Fprintln(out, "The file holds no player's view, so there is nobody to plan for.")
	case len(analysis.Plans) == 0:
		fmt.Fprintf(out, "%s has nothing to decide in this position.\n", names[v.Seat()])
	case v.Phase() == game.PhaseOrders:
		fmt.Fprintln(out, "The plans are tried against guessed orders, so compare them only with each other.")
	}
	for i, plan := range analysis.Plans {
		fmt.Fprintf(out, "\n%d. %s to win the game for %s", i+1, text.Percent(plan.Chance), names[v.Seat()])
		if plan.Success < 0.995 {
			fmt.Fprintf(out, "; %s that every attack succeeds", text.PercentRounded(plan.Success, 0))
		}
		fmt.Fprint(out, "\n", cmdline.PlanLines(plan, "   "))
	}
}
