package timeline

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
)

// Standing is what the rules say of a seat, that cannot be counted on the board.
type Standing struct {
	Income  int      `json:"income"`
	Out     bool     `json:"out"`
	Place   int      `json:"place,omitempty"` // once it is out, and its teammates too
	Team    int      `json:"team,omitempty"`  // from 1
	Hidden  bool     `json:"hidden,omitempty"`
	Goal    Progress `json:"goal,omitzero"`
	Mission string   `json:"mission,omitempty"`
}

// Progress is how near a seat's side is to a goal other than conquest.
type Progress struct {
	Have int `json:"have"`
	Need int `json:"need"`
}

// Standings returns each seat's standing, as far as a view shows it.
func Standings(v *game.View, names []string) []Standing {
	standings := make([]Standing, v.Players())
	for s := range game.Seat(v.Players()) {
		standings[s] = standingOf(v, s, names)
	}
	if v.Rules().Fog {
		for s, seat := range v.Position().Seats {
			if seat.Hidden {
				standings[s].Hidden, standings[s].Goal = !seat.Out, Progress{}
			}
		}
	}
	return standings
}

func standingOf(v *game.View, s game.Seat, names []string) Standing {
	standing, inPlay := Standing{Income: v.Income(s), Out: !v.Alive(s)}, sideLives(v, s)
	if standing.Out && (!inPlay || v.Phase() == game.PhaseOver) {
		standing.Place = v.Result().Places[s]
	}
	if v.Rules().Teams > 0 {
		standing.Team = v.Rules().Team(s) + 1
	}
	if v.Rules().Goal != game.GoalConquest && !v.SettingUp() && inPlay {
		standing.Goal.Have, standing.Goal.Need = v.Progress(s)
	}
	standing.Mission, _ = narrate.Narrator{Map: v.Map(), Rules: v.Rules(), Names: names}.MissionOf(v, s)
	return standing
}

func sideLives(v *game.View, s game.Seat) bool {
	for member := range game.Seat(v.Players()) {
		if v.Allied(s, member) && v.Alive(member) {
			return true
		}
	}
	return false
}
