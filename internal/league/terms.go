package league

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// Terms are what a league plays. They never change, so that all its games count alike.
type Terms struct {
	Seed  string               `json:"seed"`
	Maps  []tournament.Map     `json:"maps"`
	Rules []tournament.RuleSet `json:"rules"`
	// Tables are the numbers of seats in a game. A field that is too small for one plays at a smaller.
	Tables []int `json:"tables"`
}

func (t *Terms) plan() tournament.Plan {
	return tournament.Plan{Seed: t.Seed, Maps: t.Maps, Rules: t.Rules, Tables: t.Tables, Games: 1}
}

// Check says why a field of any size could not play by these terms.
func (t *Terms) Check() error {
	plan := t.plan()
	plan.Entrants = slices.Repeat([]tournament.Entrant{{Player: "random"}}, game.MaxPlayers)
	_, err := tournament.NewSchedule(plan)
	return err
}

// Difference names the first thing in which the terms differ, or is "".
func (t *Terms) Difference(other *Terms) string {
	ours, _ := json.Marshal(t.Maps)
	theirs, _ := json.Marshal(other.Maps)
	switch {
	case t.Seed != other.Seed:
		return "seed"
	case !bytes.Equal(ours, theirs):
		return "maps"
	case !slices.EqualFunc(t.Rules, other.Rules, playAlike):
		return "rules"
	case !slices.Equal(t.Tables, other.Tables):
		return "table sizes"
	}
	return ""
}

// playAlike reports whether two rule sets give the same games, as when one only spells out a default.
func playAlike(a, b tournament.RuleSet) bool {
	ours, _ := a.Options.Rules() // Check refuses what is wrong
	theirs, _ := b.Options.Rules()
	for players := 2; players <= game.MaxPlayers && ours != theirs; players++ {
		x, errX := ours.Complete(players)
		y, errY := theirs.Complete(players)
		if (errX == nil) != (errY == nil) || errX == nil && x != y {
			return false
		}
	}
	return true
}

// String words the terms but for the seed: "classic, standard rules, 4 players a game".
func (t *Terms) String() string {
	maps, rules := t.Maps[0].Name, t.Rules[0].Name+" rules"
	if n := len(t.Maps); n > 1 {
		maps = text.Number(n) + " maps"
	}
	if n := len(t.Rules); n > 1 {
		rules = text.Number(n) + " rule sets"
	}
	var sizes []string
	for _, size := range t.Tables {
		sizes = append(sizes, strconv.Itoa(size))
	}
	return text.Safe(fmt.Sprintf("%s, %s, tables of %s", maps, rules, text.List(sizes, "and")))
}

// kind is a map, a rule set and a size of table.
type kind struct {
	board, rules, sides int
	config              game.Config
}

// kinds returns the kinds of game that a field of some size can play.
func (t *Terms) kinds(field int) (kinds []kind) {
	for b, m := range t.Maps {
		board, err := m.Board.Map()
		if err != nil { // Check refuses it
			continue
		}
		for r, set := range t.Rules {
			rules, _ := set.Options.Rules()
			for _, seats := range t.Tables {
				if rules.Teams == 0 {
					seats = min(seats, field)
				}
				k := kind{b, r, cmp.Or(rules.Teams, seats), game.Config{Map: board, Rules: rules, Players: seats}}
				if _, err := game.New(k.config); err == nil && k.sides <= field {
					kinds = append(kinds, k)
				}
			}
		}
	}
	return kinds
}
