package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// LeagueRun is a league after one run.
type LeagueRun struct {
	Seed  string `json:"seed"`
	Round int    `json:"round"`
	// Games counts all the league's, and Played and List those of this run.
	Games    int                  `json:"games"`
	Played   int                  `json:"played"`
	Players  []league.Standing    `json:"players"`
	Rejected []league.Rejection   `json:"rejected"`
	History  []league.Round       `json:"history"`
	List     []tournament.Listing `json:"game_list"`
}

// League writes a run for a terminal. Ratings are compared with those after so many rounds.
func League(w io.Writer, l *league.League, run LeagueRun, roundsBefore int) {
	if run.Games > 0 {
		fmt.Fprintf(w, "After round %d: %s on %s\n", run.Round, games(run.Games), l.Terms)
	}
	if run.Games > 0 && len(run.Players) > 0 {
		fmt.Fprintln(w)
		writeTable(w, leagueRows(run.Players, l.Rounds[:roundsBefore], run.Round > roundsBefore && roundsBefore > 0))
	}
	writeGames(w, run.List, "--json lists")
	writeForfeits(w, run.List)
	for _, r := range run.Rejected {
		const indent = "\n    "
		fmt.Fprintf(w, "\n%s cannot play: %s\n", r.Name, text.Safe(r.Reason))
		for _, line := range r.Evidence {
			fmt.Fprintln(w, "    "+text.Safe(line))
		}
		if r.Advice != "" {
			fmt.Fprintln(w, "  To mend: "+strings.ReplaceAll(r.Advice, "\n", indent))
		}
	}
	if run.Games > 0 || len(run.Rejected) > 0 {
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, leagueConclusion(l, run))
}

func leagueRows(players []league.Standing, earlier []league.Round, compare bool) [][]string {
	rows := [][]string{{"   Player", "Version", "Rating", "Change", "95% interval", "Games", "Wins", "Share", "Forfeits"}}
	for i, p := range league.Ranked(players) {
		version, rating, interval := strconv.Itoa(p.Version), points(p.Rating), points(p.RatingLow)+" to "+points(p.RatingHigh)
		if p.Mark != "" {
			version = "mark"
		}
		if p.Fixed {
			interval = "fixed"
		} else if p.Games == 0 {
			rating, interval = "-", "-"
		}
		rows = append(rows, []string{
			numbered(i, p.Standing), version, rating, change(p, earlier), interval,
			text.Number(p.Games), text.Number(p.Wins), percent(p.Share), text.Number(p.Faults),
		})
	}
	for i := range rows {
		if !compare {
			rows[i] = slices.Delete(rows[i], 3, 4)
		}
	}
	return rows
}

func change(p league.Standing, earlier []league.Round) string {
	last, found := league.LastStanding(earlier, p.Name)
	if !found {
		return "new"
	}
	if difference := int(math.Round(p.Rating) - math.Round(last.Rating)); difference != 0 {
		return fmt.Sprintf("%+d", difference)
	}
	return ""
}

// writeForfeits sums up the forfeits of some games by player and reason.
func writeForfeits(w io.Writer, list []tournament.Listing) {
	var kinds []tournament.Forfeit
	numbers := map[tournament.Forfeit][]int{}
	for _, l := range list {
		for _, f := range l.Forfeits {
			if numbers[f] == nil {
				kinds = append(kinds, f)
			}
			numbers[f] = append(numbers[f], l.Number)
		}
	}
	if kinds != nil {
		fmt.Fprintln(w)
	}
	for _, f := range kinds {
		fmt.Fprintf(w, "%s forfeited %s in this run: %s. To see why, add --only %d.\n", f.Player, games(len(numbers[f])), text.Safe(f.Reason), numbers[f][0])
	}
}

func leagueConclusion(l *league.League, run LeagueRun) string {
	switch lacking := slices.ContainsFunc(run.Players, func(p league.Standing) bool { return p.Games < l.Settings.Games }); {
	case run.Played > 0:
		return "This run played " + games(run.Played) + "."
	case lacking || len(run.Players) == 0:
		return fmt.Sprintf("No game was played: %s too few for a table. A built-in strategy can make up the numbers, as with --mark aggressive.",
			text.Count(len(run.Players), "player is", "players are"))
	}
	return "No game was played: every bot has its " + games(l.Settings.Games) + "."
}
