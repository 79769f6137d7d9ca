package adjudicatecmd

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
)

// report is what one team, or one player without a team, is sent. It is made from
// that side's views and events alone.
type report struct {
	story
	fileName string
}

// beginReports is called before the round is resolved.
func beginReports(players []string, g *game.Game) (reports []report) {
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
		taken, reports = append(taken, text.Fold(name)), append(reports, report{beginStory(players, v, members), name + ".txt"})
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
func (r report) content(file *positionfile.File, g *game.Game, resolved bool) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# The report for %s.\n", r.narrator.Team(r.view.Seat()))
	if resolved {
		fmt.Fprintln(&out, "#")
		r.tell(&out, slices.Collect(g.EventsFor(r.view.Seat())))
	} else {
		fmt.Fprintf(&out, "# A new game. Answer with your orders like this:\n%s", howToOrder)
	}
	file.WriteView(&out, r.view)
	return out.Bytes()
}

// writeReports puts the reports in a folder, unless one would take the place of a file that is in use.
func writeReports(dir string, reports []report, content func(report) []byte, inUse []os.FileInfo) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return text.FileError(dir, err)
	}
	for _, r := range reports {
		path := filepath.Join(dir, r.fileName)
		if old, err := os.Stat(path); err == nil && slices.ContainsFunc(inUse, func(used os.FileInfo) bool { return os.SameFile(old, used) }) {
			return fmt.Errorf("the report %s would replace one of this command's own files: give --reports a folder of its own", path)
		}
	}
	for _, r := range reports {
		if err := cmdline.ReplaceFile(filepath.Join(dir, r.fileName), content(r)); err != nil {
			return err
		}
	}
	return nil
}
