package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// mostColumns is how many players the text shows side by side.
const mostColumns = 12

// Text writes the summary for a terminal. The last line is the conclusion.
func Text(w io.Writer, s tournament.Summary) {
	fmt.Fprintf(w, "%s, seed %s\n\n", setting(s), text.Safe(s.Seed))
	if mixture := Mixture(s.BotsVersions, s.Edited); mixture != "" {
		fmt.Fprintf(w, "%s\n\n", mixture)
	}
	ranked := s.Ranked()
	rows := [][]string{{"   Player", "Rating", "95% interval", "Games", "Wins", "Share", "95% interval"}}
	for i, p := range ranked {
		rows = append(rows, []string{
			numbered(i, p), points(p.Rating), points(p.RatingLow) + " to " + points(p.RatingHigh),
			text.Number(p.Games), text.Number(p.Wins), percent(p.Share), percent(p.Low) + " to " + percent(p.High),
		})
	}
	writeTable(w, rows)
	if len(ranked) > 2 || s.Sequential == nil {
		writeHeadToHead(w, s)
	}
	for _, sec := range sections(s) {
		writeSection(w, sec, ranked)
	}
	if len(ranked) > mostColumns {
		fmt.Fprintf(w, "\nThe columns are the first %d players; --csv, --json and --html have all.\n", mostColumns)
	}
	writeGames(w, s.List, "--csv, --json and --html list")
	fmt.Fprintln(w)
	for _, f := range s.Faults {
		fmt.Fprintf(w, "%s forfeited %s: %s.\n  The first is game %d.\n", f.Player, games(f.Games), text.Safe(f.Reason), f.FirstGame)
	}
	if note := unfinished(s.Standings); note != "" {
		fmt.Fprintln(w, note)
	}
	fmt.Fprintln(w, conclusion(s))
}

func numbered(i int, p tournament.Standing) string { return fmt.Sprintf("%2d %s", i+1, p.Name) }

func columnNumbers(players int) []string {
	header := []string{""}
	for i := range min(players, mostColumns) {
		header = append(header, strconv.Itoa(i+1)+" ")
	}
	return header
}

func writeHeadToHead(w io.Writer, s tournament.Summary) {
	fmt.Fprintln(w, "\nHead to head: how often the row finished ahead of the column (~ could be even)")
	ranked := s.Ranked()
	rows := [][]string{columnNumbers(len(ranked))}
	for i, meetings := range grid(s) {
		row := []string{numbered(i, ranked[i])}
		for _, m := range meetings[:len(rows[0])-1] {
			switch {
			case m == nil:
				row = append(row, "- ")
			case decided(m):
				row = append(row, text.PercentRounded(m.Share, 0))
			default:
				row = append(row, "~"+text.PercentRounded(m.Share, 0))
			}
		}
		rows = append(rows, row)
	}
	writeTable(w, rows)
}

func writeSection(w io.Writer, sec section, ranked []tournament.Standing) {
	fmt.Fprintf(w, "\n%s: each player's rating and share of wins\n", sec.Title)
	rows := [][]string{columnNumbers(len(ranked))}
	for _, part := range sec.Parts {
		row := []string{"   " + part.Name}
		for _, overall := range ranked[:len(rows[0])-1] {
			p := part.Players[slices.IndexFunc(part.Players, func(p tournament.Standing) bool { return p.Name == overall.Name })]
			if p.Games == 0 {
				row = append(row, "- ")
			} else {
				row = append(row, fmt.Sprintf("%s %4s", points(p.Rating), text.PercentRounded(p.Share, 0)))
			}
		}
		rows = append(rows, row)
	}
	writeTable(w, rows)
}

// writeTable takes all columns but the first for figures.
func writeTable(w io.Writer, rows [][]string) {
	fmt.Fprintln(w, strings.Join(text.Table(rows, len(rows[0])-1), "\n"))
}
