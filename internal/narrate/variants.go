package narrate

import (
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Team names a seat's team by its members, as "Ann and Cy". Without teams it is the seat's name.
func (n Narrator) Team(s game.Seat) string {
	var members []string
	for other := range game.Seat(len(n.Names)) {
		if n.Rules.Team(other) == n.Rules.Team(s) {
			members = append(members, n.Name(other))
		}
	}
	return text.List(members, "and")
}

// Mission words a mission as a phrase: "hold Asia and Africa". The quarry is whom
// it now asks its holder to destroy, as [game.View.Quarry] gives it.
func (n Narrator) Mission(m board.Mission, quarry game.Seat) string {
	var parts []string
	if m.Territories > 0 {
		parts = append(parts, text.Count(m.Territories, "territory", "territories")+when(m.Armies > 1, " with at least "+text.Armies(m.Armies)+" on each"))
	}
	for _, c := range m.Continents {
		parts = append(parts, n.Map.ContinentName(c))
	}
	if other := when(m.Continents != nil, "other "); m.OtherContinents == 1 {
		parts = append(parts, "any "+other+"continent")
	} else if m.OtherContinents > 1 {
		parts = append(parts, fmt.Sprintf("any %d %scontinents", m.OtherContinents, other))
	}
	hold := "hold " + text.List(parts, "and")
	if quarry == game.Nobody {
		return hold
	}
	return fmt.Sprintf("destroy %s (or, if they go out some other way, %s)", n.Name(quarry), hold)
}

// MissionOf words a seat's mission as it now stands, if the view knows it.
func (n Narrator) MissionOf(v *game.View, s game.Seat) (phrase string, known bool) {
	m, known := v.Mission(s)
	if !known {
		return "", false
	}
	phrase = n.Mission(m, v.Quarry(s))
	if named := game.Seat(m.Destroy - 1); named != v.Quarry(s) && named != s && int(named) < v.Players() {
		phrase += ", in place of destroying " + n.Name(named)
	}
	return phrase, true
}

func (n Narrator) missionDealt(e game.Event) string {
	quarry := game.Seat(e.Mission.Destroy - 1)
	if quarry == e.Seat {
		quarry = game.Nobody
	}
	return fmt.Sprintf("%s is dealt a secret mission: %s.", n.Name(e.Seat), n.Mission(*e.Mission, quarry))
}
