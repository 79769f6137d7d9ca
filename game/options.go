package game

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// Option describes one field of [Rules] as flags, files and forms spell it.
type Option struct {
	Name   string
	Help   string
	Values []string // nil where the value is a number
}

// Options lists every option of the rules.
func Options() []Option {
	var list []Option
	for _, f := range new(Rules).fields() {
		list = append(list, f.Option)
	}
	return list
}

// field ties an option to its place in a Rules: choice holds an index into
// Values, counted from base, or else number holds a count.
type field struct {
	Option
	choice *uint8
	base   uint8
	number *int
}

func (r *Rules) fields() []field {
	choice := func(name, help string, at *uint8, base uint8, values ...string) field {
		return field{Option: Option{name, help, values}, choice: at, base: base}
	}
	return []field{
		choice("mode", "one player at a time, or secret orders resolved together", (*uint8)(&r.Mode), 1, "turns", "simultaneous"),
		choice("combat", "how battles are settled", (*uint8)(&r.Combat), 1,
			combat.Rolled.String(), combat.Schmittberger.String(), combat.Rognlie.String(), combat.Coalition.String()),
		choice("losses", "which of several attackers pays under schmittberger", (*uint8)(&r.Losses), 0,
			combat.Largest.String(), combat.Smallest.String()),
		choice("setup", "how the board is first filled", (*uint8)(&r.Setup), 1, "quick", "deal", "claim"),
		choice("cards", "what sets of cards pay", (*uint8)(&r.Cards), 1, "escalating", "fixed", "none"),
		choice("fortify", "how far armies move at the end of a turn", (*uint8)(&r.Fortify), 1, "adjacent", "connected"),
		choice("neutral", "a neutral third side in a game of two", (*uint8)(&r.Neutral), 1, "on", "off"),
		{Option: Option{Name: "build-every", Help: "simultaneous rounds from one income to the next"}, number: &r.BuildEvery},
		{Option: Option{Name: "max-rounds", Help: "the round after which the game is capped, or none"}, number: &r.MaxRounds},
	}
}

func (r *Rules) field(option string) (field, error) {
	var names []string
	for _, f := range r.fields() {
		if f.Name == text.Fold(option) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return field{}, text.Unknown("option", option, names)
}

// Set sets the option of that name from its written value, in any letter case.
func (r *Rules) Set(option, value string) error {
	f, err := r.field(option)
	if err != nil {
		return err
	}
	word := text.Fold(value)
	if f.choice != nil {
		i := slices.Index(f.Values, word)
		if i < 0 {
			return text.Unknown(f.Name, value, f.Values)
		}
		*f.choice = uint8(i) + f.base
		return nil
	}
	n, err := strconv.Atoi(word)
	if none := f.number == &r.MaxRounds && word == "none"; !none && (err != nil || n < 1 || n > maxRound) {
		return fmt.Errorf("%s must be a whole number from 1 to %s, not %s", f.Name, text.Number(maxRound), text.Quote(value))
	}
	*f.number = n
	return nil
}

// Get returns the option's value as [Rules.Set] reads it, or "" for an unknown
// option or one that is left to its default.
func (r Rules) Get(option string) string {
	f, err := r.field(option)
	switch {
	case err != nil:
	case f.choice != nil && int(*f.choice-f.base) < len(f.Values):
		return f.Values[*f.choice-f.base]
	case f.number != nil && *f.number != 0:
		return strconv.Itoa(*f.number)
	case f.number == &r.MaxRounds:
		return "none"
	}
	return ""
}
