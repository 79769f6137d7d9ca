// Package ruleset answers questions about the options of the rules as a whole:
// what a form should offer, and which games try every option. It knows no option
// by name; all follows from [game.Options].
package ruleset

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sortie/sortie/game"
)

// Field is an option as a form shows it.
type Field struct {
	game.Option
	// Applies is false for an option that leaves nothing to choose, given those before it.
	Applies bool
	// Allowed lists the Values that go with the options before it.
	Allowed []string
	// Value is the one in force.
	Value string
	// Unmet says why the value wanted cannot be played, if it cannot.
	Unmet error
}

// Form returns every option as it stands for so many players, and the rules that
// this makes. A wanted value that does not apply, or does not go with the options
// before it, gives way to the default.
func Form(wanted game.Rules, players int) (fields []Field, rules game.Rules) {
	for _, o := range game.Options() {
		f := Field{Option: o, Applies: rules.Applies(o.Name, players), Allowed: allowed(rules, players, o.Name, o.Values)}
		if wish := wanted.Get(o.Name); wish != "" {
			chosen, err := with(rules, players, o.Name, wish)
			if f.Unmet = err; err == nil && f.Applies {
				rules = chosen
			}
		}
		complete, _ := rules.Complete(players)
		f.Value = cmp.Or(complete.Get(o.Name), o.Default)
		fields = append(fields, f)
	}
	return fields, rules
}

// with returns the rules with one more option set, and why they cannot be played, if so.
func with(rules game.Rules, players int, option, value string) (game.Rules, error) {
	if err := rules.Set(option, value); err != nil {
		return rules, err
	}
	_, err := rules.Complete(players)
	return rules, err
}

func allowed(rules game.Rules, players int, option string, values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		_, err := with(rules, players, option, value)
		return err != nil
	})
}

// examples returns an option's values, or for a number a few small ones.
func examples(o game.Option) []string {
	if o.Values != nil {
		return o.Values
	}
	values := []string{o.Default}
	for _, above := range []int{0, 2, 9} {
		values = append(values, strconv.Itoa(min(o.Least+above, o.Most)))
	}
	return values
}

// Draw returns any rules that so many players can play, for a property test. It
// calls pick for each option that applies, with the values that it may take.
func Draw(players int, pick func(option string, values []string) string) (rules game.Rules) {
	for _, o := range game.Options() {
		if rules.Applies(o.Name, players) {
			rules, _ = with(rules, players, o.Name, pick(o.Name, allowed(rules, players, o.Name, examples(o))))
		}
	}
	return rules
}
