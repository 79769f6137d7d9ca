// Package report shows a tournament's summary: as text, as CSV and as a page.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// section is one way of splitting the games that gives more than one part.
type section struct {
	Key, Title string
	Parts      []tournament.Standings
}

func sections(s tournament.Summary) (list []section) {
	for _, sec := range []section{{"map", "By map", s.Maps}, {"rules", "By rules", s.Rules}, {"table", "By table size", s.Tables}} {
		if len(sec.Parts) > 1 {
			list = append(list, sec)
		}
	}
	return list
}

// setting words what was played: "600 games on classic, standard rules, 3 players a game".
func setting(s tournament.Summary) string {
	maps, rules, tables := s.Maps[0].Name, s.Rules[0].Name+" rules", s.Tables[0].Name+" a game"
	if n := len(s.Maps); n > 1 {
		maps = text.Number(n) + " maps"
	}
	if n := len(s.Rules); n > 1 {
		rules = text.Number(n) + " rule sets"
	}
	if n := len(s.Tables); n > 1 {
		tables = text.Number(n) + " table sizes"
	}
	if s.Teams {
		tables += ", each team played by one bot"
	}
	return fmt.Sprintf("%s on %s, %s, %s", games(s.Games), maps, rules, tables)
}

// Mixture warns of results that several versions of the bots played, and is empty for any others.
func Mixture(botsVersions []int, edited []tournament.Edited) string {
	var sentences, versions []string
	for _, version := range botsVersions {
		versions = append(versions, strconv.Itoa(version))
	}
	if len(versions) > 1 {
		sentences = append(sentences, fmt.Sprintf("These results mix versions %s of the levels and the expert, which play differently.", text.List(versions, "and")))
	}
	for _, e := range edited {
		sentences = append(sentences, fmt.Sprintf("These results mix versions %s of %s, whose files have changed.", text.Safe(text.List(e.Versions, "and")), e.Name))
	}
	return strings.Join(sentences, " ")
}

// conclusion is the tournament in one sentence.
func conclusion(s tournament.Summary) string {
	if s.Sequential != nil {
		return verdict(*s.Sequential)
	}
	ranked := s.Ranked()
	first, second := ranked[0], ranked[1]
	if first.RatingLow > second.RatingHigh {
		return fmt.Sprintf("%s is the strongest, %s points above %s.", first.Name, points(first.Rating-second.Rating), second.Name)
	}
	return fmt.Sprintf("%s and %s are rated highest, and their intervals overlap: more games might part them.", first.Name, second.Name)
}

func verdict(t tournament.Test) string {
	record := fmt.Sprintf("it finished ahead in %s of %s (%s)",
		halves(t.Ahead), games(t.Games), percent(t.Share))
	switch t.Verdict {
	case rating.Better:
		return fmt.Sprintf("%s is better than %s, with %s confidence: %s.", t.Player, t.Opponent, exactPercent(1-t.Alpha), record)
	case rating.NotBetter:
		return fmt.Sprintf("%s is not better than %s: %s, and its true score is below %s, with %s confidence.",
			t.Player, t.Opponent, record, exactPercent(0.5+t.Margin), exactPercent(1-t.Beta))
	}
	return fmt.Sprintf("Whether %s is better than %s is still open: %s. More --games may settle it.", t.Player, t.Opponent, record)
}

// unfinished words the games that nobody won, or is "" if there are none.
func unfinished(s tournament.Standings) string {
	var parts []string
	if s.Capped > 0 {
		parts = append(parts, games(s.Capped)+" capped (ranked by territories; no win)")
	}
	if s.Drawn > 0 {
		parts = append(parts, games(s.Drawn)+" drawn")
	}
	if parts == nil {
		return ""
	}
	return text.List(parts, "and") + "."
}

// grid returns each ranked player's meetings with each other one; nil where they never met.
func grid(s tournament.Summary) [][]*tournament.Meeting {
	ranked, at := s.Ranked(), map[string]int{}
	rows := make([][]*tournament.Meeting, len(ranked))
	for i, p := range ranked {
		at[p.Name], rows[i] = i, make([]*tournament.Meeting, len(ranked))
	}
	for _, m := range s.HeadToHead {
		rows[at[m.Player]][at[m.Opponent]] = &m
	}
	return rows
}

// decided reports whether the interval leaves out an even score.
func decided(m *tournament.Meeting) bool { return m.Low > 0.5 || m.High < 0.5 }

func games(n int) string            { return text.Count(n, "game", "games") }
func percent(p float64) string      { return text.PercentRounded(p, 1) }
func exactPercent(p float64) string { return fmt.Sprintf("%.6g%%", 100*p) }
func points(rating float64) string  { return strconv.Itoa(int(math.Round(rating))) }

func halves(score float64) string {
	if score != math.Trunc(score) {
		return text.Number(int(score)) + ".5"
	}
	return text.Number(int(score))
}
