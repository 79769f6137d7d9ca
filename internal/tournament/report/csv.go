package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/tournament"
)

// CSV writes the summary as one table. Its first column says what a row is about.
func CSV(w io.Writer, s tournament.Summary) error {
	rows := [][]string{{"section", "group", "player", "games", "wins", "share", "low", "high",
		"rank", "rating", "rating_low", "rating_high", "faults"}}
	add := func(kind string, parts ...tournament.Standings) {
		for _, part := range parts {
			for _, p := range part.Ranked() {
				rows = append(rows, append([]string{kind, plain(part.Name), plain(p.Name)}, numbers(
					float64(p.Games), float64(p.Wins), p.Share, p.Low, p.High,
					float64(p.Rank), p.Rating, p.RatingLow, p.RatingHigh, float64(p.Faults))...))
			}
		}
	}
	add("overall", s.Standings)
	add("map", s.Maps...)
	add("rules", s.Rules...)
	add("table", s.Tables...)
	for _, m := range s.HeadToHead {
		row := append([]string{"head_to_head", plain(m.Opponent), plain(m.Player)}, numbers(float64(m.Games), m.Ahead, m.Share, m.Low, m.High)...)
		rows = append(rows, append(row, make([]string, len(rows[0])-len(row))...))
	}
	if recordsOf(s.List) != "" {
		for _, l := range s.List {
			for _, f := range finishersOf(l) {
				rows = append(rows, gameRow(l, f))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func gameRow(l tournament.Listing, f finisher) []string {
	flag := map[bool]string{false: "0", true: "1"}
	won := f.Place == 1 && l.Ending == game.Won.String()
	return []string{"game", strconv.Itoa(l.Number), plain(f.Name), "1", flag[won], "", "", "", strconv.Itoa(f.Place), "", "", "", flag[f.Forfeit != ""]}
}

func numbers(values ...float64) []string {
	cells := make([]string, len(values))
	for i, v := range values {
		cells[i] = strconv.FormatFloat(v, 'f', -1, 64)
	}
	return cells
}

// plain keeps a spreadsheet from taking a name for a formula.
func plain(name string) string {
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		return "'" + name
	}
	return name
}
