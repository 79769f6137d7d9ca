package adjudicatecmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
)

// meaning writes what a line was taken for in the file's notation, one order to an item.
func meaning(file *positionfile.File, line positionfile.Understood) (orders []string) {
	for _, a := range line.Actions {
		orders = append(orders, file.Notation(a))
	}
	return orders
}

func linesOf(file *positionfile.File, s game.Seat) []positionfile.Understood {
	return slices.DeleteFunc(slices.Clone(file.Understood), func(line positionfile.Understood) bool { return line.Seat != s })
}

// echo tells the game master how words were read, and who has not been heard from. It is
// kept out of the output, which is posted: a player's own words may be private.
func echo(cmd *cobra.Command, file *positionfile.File, round *postal.Round, filesGiven bool) {
	for _, line := range file.Understood {
		if orders := meaning(file, line); line.Reworded && orders != nil && !slices.Equal(orders, []string{line.Text}) {
			cmd.PrintErrln(text.Safe(fmt.Sprintf("%s: %s: read %s as %s", line.Place, file.Players[line.Seat], text.Quote(line.Text), strings.Join(orders, "; "))))
		}
	}
	if !filesGiven && len(file.Understood) == 0 {
		cmdline.Warnf(cmd, "nobody gives orders, so everybody holds: name the players' files after the position file")
	}
	for _, v := range viewsOf(round.Game, round.Game.Referee().MustAct) {
		if s := v.Seat(); filesGiven && len(linesOf(file, s)) == 0 {
			cmdline.Warnf(cmd, "%s gives no orders, and holds", file.Players[s])
		}
		for _, order := range round.Recalled[v.Seat()] {
			cmdline.Warnf(cmd, "%s", recallNotice(round, v.Seat(), order))
		}
	}
}

// ordersByPlayer has the players who gave orders, with none for one who holds.
func ordersByPlayer(file *positionfile.File) map[string][]string {
	orders := map[string][]string{}
	for _, line := range file.Understood {
		name := file.Players[line.Seat]
		orders[name] = append(append([]string{}, orders[name]...), meaning(file, line)...)
	}
	return orders
}

type checkResult struct {
	Round      int                 `json:"round"`
	Orders     map[string][]string `json:"orders"`
	Undeployed map[string]int      `json:"undeployed"`
	Missing    []string            `json:"missing"`
}

// printCheck prints each player's orders as a section of a position file, with their own words as comments.
func (adj *adjudicateCommand) printCheck(cmd *cobra.Command, file *positionfile.File, round *postal.Round) error {
	result := checkResult{round.Number, ordersByPlayer(file), map[string]int{}, []string{}}
	var out strings.Builder
	fmt.Fprintf(&out, "# The orders for round %d, as understood. Nothing is resolved.\n", round.Number)
	for s := range game.Seat(len(file.Players)) {
		v, name, lines := round.Game.View(s), file.Players[s], linesOf(file, s)
		if len(lines) == 0 {
			if v.MustAct(s) && file.Shows(s) {
				result.Missing = append(result.Missing, name)
			}
			continue
		}
		fmt.Fprintf(&out, "\n[orders %s]\n", name)
		writeUnderstood(&out, file, lines)
		for _, order := range round.Recalled[s] {
			fmt.Fprintf(&out, "# %s.\n", recallNotice(round, s, order))
		}
		if v.MustAct(s) && v.ToPlace() > 0 && file.Shows(s) {
			result.Undeployed[name] = v.ToPlace()
			fmt.Fprintf(&out, "# %s does not deploy %s of income.\n", name, text.Armies(v.ToPlace()))
		}
	}
	if adj.asJSON {
		return cmdline.PrintJSON(cmd, result)
	}
	if len(result.Missing) > 0 {
		fmt.Fprintf(&out, "\n# No orders yet from %s.\n", text.List(result.Missing, "or"))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), out.String())
	return err
}

func writeUnderstood(out *strings.Builder, file *positionfile.File, lines []positionfile.Understood) {
	var rows [][]string
	for _, line := range lines {
		for _, order := range meaning(file, line) {
			if rows = append(rows, []string{order}); order != line.Text {
				rows[len(rows)-1] = []string{order, "# " + text.Safe(line.Text)}
			}
		}
	}
	if rows == nil {
		rows = [][]string{{"hold"}}
	}
	fmt.Fprintln(out, strings.Join(text.Table(rows, 0), "\n"))
}
