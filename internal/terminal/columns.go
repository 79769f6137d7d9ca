package terminal

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// aligned sets rows in columns two spaces apart.
func aligned(rows [][]string) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			lines[r] += padded(cell, widths[i]+2)
		}
		lines[r] = strings.TrimRight(lines[r], " ")
	}
	return lines
}

func padded(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-ansi.StringWidth(s)))
}

// inColumns sets blocks of lines, in order and unbroken, in the lowest columns that fit a width.
func inColumns(blocks [][]string, width int) []string {
	tallest := 0
	for _, block := range blocks {
		tallest = max(tallest, len(block))
	}
	for height := tallest; ; height += 1 + height/64 {
		columns, needed := fill(blocks, height)
		if needed > width && len(columns) > 1 {
			continue
		}
		var rows [][]string
		for c, column := range columns {
			for r, line := range column {
				if r == len(rows) {
					rows = append(rows, make([]string, len(columns)))
				}
				rows[r][c] = line
			}
		}
		return aligned(rows)
	}
}

// fill stacks blocks in columns of at most a height, and returns the width that they need.
func fill(blocks [][]string, height int) (columns [][]string, width int) {
	for _, block := range blocks {
		if last := len(columns) - 1; last >= 0 && len(columns[last])+len(block) <= height {
			columns[last] = append(columns[last], block...)
		} else {
			columns = append(columns, slices.Clone(block))
		}
	}
	for _, column := range columns {
		widest := 0
		for _, line := range column {
			widest = max(widest, ansi.StringWidth(line))
		}
		width += widest + 2
	}
	return columns, width - 2
}
