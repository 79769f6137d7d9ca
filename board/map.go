// Package board holds the maps that games are played on: the classic board and
// the other built-in ones, seeded random maps, and community maps in the
// Conquest and Domination formats.
//
// A [Map] never changes once made, so any number of games and goroutines may
// share one. Slices that it returns are its own and must not be modified.
package board

import "slices"

// Territory is a territory's index in map order, from 0.
type Territory int16

// None stands where there is no territory, as on a wild card.
const None Territory = -1

// Continent is a continent's index in map order, from 0.
type Continent int16

// Card is a card's index in a map's deck, from 0.
type Card int16

// Symbol is what a card shows beside its territory.
type Symbol uint8

// The symbols. A wild card stands for any of the other three.
const (
	Infantry Symbol = iota
	Cavalry
	Artillery
	Wild
)

// String returns the symbol's lower-case name.
func (s Symbol) String() string {
	if s > Wild {
		return "unknown"
	}
	return [...]string{"infantry", "cavalry", "artillery", "wild"}[s]
}

// Map is a board: territories, directed borders, continents and a deck of cards.
type Map struct {
	spec     Spec
	members  [][]Territory
	incoming graph

	standardMissions []Mission
}

// Name returns the map's title.
func (m *Map) Name() string { return m.spec.Name }

// Size returns the number of territories.
func (m *Map) Size() int { return len(m.spec.Territories) }

// Label returns a territory's name, which no other territory of the map has.
func (m *Map) Label(t Territory) string { return m.spec.Territories[t].Name }

// Point returns where a territory lies, in pixels from the top left.
func (m *Map) Point(t Territory) (x, y int) {
	return m.spec.Territories[t].X, m.spec.Territories[t].Y
}

// Neighbours returns, in map order, where armies can go from t.
func (m *Map) Neighbours(t Territory) []Territory { return m.spec.Territories[t].Neighbours }

// Incoming returns, in map order, from where armies can come to t. It differs
// from [Map.Neighbours] only where a border is one-way.
func (m *Map) Incoming(t Territory) []Territory { return m.incoming[t] }

// Borders reports whether armies can go straight from one territory to the other.
func (m *Map) Borders(from, to Territory) bool {
	_, found := slices.BinarySearch(m.Neighbours(from), to)
	return found
}

// Continents returns the number of continents.
func (m *Map) Continents() int { return len(m.spec.Continents) }

// ContinentOf returns the continent that t belongs to.
func (m *Map) ContinentOf(t Territory) Continent { return m.spec.Territories[t].Continent }

// ContinentName returns a continent's name.
func (m *Map) ContinentName(c Continent) string { return m.spec.Continents[c].Name }

// Bonus returns the income for holding all of a continent, which may be zero
// or negative. A continent without members never pays it.
func (m *Map) Bonus(c Continent) int { return m.spec.Continents[c].Bonus }

// Members returns a continent's territories in map order.
func (m *Map) Members(c Continent) []Territory { return m.members[c] }

// DeckSize returns the number of cards.
func (m *Map) DeckSize() int { return len(m.spec.Cards) }

// Face returns what a card shows.
func (m *Map) Face(c Card) Face { return m.spec.Cards[c] }

// Spec returns a copy of the map's description, from which [New] makes an equal map.
func (m *Map) Spec() Spec { return m.spec.clone() }
