// Package coachcmd is "sortie review" and "sortie analyse".
package coachcmd

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

type reviewCommand struct {
	seat, workers string
	asJSON        bool
}

// NewReview returns "sortie review".
func NewReview() *cobra.Command {
	var review reviewCommand
	cmd := &cobra.Command{
		Use:   "review RECORD",
		Short: "Show where a finished game was won and lost, and what the dice did",
		Long: `Review a finished game: each player's chance of winning turn by turn, what their play
gave away, what the dice gave them, and their costliest turns with a better plan for each.
A turn is judged before the dice, by what that player could see. RECORD may be - for
standard input, or "last" for the latest game in your folder of saves.
` + coach.Caveat,
		Example: `  sortie review game.jsonl
  sortie review game.jsonl --seat Ann
  sortie review game.jsonl --json | jq '.seats[] | {name, loss, luck}'`,
		Args: cmdline.WantArgs(1, 1),
		RunE: review.run,
	}
	cmd.Flags().StringVar(&review.seat, "seat", "", "show only this `PLAYER`'s turns, with every step of the better plans: a name, or a seat's number from 1")
	cmd.Flags().StringVar(&review.workers, "workers", "", "judge `N` turns at a time, which changes no result (default: one on each core)")
	cmdline.JSONFlag(cmd, &review.asJSON)
	return cmd
}

func (review *reviewCommand) run(cmd *cobra.Command, args []string) error {
	if review.asJSON && cmd.Flag("seat").Changed {
		return cmdline.Usagef("--json gives every seat: leave --seat out")
	}
	workers, err := cmdline.WorkerCount(cmd, review.workers)
	if err != nil {
		return err
	}
	r, err := cmdline.ReadRecord(cmd, args[0])
	if err != nil {
		return text.FileError(args[0], err)
	}
	only := game.Nobody
	if cmd.Flag("seat").Changed {
		if only, err = cmdline.RecordSeat(r, review.seat); err != nil {
			return fmt.Errorf("--seat: %w", err)
		}
	}
	result, err := reviewWithProgress(cmd, r, workers)
	if errors.Is(err, coach.ErrUnfinished) {
		if _, _, notASave := r.Resume(io.Discard); notASave == nil && args[0] != "-" {
			err = fmt.Errorf("%w (to go on with it: sortie play --resume %s)", err, text.ShellWord(args[0]))
		}
	}
	if err != nil {
		return text.FileError(args[0], err)
	}
	if review.asJSON {
		return cmdline.PrintJSON(cmd, result)
	}
	end, err := r.Replay(nil)
	if err != nil {
		return text.FileError(args[0], err)
	}
	printReview(cmd.OutOrStdout(), result, end.Referee(), only)
	return nil
}

func reviewWithProgress(cmd *cobra.Command, r *record.Record, workers int) (*coach.Review, error) {
	bar := &cmdline.ProgressBar{Stop: func() {}}
	defer func() { bar.Stop() }()
	return coach.ReviewOf(cmd.Context(), r, coach.Options{Workers: workers, Progress: func(done, total int) {
		if done == 0 {
			bar = cmdline.StartCounting(cmd.ErrOrStderr(), total, "turns")
		}
		bar.Done.Store(int64(done))
	}})
}

// printReview prints the chart, the table and then the turns of one seat, or with Nobody of all.
func printReview(out io.Writer, review *coach.Review, end *game.View, only game.Seat) {
	if len(review.Turns) == 0 {
		fmt.Fprintln(out, "The game ended before its first turn, so there is nothing to review.")
		return
	}
	title, rules := "Chance of winning", end.Rules()
	if end.Result().Ending == game.Capped {
		title = "Chance of coming first"
	}
	fmt.Fprint(out, title, "\n\n", chart(review), "\n")
	printTotals(out, review, rules)
	var names []string
	for _, seat := range review.Seats {
		names = append(names, seat.Name)
	}
	if teams := sharedChance(rules, names); teams != "" {
		if hasLuck(rules) {
			teams += " " + sharedLuck
		}
		fmt.Fprint(out, "\n", cmdline.Paragraph(teams+" "+ownLoss, ""))
	}
	for s, seat := range review.Seats {
		if chosen := only == game.Seat(s); chosen || only == game.Nobody {
			printSeat(out, seat, chosen)
		}
	}
}

func hasLuck(rules game.Rules) bool {
	return rules.Combat == combat.Rolled || rules.Cards != game.CardsNone
}

// printTotals prints the table of losses and luck, and what it means.
func printTotals(out io.Writer, review *coach.Review, rules game.Rules) {
	rows := [][]string{{"Player", "Turns", "Loss a turn", "Of own chance", "Dice", "Cards"}}
	for _, seat := range review.Seats {
		loss, share := fmt.Sprintf("%.1f", 100*seat.Loss), text.PercentRounded(seat.LossShare, 0)
		rows = append(rows, []string{seat.Name, strconv.Itoa(seat.Turns), loss, share, signed(seat.Luck), signed(seat.CardLuck)})
	}
	legend := "Loss is what a turn gave away against the best plan found. Dice and cards are the luck of the whole game. All are in points of the chance of winning. "
	if !hasLuck(rules) {
		legend = "Loss is what a turn gave away against the best plan found, in points of the chance of winning. "
		for i := range rows {
			rows[i] = rows[i][:4]
		}
	}
	if rules.Fog {
		legend += "A loss is judged by what the player could see, and the chart by the whole board, so they can disagree. "
	}
	fmt.Fprint(out, strings.Join(text.Table(rows, len(rows[0])-1), "\n"), "\n\n", cmdline.Paragraph(legend+coach.Caveat, ""))
}

func signed(luck float64) string {
	if points := fmt.Sprintf("%+.1f", 100*luck); points[1:] != "0.0" {
		return points
	}
	return "0.0"
}

func printSeat(out io.Writer, seat coach.Seat, withSteps bool) {
	fmt.Fprintf(out, "\n%s\n", seat.Name)
	if len(seat.Costliest) == 0 {
		fmt.Fprintln(out, "  No turn gave away enough for the coach to be sure of it.")
	}
	for _, h := range seat.Costliest {
		fmt.Fprintf(out, "  Round %d gave away %s\n", h.Round, coach.Points(h.Loss))
		plan := coach.Plan{Reason: h.Reason}
		if withSteps {
			plan.Steps = h.Better.Steps
		}
		fmt.Fprint(out, cmdline.PlanLines(plan, "    "))
	}
	if h := seat.Best; h != nil {
		fmt.Fprintf(out, "  Round %d was the best\n%s", h.Round, cmdline.Paragraph(h.Reason, "    "))
	}
}
