package ruleset

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sortie/sortie/game"
)

// Sample is one way to play.
type Sample struct {
	Players int
	Rules   game.Rules
}

// String names the sample by what sets it apart from the usual game.
func (s Sample) String() string {
	return strings.Join(append([]string{fmt.Sprintf("%d players", s.Players)}, Departures(s.Rules, s.Players)...), ", ")
}

// Departures lists the options that are not at their defaults, as "cards fixed".
func Departures(rules game.Rules, players int) (list []string) {
	var so game.Rules
	for _, o := range game.Options() {
		usual, _ := so.Complete(players)
		if value := rules.Get(o.Name); value != "" && value != usual.Get(o.Name) {
			list = append(list, o.Name+" "+value)
			so, _ = with(so, players, o.Name, value)
		}
	}
	return list
}

// Samples returns a few games that between them try every value of every option,
// in each mode that has it. Each differs from the usual game as little as it can.
var Samples = sync.OnceValue(func() (samples []Sample) {
	options := game.Options()
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		for i, o := range options {
			values := examples(o)
			if o.Values == nil {
				values = values[2:3]
			}
			for _, value := range values {
				s, ok := simplest(game.Rules{Mode: mode}, options[1:max(i, 1)], o.Name, value)
				if ok && s.Rules.Mode == mode && !slices.ContainsFunc(samples, s.equals) {
					samples = append(samples, s)
				}
			}
		}
	}
	return samples
})

func (s Sample) equals(other Sample) bool {
	a, _ := s.Rules.Complete(s.Players)
	b, _ := other.Rules.Complete(other.Players)
	return s.Players == other.Players && a == b
}

// simplest returns a game in which a value applies, changing at most one of the earlier options.
func simplest(base game.Rules, earlier []game.Option, option, value string) (Sample, bool) {
	for _, players := range []int{4, 2, 6, game.MaxPlayers} {
		candidates := []game.Rules{base}
		for _, o := range earlier {
			for _, v := range o.Values {
				if rules, err := with(base, players, o.Name, v); err == nil {
					candidates = append(candidates, rules)
				}
			}
		}
		for _, candidate := range candidates {
			if rules, err := with(candidate, players, option, value); err == nil && candidate.Applies(option, players) {
				return Sample{players, rules}, true
			}
		}
	}
	return Sample{}, false
}
