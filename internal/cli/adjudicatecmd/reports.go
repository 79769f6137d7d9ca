package adjudicatecmd

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
)

// report is what one team, or one player without a team, is sent. It is made from
// that side's views and events alone.
type report struct {
	story
	name string // of its files, without their ending
}

// beginReports is called before the round is resolved.
func beginReports(round *postal.Round) (reports []report) {
	players, g := round.Players, round.Game
	var taken []string
	for s := range game.Seat(len(players)) {
		v := g.View(s)
		members := viewsOf(g, func(other game.Seat) bool { return v.Allied(s, other) })
		if members[0] != v {
			continue
		}
		var names []string
		for _, member := range members {
			names = append(names, players[member.Seat()])
		}
		name := safeFileName(strings.Join(names, "-"))
		for slices.Contains(taken, text.Fold(name)) {
			name += fmt.Sprint("-", s+1)
		}
		taken, reports = append(taken, text.Fold(name)), append(reports, report{beginStory(round, v, members), name})
	}
	return reports
}

func safeFileName(name string) string {
	const mostRunes = 60 // of up to four bytes each
	safe := []rune(strings.TrimLeft(name, "-"))
	for i, r := range safe {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' {
			safe[i] = '_'
		}
	}
	if len(safe) == 0 {
		return "_"
	}
	return string(safe[:min(len(safe), mostRunes)])
}

// content returns the report: the round as its side saw it, if one was resolved, and the position.
func (r report) content(file *positionfile.File, round *postal.Round) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# The report for %s.\n", r.narrator.Team(r.view.Seat()))
	if round.Number > 0 {
		fmt.Fprintln(&out, "#")
		r.tell(&out, round.Events(r.view.Seat()))
	} else {
		fmt.Fprintf(&out, "# A new game. Answer with your orders like this:\n%s", howToOrder)
	}
	file.WriteView(&out, r.view)
	return out.Bytes()
}
