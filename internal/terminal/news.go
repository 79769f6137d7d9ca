package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

func handoverNews(name, strategy string) string {
	if strategy == "human" {
		return name + " is now played by a person."
	}
	return fmt.Sprintf("%s is now played by %s.", name, text.Safe(strategy))
}

// keepsSecrets reports whether even the reason for a fault could give away what a game hides.
func keepsSecrets(rules game.Rules) bool { return rules.Fog || rules.Goal == game.GoalMissions }

// faultKind returns the words that a fault's reason begins with, such as "illegal action".
func faultKind(reason []string) []string {
	kind, _, _ := strings.Cut(reason[0], ":")
	return []string{kind + ` ("sortie replay" tells more once the game is over)`}
}

// faultNews tells a fault's reason: its first line, and then any evidence.
func faultNews(name string, reason []string) []string {
	lines := []string{fmt.Sprintf("Fault by %s: %s", name, text.Safe(reason[0]))}
	for _, evidence := range reason[1:] {
		lines = append(lines, "  "+text.Safe(evidence))
	}
	return lines
}

// leaders says who is placed first in a game that has run to its last round.
func leaders(n narrate.Narrator, v *game.View) string {
	var first []string
	places := v.Result().Places
	for _, s := range livingSides(v) {
		if places[s] == 1 {
			first = append(first, sideName(n, s))
		}
	}
	if len(first) > 1 {
		return text.List(first, "and") + " share first place"
	}
	return text.List(first, "and") + " comes first"
}

// outcome tells how a game ended, ranks its players, and gives its seed if it has one.
func outcome(n narrate.Narrator, v *game.View, seed string) []string {
	result := v.Result()
	var headline string
	switch result.Ending {
	case game.Won:
		winner := sideName(n, result.Winner)
		if n.Rules.Teams > 0 {
			winner += " (" + n.Team(result.Winner) + ")"
		}
		headline = fmt.Sprintf("%s wins the game in round %d.", winner, result.Rounds)
	case game.Drawn:
		headline = fmt.Sprintf("The game is drawn in round %d: nobody is left.", result.Rounds)
	case game.Agreed:
		headline = fmt.Sprintf("The game is drawn by agreement in round %d.", result.Rounds)
	case game.Cancelled:
		headline = fmt.Sprintf("The game is cancelled in round %d.", result.Rounds)
	case game.Capped:
		headline = fmt.Sprintf("%s after round %d, the last.", leaders(n, v), result.Rounds)
	}
	var order []game.Seat
	for s := range game.Seat(v.Players()) {
		order = append(order, s)
	}
	slices.SortStableFunc(order, func(a, b game.Seat) int { return result.Places[a] - result.Places[b] })
	var rows [][]string
	for _, s := range order {
		row := []string{fmt.Sprintf("  %d.", result.Places[s]), n.Name(s), "out"}
		if v.Alive(s) {
			row = append(row[:2], text.Count(v.Territories(s), "territory", "territories"), text.Armies(v.TotalArmies(s)))
		}
		if n.Rules.Teams > 0 {
			row = slices.Insert(row, 1, sideName(n, s))
		}
		if v.Allied(s, result.Winner) && !result.Winners[s] {
			row[len(row)-1] = "resigned, and does not share the win"
		}
		rows = append(rows, row)
	}
	lines := slices.Concat([]string{headline}, aligned(rows), victoryLines(n, v))
	if seed != "" {
		lines = append(lines, "Seed: "+text.Safe(seed))
	}
	return lines
}

// victoryLines tell how a finished game's goal was met, and show every mission.
func victoryLines(n narrate.Narrator, v *game.View) (lines []string) {
	winner := v.Result().Winner
	if have, need := v.Progress(winner); winner != game.Nobody && have >= need {
		switch n.Rules.Goal {
		case game.GoalCapitals:
			lines = append(lines, sideName(n, winner)+" holds every capital.")
		case game.GoalShare:
			lines = append(lines, fmt.Sprintf("%s holds %s of the %s territories, and needed %s.",
				sideName(n, winner), text.Number(have), text.Number(v.Map().Size()), text.Number(need)))
		}
	}
	for s := range game.Seat(v.Players()) {
		if phrase, known := missionOf(n, v, s); known {
			lines = append(lines, fmt.Sprintf("The mission of %s: %s.", n.Name(s), phrase))
		}
	}
	return lines
}
