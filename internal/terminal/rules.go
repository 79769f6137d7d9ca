package terminal

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
)

// departures returns the options, other than the mode and the combat, that are not at their defaults.
func departures(rules game.Rules) []game.Option {
	usual, _ := game.Rules{Mode: rules.Mode}.Complete(2)
	usual.Neutral = game.NeutralOff
	return slices.DeleteFunc(slices.Clone(game.Options()), func(o game.Option) bool {
		return o.Name == "combat" || rules.Get(o.Name) == usual.Get(o.Name)
	})
}

// describeRules names the mode, the combat, and every other option that is not the default.
func describeRules(rules game.Rules) string {
	parts := []string{rules.Get("mode"), rules.Get("combat")}
	for _, option := range departures(rules) {
		parts = append(parts, option.Name+" "+rules.Get(option.Name))
	}
	return "Rules: " + strings.Join(parts, ", ") + "."
}

// rules explains each option that is not at its default.
func (s *session) rules(v *game.View, _ []string) error {
	s.console.say(describeRules(v.Rules()))
	for _, option := range departures(v.Rules()) {
		value, meaning := v.Rules().Get(option.Name), strings.ToUpper(option.Help[:1])+option.Help[1:]+"."
		if i := slices.Index(option.Values, value); i >= 0 {
			meaning = option.Meanings[i]
		}
		s.console.sayf("%s %s", s.console.bold(option.Name+" "+value+":"), meaning)
	}
	if line := teamsLine(s.commentary.narrator); line != "" {
		s.console.say(line + " Teammates see each other's cards and orders, and cannot attack each other.")
	}
	if v.Rules().Fog {
		s.console.say(`On the board "?" marks the fog. An owner and armies before it are what you last saw there.`)
	}
	return nil
}
