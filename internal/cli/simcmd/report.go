package simcmd

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/text"
)

type simResult struct {
	Seed        string        `json:"seed"`
	Games       int           `json:"games"`
	Capped      int           `json:"capped"`
	Drawn       int           `json:"drawn"`
	Turns       int64         `json:"turns"`
	Rounds      int64         `json:"rounds"`
	Battles     int64         `json:"battles"`
	WinsBySeat  []int         `json:"wins_by_seat"`
	Digest      string        `json:"digest"`
	Players     []simStanding `json:"players"`
	Teams       []simTeam     `json:"teams,omitempty"`
	Interrupted bool          `json:"interrupted,omitempty"`
}

type simStanding struct {
	Name   string  `json:"name"`
	Wins   int     `json:"wins"`
	Faults int     `json:"faults"`
	Share  float64 `json:"share"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

type simTeam struct {
	simStanding
	Members []int `json:"members"` // indexes into the players
}

// totals has the sums of an [arena.Report] in 64 bits, since a few million games outgrow 32.
type totals struct{ turns, rounds, battles int64 }

func (t *totals) add(o arena.Outcome) {
	t.turns += int64(o.Turns)
	t.rounds += int64(o.Rounds)
	t.battles += int64(o.Battles)
}

func simJSON(r *arena.Report, sums totals, seed string, interrupted bool) simResult {
	result := simResult{
		Seed: seed, Games: r.Games, Capped: r.Capped, Drawn: r.Drawn, Turns: sums.turns, Rounds: sums.rounds, Battles: sums.battles,
		Digest: r.Digest, Interrupted: interrupted,
	}
	for i, entrant := range r.Entrants {
		result.Players = append(result.Players, simStanding(entrant))
		result.WinsBySeat = append(result.WinsBySeat, r.Seats[i].Wins)
	}
	for t, standing := range r.Teams {
		team := simTeam{simStanding: simStanding(standing)}
		for member := t; member < len(r.Entrants); member += len(r.Teams) {
			team.Members = append(team.Members, member)
		}
		result.Teams = append(result.Teams, team)
	}
	return result
}

// variantsOf lists, each after a comma, the options in use that came after the first release.
func variantsOf(rules game.Rules, players int) (list string) {
	for _, departure := range ruleset.Departures(rules, players) {
		var alone game.Rules
		if option, value, _ := strings.Cut(departure, " "); alone.Set(option, value) == nil && alone.Version() > 1 {
			list += ", " + departure
		}
	}
	return list
}

func printSimReport(w io.Writer, match *arena.Match, r *arena.Report, sums totals, seed string) {
	rules, _ := match.Rules.Complete(len(match.Entrants))
	fmt.Fprintf(w, "%s on %s (%s, %s%s), seed %s\n", text.Count(r.Games, "game", "games"), match.Map.Name(),
		rules.Get("mode"), rules.Combat, variantsOf(rules, len(match.Entrants)), text.Safe(seed))
	if r.Games == 0 {
		return
	}
	const figures = 2 // wins and share
	rows := slices.Concat(standingRows("Player", r.Entrants), standingRows("Seat", r.Seats))
	if r.Teams != nil {
		rows = append(standingRows("Team", r.Teams), rows...)
	}
	fmt.Fprintln(w, strings.Join(text.Table(rows, figures), "\n"))

	games := float64(r.Games)
	fmt.Fprintf(w, "\nLength   %.1f rounds a game (%s to %s)", float64(sums.rounds)/games, text.Number(r.Shortest), text.Number(r.Longest))
	if rules.Mode == game.Turns {
		fmt.Fprintf(w, ", %.1f turns, %.1f battles a turn\n", float64(sums.turns)/games, float64(sums.battles)/float64(max(sums.turns, 1)))
	} else {
		fmt.Fprintf(w, ", %.1f battles a round\n", float64(sums.battles)/float64(max(sums.turns, 1)))
	}
	fmt.Fprintf(w, "Capped   %s (%s)\n", text.Number(r.Capped), text.PercentRounded(float64(r.Capped)/games, 1))
	if r.Drawn > 0 {
		fmt.Fprintf(w, "Drawn    %s (%s)\n", text.Number(r.Drawn), text.PercentRounded(float64(r.Drawn)/games, 1))
	}
	fmt.Fprintf(w, "Digest   %s\n", r.Digest)
}

// standingRows begins with an empty row. The headings of the figures give their columns a least width.
func standingRows(heading string, standings []arena.Standing) [][]string {
	rows := [][]string{nil, {heading, "     Wins", " Share", "95% interval"}}
	for i, s := range standings {
		interval := text.PercentRounded(s.Low, 1) + " to " + text.PercentRounded(s.High, 1)
		if s.Faults > 0 {
			interval += "   (" + text.Count(s.Faults, "fault", "faults") + ")"
		}
		rows = append(rows, []string{text.Safe(cmp.Or(s.Name, fmt.Sprint(i+1))), text.Number(s.Wins), text.PercentRounded(s.Share, 1), interval})
	}
	return rows
}

// faultLog keeps the first few faults of a run, to be told when it ends.
type faultLog struct {
	first []string
	count int
}

func (l *faultLog) add(o arena.Outcome, entrants []arena.Entrant) {
	const most = 5
	for _, fault := range o.Faults {
		l.count++
		if l.count <= most {
			l.first = append(l.first, fmt.Sprintf("%s lost game %d by a fault: %v", entrants[o.Seating[fault.Seat]].Name, o.Number+1, fault.Err))
		}
	}
}

func (l *faultLog) print(cmd *cobra.Command) {
	for _, fault := range l.first {
		cmdline.WarnOfFault(cmd, fault)
	}
	if more := l.count - len(l.first); more > 0 {
		cmdline.Warnf(cmd, "and %s", text.Count(more, "more fault", "more faults"))
	}
}
