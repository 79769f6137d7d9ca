package coachcmd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/text"
)

const (
	chartWidth = 56 // columns, at the most
	chartRows  = 2  // for each player
	longestTag = 14 // characters of a name
)

var eighths = []rune(" ▁▂▃▄▅▆▇█")

// moment is one column of the chart.
type moment struct {
	round   int
	chances []float64
}

// chart draws each player's chance as a strip of bars from 0 to 100%, over an axis of rounds.
func chart(review *coach.Review) string {
	moments := columns(review)
	var rows [][]string
	for s, seat := range review.Seats {
		for row := chartRows - 1; row >= 0; row-- {
			var bars strings.Builder
			for _, m := range moments {
				bars.WriteRune(bar(m.chances[s], row))
			}
			if row > 0 {
				rows = append(rows, []string{"", "│" + bars.String()})
			} else {
				rows = append(rows, []string{text.Clip(seat.Name, longestTag), "│" + bars.String() + " " + text.PercentRounded(review.Final[s], 0)})
			}
		}
	}
	rows = append(rows, []string{"Round", " " + axis(moments)})
	return fmt.Sprintln(strings.Join(text.Table(rows, 0), "\n"))
}

// bar returns the part of a chance's bar that is in one row. Any chance at all shows.
func bar(chance float64, row int) rune {
	height := int(chance*8*chartRows + 0.5)
	if chance > 0 {
		height = max(height, 1)
	}
	return eighths[min(max(height-8*row, 0), 8)]
}

// columns returns the moments before each turn or simultaneous round and after the last, widened or thinned out evenly to fit.
func columns(review *coach.Review) []moment {
	var all []moment
	for i, turn := range review.Turns {
		if i == 0 || review.Mode != "simultaneous" || turn.Round != review.Turns[i-1].Round {
			all = append(all, moment{turn.Round, turn.Chances})
		}
	}
	all = append(all, moment{all[len(all)-1].round, review.Final})
	if len(all) <= chartWidth {
		var widened []moment
		for _, m := range all {
			widened = append(widened, slices.Repeat([]moment{m}, min(chartWidth/len(all), 4))...)
		}
		return widened
	}
	thinned := make([]moment, chartWidth)
	for i := range thinned {
		thinned[i] = all[i*(len(all)-1)/(chartWidth-1)]
	}
	return thinned
}

// axis numbers the rounds where they begin, as far as there is room.
func axis(moments []moment) (line string) {
	for i, m := range moments {
		if i == 0 || m.round != moments[i-1].round && i > len(line)+1 {
			line += strings.Repeat(" ", i-len(line)) + strconv.Itoa(m.round)
		}
	}
	return line
}
