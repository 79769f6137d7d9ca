package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// Game writes one game's result for a terminal.
func Game(w io.Writer, l tournament.Listing, seed string) {
	fmt.Fprintf(w, "Game %s on %s, %s rules, seed %s: %s\n\n", text.Number(l.Number), l.Map, l.Rules, text.Safe(seed), endingOf(l))
	for _, f := range finishersOf(l) {
		fmt.Fprintf(w, "%2d %s%s\n", f.Place, f.Name, f.Forfeit)
	}
	if l.Record != "" {
		fmt.Fprintf(w, "\nIts record is %s.\n", text.Safe(l.Record))
	}
}

// endingOf words how a game ended: "won after 31 turns".
func endingOf(l tournament.Listing) string {
	return l.Ending + " after " + text.Count(l.Turns, "turn", "turns")
}

type finisher struct {
	Name, Forfeit string
	Place         int
}

func finishersOf(l tournament.Listing) (list []finisher) {
	names, places := l.Finishers()
	for i, name := range names {
		list = append(list, finisher{Name: name, Place: places[i]})
		if at := slices.IndexFunc(l.Forfeits, func(f tournament.Forfeit) bool { return f.Player == name }); at >= 0 {
			list[i].Forfeit = " (forfeited: " + text.Safe(l.Forfeits[at].Reason) + ")"
		}
	}
	return list
}

// recordsOf returns the folder of the listed games' records, or "".
func recordsOf(list []tournament.Listing) string {
	if at := slices.IndexFunc(list, func(l tournament.Listing) bool { return l.Record != "" }); at >= 0 {
		return filepath.Dir(list[at].Record)
	}
	return ""
}

// writeGames lists the games that have records, or the first of them and which flags list all.
func writeGames(w io.Writer, list []tournament.Listing, flagsThatList string) {
	const most = 20
	dir := recordsOf(list)
	if dir == "" {
		return
	}
	fmt.Fprintf(w, "\nThe games, with their records in %s\n", text.Safe(dir))
	var rows [][]string
	for _, l := range list[:min(len(list), most)] {
		var order []string
		for _, f := range finishersOf(l) {
			order = append(order, fmt.Sprintf("%d %s%s", f.Place, f.Name, f.Forfeit))
		}
		rows = append(rows, []string{"   " + recordName(l), endingOf(l), strings.Join(order, ", ")})
	}
	fmt.Fprintln(w, strings.Join(text.Table(rows, 0), "\n"))
	if len(list) > most {
		fmt.Fprintf(w, "   and %s more; %s all.\n", text.Number(len(list)-most), flagsThatList)
	}
}

// recordName leaves out the folder, which a page that is handed on should not show.
func recordName(l tournament.Listing) string {
	if l.Record == "" {
		return "no record"
	}
	return filepath.Base(l.Record)
}
