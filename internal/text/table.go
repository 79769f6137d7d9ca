package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Table sets rows in columns three spaces apart, and returns its lines. The
// figures, which are so many columns after the first, are aligned right and the
// rest left: text/tabwriter cannot mix the two.
func Table(rows [][]string, figures int) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if i >= 1 && i <= figures {
				cells[i] = fmt.Sprintf("%*s", widths[i], cell)
			} else {
				cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "   "), " ")
	}
	return lines
}
