// Package layout turns a seat's view into the arrays that a network reads, and
// the number of an action into the action. Training and exported bots both use
// it, so they see the same numbers. docs/python-layout.md describes them.
package layout

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Version numbers the arrays. Trained policies depend on every value in them,
// so any change needs a new version beside this one; testdata pins each.
const Version = 1

// Layout is the shape of the arrays for one map, set of rules and number of
// players. It never changes, and serves any view in which it finds no [Layout.Misfit].
type Layout struct {
	Map     *board.Map
	Rules   game.Rules // complete
	Players int

	columns
	actions
	continentOf []continentPlace // by territory
}

type continentPlace struct {
	number int
	shares int // where in an observation the owners' shares begin
	size   float32
}

// New returns the layout of a game, or says why that cannot be played.
func New(version int, m *board.Map, rules game.Rules, players int) (*Layout, error) {
	if version != Version {
		return nil, fmt.Errorf("there is no layout %d in this release of Sortie, whose latest is %d", version, Version)
	}
	rules, err := rules.Complete(players)
	if err != nil {
		return nil, err
	}
	l := &Layout{Map: m, Rules: rules, Players: players, columns: newColumns(m, rules, players), actions: newActions(m, rules, players)}
	for t := range board.Territory(m.Size()) {
		c, table := m.ContinentOf(t), &l.continent
		shares := table.start + int(c)*len(table.Columns) + int(table.share)
		l.continentOf = append(l.continentOf, continentPlace{int(c), shares, float32(len(m.Members(c)))})
	}
	return l, nil
}

// Misfit says how a view lacks the layout's mode, borders or continents, or returns
// nil. Its other options and its number of players may differ.
func (l *Layout) Misfit(v *game.View) error {
	m := v.Map()
	switch {
	case v.Rules().Mode != l.Rules.Mode:
		return fmt.Errorf("it was trained for mode %s, and this game has mode %s", l.Rules.Get("mode"), v.Rules().Get("mode"))
	case l.fitsMap(m):
		return nil
	case m.Name() == l.Map.Name():
		return fmt.Errorf("it was trained on another map named %s, with other borders or continents", text.Quote(m.Name()))
	}
	return fmt.Errorf("it was trained on the map %s, and this game is on %s", text.Quote(l.Map.Name()), text.Quote(m.Name()))
}

func (l *Layout) fitsMap(m *board.Map) bool {
	if m.Size() != l.Map.Size() || m.Continents() != l.Map.Continents() {
		return false
	}
	for t := range board.Territory(m.Size()) {
		if m.ContinentOf(t) != l.Map.ContinentOf(t) || !slices.Equal(m.Neighbours(t), l.Map.Neighbours(t)) {
			return false
		}
	}
	return true
}

// after returns how many seats s comes after the viewer in the order of play.
func after(v *game.View, s game.Seat) int {
	distance := int(s - v.Seat())
	if distance < 0 {
		distance += v.Players()
	}
	return distance
}

// Source is all that a layout is made from. An exported bot stores it.
type Source struct {
	Version int        `json:"version"`
	Players int        `json:"players"`
	Rules   wire.Rules `json:"rules"`
	Map     wire.Map   `json:"map"`
}

// Layout returns the layout meant.
func (s Source) Layout() (*Layout, error) {
	m, err := s.Map.Map()
	if err != nil {
		return nil, fmt.Errorf("map: %w", err)
	}
	rules, err := s.Rules.Rules()
	if err != nil {
		return nil, fmt.Errorf("rules: %w", err)
	}
	return New(s.Version, m, rules, s.Players)
}

// Description names every number of an observation, and every action.
type Description struct {
	Source  Source   `json:"source"`
	Tables  []Table  `json:"tables"` // in the order in which an observation holds them
	Actions []Family `json:"actions"`
}

// Family is a run of actions that differ only in where they are played.
type Family struct {
	Kind string            `json:"kind"`
	Ally int               `json:"ally"` // how many seats after the mover, or 0 for none
	From []board.Territory `json:"from"` // for each action, or board.None
	To   []board.Territory `json:"to"`
}

// Describe returns the layout's description.
func (l *Layout) Describe() Description {
	d := Description{
		Source: Source{Version, l.Players, wire.FromRules(l.Rules), wire.FromMapUnder(l.Rules, l.Map)},
		Tables: []Table{l.territory.Table, l.continent.Table, l.seat.Table, l.game.Table},
	}
	for _, m := range l.moves {
		if n := len(d.Actions); n == 0 || d.Actions[n-1].Kind != m.kind() || d.Actions[n-1].Ally != int(m.ally) {
			d.Actions = append(d.Actions, Family{Kind: m.kind(), Ally: int(m.ally)})
		}
		f := &d.Actions[len(d.Actions)-1]
		f.From, f.To = append(f.From, m.from), append(f.To, m.to)
	}
	return d
}
