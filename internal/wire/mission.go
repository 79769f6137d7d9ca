package wire

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Mission is a [board.Mission]. Like every seat here, Destroy counts from 0.
type Mission struct {
	Destroy         *game.Seat        `json:"destroy,omitempty"`
	Territories     int               `json:"territories,omitempty"`
	Armies          int               `json:"armies,omitempty"`
	Continents      []board.Continent `json:"continents,omitempty"`
	OtherContinents int               `json:"other_continents,omitempty"`
}

// FromMission returns a mission's JSON form.
func FromMission(m board.Mission) Mission {
	return Mission{seat(game.Seat(m.Destroy - 1)), m.Territories, m.Armies, m.Continents, m.OtherContinents}
}

// Mission returns the mission meant. Whether it suits a map is for the map to say.
func (w Mission) Mission() board.Mission {
	m := board.Mission{Territories: w.Territories, Armies: w.Armies, Continents: w.Continents, OtherContinents: w.OtherContinents}
	if w.Destroy != nil {
		m.Destroy = int(*w.Destroy) + 1
	}
	return m
}

// FromMissions returns the JSON form of missions.
func FromMissions(missions []board.Mission) []Mission { return each(missions, FromMission) }

// Missions returns the missions meant.
func Missions(missions []Mission) []board.Mission { return each(missions, Mission.Mission) }
