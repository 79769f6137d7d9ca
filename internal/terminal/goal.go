package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

// teammates returns the other living members of a seat's team.
func teammates(v *game.View) (mates []game.Seat) {
	for s := range game.Seat(v.Players()) {
		if s != v.Seat() && v.Allied(s, v.Seat()) && v.Alive(s) {
			mates = append(mates, s)
		}
	}
	return mates
}

// sideName is "Team 1", or without teams the player's name.
func sideName(n narrate.Narrator, s game.Seat) string {
	if n.Rules.Teams == 0 {
		return n.Name(s)
	}
	return fmt.Sprintf("Team %d", n.Rules.Team(s)+1)
}

// livingSides returns the first seat of each side that is still in the game.
func livingSides(v *game.View) (firsts []game.Seat) {
	for s := range game.Seat(v.Players()) {
		if first := game.Seat(v.Rules().Team(s)); v.Alive(s) && !slices.Contains(firsts, first) {
			firsts = append(firsts, first)
		}
	}
	slices.Sort(firsts)
	return firsts
}

// teamsLine says who plays with whom, and is empty without teams.
func teamsLine(n narrate.Narrator) string {
	var teams []string
	for first := range game.Seat(n.Rules.Teams) {
		teams = append(teams, fmt.Sprintf("%s is %s.", sideName(n, first), n.Team(first)))
	}
	return strings.Join(teams, " ")
}

// capitalOf returns who named a territory as a capital, or Nobody.
func capitalOf(v *game.View, t board.Territory) game.Seat {
	for s := range game.Seat(v.Players()) {
		if v.Capital(s) == t {
			return s
		}
	}
	return game.Nobody
}

// raceLine tells a public goal and how near each side is to it, and is empty if there is none.
func raceLine(n narrate.Narrator, v *game.View) string {
	_, need := v.Progress(0)
	var goal string
	switch {
	case n.Rules.Goal == game.GoalCapitals && v.SettingUp():
		return "Everybody names a capital (*), and holding them all wins."
	case n.Rules.Goal == game.GoalCapitals:
		goal = fmt.Sprintf("To win, hold all %d capitals (*)", need)
	case n.Rules.Goal == game.GoalShare:
		goal = fmt.Sprintf("To win, hold %s (%d%%)", text.Count(need, "territory", "territories"), n.Rules.Share)
	default:
		return ""
	}
	var runners []string
	for _, s := range livingSides(v) {
		if have, _ := v.Progress(s); !hidden(v, s) {
			runners = append(runners, sideName(n, s)+" "+text.Number(have))
		}
	}
	if runners == nil {
		return goal + "."
	}
	return goal + ": " + strings.Join(runners, ", ") + "."
}

// missionOf words a mission that the view knows, with its progress.
func missionOf(n narrate.Narrator, v *game.View, s game.Seat) (phrase string, known bool) {
	if phrase, known = n.MissionOf(v, s); !known {
		return "", false
	}
	switch have, need := v.Progress(s); {
	case have >= need:
		return phrase + " (done)", true
	case v.Quarry(s) == game.Nobody && v.Alive(s):
		return fmt.Sprintf("%s (%d of %d)", phrase, have, need), true
	}
	return phrase, true
}

// showMission tells a person their own mission, if they have one.
func (s *session) showMission(v *game.View) {
	if phrase, known := missionOf(s.commentary.narrator, v, v.Seat()); known {
		s.exposed = v.Seat()
		s.console.sayf("%s %s.", s.console.bold("Your mission:"), phrase)
	}
}

func (s *session) goal(v *game.View, _ []string) error {
	n, seen := s.commentary.narrator, s.sight(v)
	if line := raceLine(n, seen); line != "" {
		s.console.say(line)
	} else if _, known := v.Mission(v.Seat()); !known {
		s.console.say("Once the armies are set up everybody has a secret mission, and the first to carry one out wins.")
	}
	s.showMission(v)
	var rows [][]string
	for who := range game.Seat(v.Players()) {
		if t := v.Capital(who); t != board.None {
			rows = append(rows, []string{"  " + s.painter().territory(seen, t, 2), "named by " + n.Name(who)})
		}
	}
	s.console.print(aligned(rows)...)
	return nil
}
