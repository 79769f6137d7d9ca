package wire

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Map is a whole [board.Map].
type Map struct {
	Name        string      `json:"name"`
	Continents  []Continent `json:"continents"`
	Territories []Territory `json:"territories"`
	Cards       []Card      `json:"cards"`
	Missions    []Mission   `json:"missions,omitempty"`
}

// Continent is one of a map's continents.
type Continent struct {
	Name  string `json:"name"`
	Bonus int    `json:"bonus"`
}

// Territory is one of a map's territories.
type Territory struct {
	Name       string            `json:"name"`
	Continent  board.Continent   `json:"continent"`
	X          int               `json:"x"`
	Y          int               `json:"y"`
	Neighbours []board.Territory `json:"neighbours"`
}

// Card is one of a map's cards. A wild one shows territory -1.
type Card struct {
	Symbol    string          `json:"symbol"`
	Territory board.Territory `json:"territory"`
}

// FromMapUnder is [FromMap] for one game. It leaves out missions that the game
// does not use, as the first version of records and messages did.
func FromMapUnder(rules game.Rules, m *board.Map) Map {
	w := FromMap(m)
	if rules.Goal != game.GoalMissions {
		w.Missions = nil
	}
	return w
}

// FromMap returns a map's JSON form.
func FromMap(m *board.Map) Map {
	spec := m.Spec()
	return Map{
		Name:       spec.Name,
		Continents: each(spec.Continents, func(c board.ContinentSpec) Continent { return Continent(c) }),
		Territories: each(spec.Territories, func(t board.TerritorySpec) Territory {
			return Territory{t.Name, t.Continent, t.X, t.Y, list(t.Neighbours)}
		}),
		Cards:    list(each(spec.Cards, func(f board.Face) Card { return Card{f.Symbol.String(), f.Territory} })),
		Missions: FromMissions(spec.Missions),
	}
}

// Map returns the map meant, with its names made safe to show.
func (w Map) Map() (*board.Map, error) {
	return board.New(board.Spec{
		Name: text.Safe(w.Name),
		Continents: each(w.Continents, func(c Continent) board.ContinentSpec {
			return board.ContinentSpec{Name: text.Safe(c.Name), Bonus: c.Bonus}
		}),
		Territories: each(w.Territories, func(t Territory) board.TerritorySpec {
			return board.TerritorySpec{Name: text.Safe(t.Name), Continent: t.Continent, X: t.X, Y: t.Y, Neighbours: t.Neighbours}
		}),
		Cards:    list(each(w.Cards, func(c Card) board.Face { return board.Face{Symbol: Symbol(c.Symbol), Territory: c.Territory} })),
		Missions: Missions(w.Missions),
	})
}

// Symbol returns the symbol of that name, or else a value past [board.Wild].
func Symbol(name string) board.Symbol {
	symbol := board.Infantry
	for symbol <= board.Wild && symbol.String() != name {
		symbol++
	}
	return symbol
}
