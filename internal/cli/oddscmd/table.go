package oddscmd

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// oddsGrid holds every battle up to a size, by attackers-1 and defenders-1.
type oddsGrid struct {
	Win [][]float64 `json:"win"`
	// Survivors are the attackers left: with dice, on average over all outcomes.
	Survivors [][]float64 `json:"expected_attackers"`

	question     oddsQuestion
	onBoard, csv bool
}

func (q oddsQuestion) grid(size int, onBoard, csv bool) (oddsAnswer, error) {
	if size < 1 || size > maxOddsTable {
		return nil, fmt.Errorf("--table must be from 1 to %d, not %d", maxOddsTable, size)
	}
	grid := oddsGrid{question: q, onBoard: onBoard, csv: csv}
	for a := 1; a <= size; a++ {
		win, survivors := make([]float64, size), make([]float64, size)
		for i := range size {
			summary, err := q.summary(a, i+1)
			if err != nil {
				return nil, err
			}
			win[i], survivors[i] = summary.Win, summary.Attackers
		}
		grid.Win, grid.Survivors = append(grid.Win, win), append(grid.Survivors, survivors)
	}
	return grid, nil
}

func (q oddsQuestion) summary(attackers, defenders int) (odds.Summary, error) {
	switch {
	case q.rule != combat.Rolled:
		a, d := combat.Duel(q.rule, attackers, defenders)
		return odds.Summary{Win: float64(min(a, 1)), Attackers: float64(a), Defenders: float64(d)}, nil
	case q.stopAt == 0:
		return odds.LookupAgainst(attackers, defenders, q.defenceDice[0]), nil
	}
	result, err := odds.BattleAgainst(attackers, defenders, q.stopAt, q.defenceDice[0])
	return result.Summary, err
}

func (g oddsGrid) tell(w *strings.Builder) {
	if g.csv {
		corner := "attackers"
		if g.onBoard {
			corner = "on_board"
		}
		for _, row := range g.rows(corner) {
			fmt.Fprintln(w, strings.Join(row, ","))
		}
		return
	}
	what, rows := "The chance of winning"+g.question.thirdDie(), "attackers"
	if g.question.rule != combat.Rolled {
		what = fmt.Sprintf("The attackers left under %s", g.question.rule)
	} else if g.question.stopAt > 0 {
		what += fmt.Sprintf(", stopping at %d", g.question.stopAt)
	}
	if g.onBoard {
		rows = "armies on the attacking territory"
	}
	fmt.Fprintf(w, "%s: %s down, defenders across.\n\n", what, rows)
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', tabwriter.AlignRight)
	for _, row := range g.rows("") {
		fmt.Fprint(table, strings.Join(row, "\t"), "\t\n")
	}
	table.Flush()
}

func (g oddsGrid) rows(corner string) [][]string {
	rows := [][]string{{corner}}
	for a := range g.Win {
		rows[0] = append(rows[0], strconv.Itoa(a+1))
		row := []string{strconv.Itoa(a + 1)}
		if g.onBoard {
			row[0] = strconv.Itoa(a + 2)
		}
		for d, win := range g.Win[a] {
			switch {
			case g.question.rule != combat.Rolled:
				row = append(row, strconv.Itoa(int(g.Survivors[a][d])))
			case g.csv:
				row = append(row, strconv.FormatFloat(win, 'g', -1, 64))
			default:
				row = append(row, text.PercentRounded(win, 1))
			}
		}
		rows = append(rows, row)
	}
	return rows
}
