package board

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/internal/text"
)

const (
	maxTerritories = 4096
	maxCards       = 4 * maxTerritories
	maxBonus       = 1_000_000
	maxCoordinate  = 1_000_000
)

// Spec describes a map to [New].
type Spec struct {
	Name        string
	Continents  []ContinentSpec
	Territories []TerritorySpec
	// Cards is the deck. Nil gives the standard one: a card for each territory,
	// its symbol cycling in map order, and two wild cards.
	Cards []Face
	// Missions are the map's own, if it has any; see [Map.Missions].
	Missions []Mission
}

// ContinentSpec describes one continent.
type ContinentSpec struct {
	Name  string
	Bonus int
}

// TerritorySpec describes one territory.
type TerritorySpec struct {
	Name       string
	Continent  Continent
	X, Y       int
	Neighbours []Territory // where armies can go from here
}

// Face is what a card shows. A wild card's territory is [None].
type Face struct {
	Symbol    Symbol
	Territory Territory
}

// New checks a description and makes a map of it. It keeps no part of spec.
func New(spec Spec) (*Map, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	m := &Map{spec: spec.clone(), members: make([][]Territory, len(spec.Continents))}
	out := make(graph, m.Size())
	for i := range m.spec.Territories {
		t := &m.spec.Territories[i]
		slices.Sort(t.Neighbours)
		t.Neighbours = slices.Clip(slices.Compact(t.Neighbours))
		out[i] = t.Neighbours
		m.members[t.Continent] = append(m.members[t.Continent], Territory(i))
	}
	m.incoming = out.reversed()
	m.standardMissions = append(continentMissions(m.members, m.Size()), landMissions(m.Size())...)
	if m.spec.Cards == nil {
		m.spec.Cards = standardDeck(m.Size())
	}
	return m, nil
}

func standardDeck(territories int) []Face {
	deck := make([]Face, 0, territories+2)
	for t := range Territory(territories) {
		deck = append(deck, Face{Symbol(t % 3), t})
	}
	return append(deck, Face{Wild, None}, Face{Wild, None})
}

func (s Spec) clone() Spec {
	s.Continents = slices.Clone(s.Continents)
	s.Territories = slices.Clone(s.Territories)
	s.Cards = slices.Clone(s.Cards)
	s.Missions = slices.Clone(s.Missions)
	for i := range s.Missions {
		s.Missions[i].Continents = slices.Clone(s.Missions[i].Continents)
	}
	for i := range s.Territories {
		s.Territories[i].Neighbours = slices.Clone(s.Territories[i].Neighbours)
	}
	return s
}

func (s Spec) check() error {
	size := len(s.Territories)
	switch {
	case size == 0:
		return errors.New("the map has no territories")
	case size > maxTerritories || len(s.Continents) > maxTerritories:
		return fmt.Errorf("the map has %d territories and %d continents; the limit is %d of each", size, len(s.Continents), maxTerritories)
	case len(s.Cards) > maxCards:
		return fmt.Errorf("the deck has %d cards; the limit is %d", len(s.Cards), maxCards)
	case len(s.Missions) > maxMissions:
		return fmt.Errorf("the map has %d missions; the limit is %d", len(s.Missions), maxMissions)
	}
	if err := s.checkPrintable(); err != nil {
		return err
	}
	for _, c := range s.Continents {
		if c.Bonus < -maxBonus || c.Bonus > maxBonus {
			return fmt.Errorf("continent %q has a bonus of %d; the limit is %d either way", c.Name, c.Bonus, maxBonus)
		}
	}
	named := make(map[string]bool, size)
	for i, t := range s.Territories {
		if t.Name == "" || named[t.Name] {
			return fmt.Errorf("territory %d needs a name of its own, not %q", i, t.Name)
		}
		named[t.Name] = true
		if min(t.X, t.Y) < -maxCoordinate || max(t.X, t.Y) > maxCoordinate {
			return fmt.Errorf("territory %q lies at %d,%d; the limit is %d either way", t.Name, t.X, t.Y, maxCoordinate)
		}
		if t.Continent < 0 || int(t.Continent) >= len(s.Continents) {
			return fmt.Errorf("territory %q is in continent %d, which does not exist", t.Name, t.Continent)
		}
		for _, n := range t.Neighbours {
			if n < 0 || int(n) >= size || int(n) == i {
				return fmt.Errorf("territory %q borders %d, which is not another territory", t.Name, n)
			}
		}
	}
	for i, c := range s.Cards {
		if c.Symbol > Wild || c.Territory < None || int(c.Territory) >= size {
			return fmt.Errorf("card %d shows an unknown symbol or territory", i)
		}
	}
	for i, m := range s.Missions {
		if err := s.checkMission(m); err != nil {
			return fmt.Errorf("mission %d: %w", i, err)
		}
	}
	return nil
}

// checkPrintable makes sure that every name of a map can go to a terminal as it is.
func (s Spec) checkPrintable() error {
	names := []string{s.Name}
	for _, c := range s.Continents {
		names = append(names, c.Name)
	}
	for _, t := range s.Territories {
		names = append(names, t.Name)
	}
	for _, name := range names {
		if text.Safe(name) != name {
			return fmt.Errorf("the name %s holds a control character", text.Quote(name))
		}
	}
	return nil
}
