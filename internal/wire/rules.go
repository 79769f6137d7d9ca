package wire

import (
	"maps"
	"slices"

	"github.com/sortie/sortie/game"
)

// Rules is a [game.Rules]: each option by its flag's name, with its value as text.
type Rules map[string]string

// FromRules returns the JSON form of rules. Options left to their defaults are left out.
func FromRules(rules game.Rules) Rules {
	w := Rules{}
	for _, option := range game.Options() {
		if value := rules.Get(option.Name); value != "" {
			w[option.Name] = value
		}
	}
	return w
}

// Rules returns the rules meant.
func (w Rules) Rules() (rules game.Rules, err error) {
	for _, option := range slices.Sorted(maps.Keys(w)) {
		if err := rules.Set(option, w[option]); err != nil {
			return rules, err
		}
	}
	return rules, nil
}
