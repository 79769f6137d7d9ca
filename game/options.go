package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/internal/text"
)

// Option describes one field of [Rules] as flags, files and forms spell it.
type Option struct {
	Name   string
	Help   string
	Values []string // nil where the value is a number
	// Label is the option's name on a form.
	Label string
	// Meanings has a sentence for each of Values.
	Meanings []string
	// Default is the value of an option left unset, unless the other options rule it out.
	Default string
	// Least and Most bound a number, which may also be "none" if that is its default.
	Least, Most int
}

// Options lists every option of the rules. Whether a value is allowed depends
// only on the number of players and on the options before it.
func Options() []Option {
	list := make([]Option, len(options))
	for i, o := range options {
		list[i] = Option{Name: o.name, Label: o.label, Help: o.help, Least: o.least, Most: o.most, Default: o.spell(o.usual)}
		for _, v := range o.values {
			list[i].Values, list[i].Meanings = append(list[i].Values, v.name), append(list[i].Meanings, v.meaning)
		}
		if o.values != nil {
			list[i].Default = o.values[0].name
		}
	}
	return list
}

// option is a row of the table in option_table.go.
type option struct {
	name, label, help string
	field
	// since is the [Version] that brought the option, if not the first. Such an
	// option is 0, and is not written out, in a game that makes no use of it.
	since int
	// A choice has values. Its default is the first that is allowed, or better one marked usual.
	values []value
	// A number has a range, and the value that it has when unset: 0 for none.
	// Any other value needs something.
	least, most, usual int
	needs              need
	// matters, if not nil, says when the option makes a difference. Elsewhere it is accepted and ignored.
	matters condition
}

type value struct {
	stored        int
	name, meaning string
	needs         need
	usual         bool
	since         int // as an option's
}

// condition is something that holds of some rules for so many players.
type condition func(r *Rules, players int) bool

// need is what a value requires of the rest of the rules. The zero need requires nothing.
type need struct {
	holds condition
	// refusal follows the option's name and value in an error.
	refusal func(r *Rules, players int) string
}

func needs(holds condition, refusal string) need {
	return need{holds, func(*Rules, int) string { return refusal }}
}

func (n need) met(r *Rules, players int) bool { return n.holds == nil || n.holds(r, players) }

// field reads and writes an option's place in a Rules.
type field struct {
	get func(*Rules) int
	set func(*Rules, int)
}

func fieldAt[T ~uint8 | ~int](at func(*Rules) *T) field {
	return field{func(r *Rules) int { return int(*at(r)) }, func(r *Rules, n int) { *at(r) = T(n) }}
}

func findOption(name string) (*option, error) {
	var names []string
	for i, o := range options {
		if o.name == text.Fold(name) {
			return &options[i], nil
		}
		names = append(names, o.name)
	}
	return nil, text.Unknown("option", name, names)
}

// value returns the choice that is stored as n, or nil.
func (o *option) value(n int) *value {
	for i := range o.values {
		if o.values[i].stored == n {
			return &o.values[i]
		}
	}
	return nil
}

// spell writes a stored value, or "" for one that stands for nothing.
func (o *option) spell(n int) string {
	switch v := o.value(n); {
	case v != nil:
		return v.name
	case o.values != nil:
		return ""
	case n != 0:
		return strconv.Itoa(n)
	case o.usual == 0:
		return "none"
	}
	return ""
}

func (o *option) parse(written string) (int, error) {
	word := text.Fold(written)
	var names []string
	for _, v := range o.values {
		if v.name == word {
			return v.stored, nil
		}
		names = append(names, v.name)
	}
	if o.values != nil {
		return 0, text.Unknown(o.name, written, names)
	}
	if word == "none" && o.usual == 0 {
		return 0, nil
	}
	n, err := strconv.Atoi(word)
	if err != nil || !within(n, o.least, o.most) {
		return 0, o.outOfRange(text.Quote(written))
	}
	return n, nil
}

func (o *option) outOfRange(given string) error {
	return fmt.Errorf("%s must be a whole number from %d to %s, not %s", o.name, o.least, text.Number(o.most), given)
}

// complete gives an unset option its default, and checks one that is set.
func (o *option) complete(r *Rules, players int) error {
	n, needs := o.get(r), o.needs
	switch v := o.value(n); {
	case v != nil:
		needs = v.needs
	case n == 0:
		o.set(r, o.defaultFor(r, players))
		return nil
	case o.values != nil:
		return errors.New("an option of the rules has an unknown value")
	case !within(n, o.least, o.most):
		return o.outOfRange(strconv.Itoa(n))
	case n == o.usual && o.since == 0:
		return nil
	}
	if !needs.met(r, players) {
		return fmt.Errorf("%s %s %s", o.name, o.spell(n), needs.refusal(r, players))
	}
	return nil
}

func (o *option) defaultFor(r *Rules, players int) int {
	if o.values == nil {
		if o.since > 0 && !o.needs.met(r, players) {
			return 0
		}
		return o.usual
	}
	first := 0
	for _, v := range o.values {
		if v.needs.met(r, players) {
			if v.usual {
				return v.stored
			}
			first = cmp.Or(first, v.stored)
		}
	}
	return first
}

// Set sets the option of that name from its written value, in any letter case.
func (r *Rules) Set(option, value string) error {
	o, err := findOption(option)
	if err != nil {
		return err
	}
	n, err := o.parse(value)
	if err == nil {
		o.set(r, n)
	}
	return err
}

// Get returns the option's value as [Rules.Set] reads it, or "" for an unknown
// option or one that is left to its default.
func (r Rules) Get(option string) string {
	o, err := findOption(option)
	if err != nil || o.since > 0 && o.get(&r) == 0 {
		return ""
	}
	return o.spell(o.get(&r))
}

// Applies reports whether an option leaves anything to choose, for so many
// players and given the options before it.
func (r Rules) Applies(option string, players int) bool {
	o, err := findOption(option)
	if err != nil {
		return false
	}
	_ = r.complete(players) // a later option's fault does not matter here
	allowed := slices.DeleteFunc(slices.Clone(o.values), func(v value) bool { return !v.needs.met(&r, players) })
	return len(allowed) != 1 && o.needs.met(&r, players) && (o.matters == nil || o.matters(&r, players))
}

// Version returns the earliest [Version] that plays these rules. A game that
// uses no later option is stored under that number, so that old programs open it.
func (r Rules) Version() int {
	version := 1
	for _, o := range options {
		n := o.get(&r)
		if n != 0 {
			version = max(version, o.since)
		}
		if v := o.value(n); v != nil {
			version = max(version, v.since)
		}
	}
	return version
}
