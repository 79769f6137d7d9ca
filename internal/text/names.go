package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces s to what matters when names are compared: letter case,
// accents, underscores and the kind and amount of spacing do not.
func Fold(s string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		case r == '_':
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
	return strings.Join(strings.Fields(plain), " ")
}

// Choose returns the index of the choice that was typed in full, but for [Fold].
// The noun appears in its error.
func Choose(noun, typed string, choices []string) (int, error) {
	if i := slices.Index(choices, Fold(typed)); i >= 0 {
		return i, nil
	}
	return 0, Unknown(noun, typed, choices)
}

// Names finds which of a list of names somebody means.
type Names struct {
	noun   string
	names  []string
	folded []string
	exact  map[string]int
	others []string         // further names, in the order given
	full   map[string][]int // by the [Squeeze] of a name or of a further name
}

// NewNames indexes names. The noun, such as "territory", appears in errors.
func NewNames(noun string, names []string) *Names {
	n := &Names{noun: noun, names: names, exact: make(map[string]int, len(names)), full: map[string][]int{}}
	for i, name := range names {
		n.folded = append(n.folded, Fold(name))
		n.exact[name] = i
		if key := Squeeze(name); key != "" {
			n.full[key] = append(n.full[key], i)
		}
	}
	return n
}

// Also makes other a further name of the names at some indexes, unless it is one of the names itself.
func (n *Names) Also(other string, indexes ...int) {
	if key := Squeeze(other); n.full[key] == nil {
		n.others, n.full[key] = append(n.others, other), indexes
	}
}

// Squeeze is [Fold] without spaces and punctuation, so that "Mary-Jo" is "maryjo".
func Squeeze(s string) string { return strings.Join(words(Fold(s)), "") }

// InFull returns the indexes of the names that typed spells out but for
// [Squeeze], or of which it is a further name.
func (n *Names) InFull(typed string) []int {
	if i, ok := n.exact[typed]; ok {
		return []int{i}
	}
	return n.full[Squeeze(typed)]
}

// Matches returns the indexes of the names that typed fits best: the exact
// name, else the name but for [Fold], else those it begins, else those whose
// words it abbreviates ("w aus") or whose initials it spells ("EUS"). Only
// where that does not give one name does [Names.InFull] count.
func (n *Names) Matches(typed string) []int {
	found := n.abbreviated(typed)
	if len(found) == 1 || strings.ContainsFunc(Fold(typed), isNoPartOfAName) {
		return found
	}
	if full := n.InFull(typed); len(full) == 1 || len(found) == 0 {
		return full
	}
	return found
}

func isNoPartOfAName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .-'’", r)
}

func (n *Names) abbreviated(typed string) []int {
	if i, ok := n.exact[typed]; ok {
		return []int{i}
	}
	typed = Fold(typed)
	if typed == "" {
		return nil
	}
	parts := words(typed)
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == typed },
		func(name string) bool { return strings.HasPrefix(name, typed) },
		func(name string) bool { return abbreviates(parts, words(name)) },
	} {
		var found []int
		for i, name := range n.folded {
			if fits(name) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// Find returns the index of the one name that typed fits. Its error lists the
// candidates for an ambiguous name, and the nearest for an unknown one.
func (n *Names) Find(typed string) (int, error) {
	found := n.Matches(typed)
	switch len(found) {
	case 0:
		return -1, n.Unknown(typed)
	case 1:
		return found[0], nil
	}
	const most = 6
	var names []string
	for _, i := range found[:min(len(found), most)] {
		names = append(names, Safe(n.names[i]))
	}
	if len(found) > most {
		names = append(names, fmt.Sprintf("%d more", len(found)-most))
	}
	return -1, fmt.Errorf("%s %s is ambiguous: it could be %s", n.noun, Quote(typed), List(names, "or"))
}

// Nearest is the function [Nearest] over the names and their further names.
func (n *Names) Nearest(typed string) string {
	if near := Nearest(typed, n.names); near != "" {
		return near
	}
	// A further name is not shown, so only a close miss of it makes the suggestion plausible.
	other := Misspelt(typed, n.others)
	a, b := []rune(Fold(typed)), []rune(Fold(other))
	if meant := n.full[Squeeze(other)]; len(meant) == 1 && slips(a, b) <= max(len(b)/4, 1) {
		return n.names[meant[0]]
	}
	return ""
}

// Unknown is the error for what fits no name.
func (n *Names) Unknown(typed string) error {
	const most = 4
	near := n.Nearest(typed)
	err := unknown(n.noun, typed, n.names, near)
	var sharing []string // "West Texas" and "East Texas", for "Texas"
	word := Fold(typed)
	for i, name := range n.folded {
		if slices.Contains(words(name), word) {
			sharing = append(sharing, Quote(n.names[i]))
		}
	}
	if near == "" && len(sharing) > 1 && len(sharing) <= most {
		return fmt.Errorf("%w; did you mean %s?", err, List(sharing, "or"))
	}
	return err
}

func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func abbreviates(parts, name []string) bool {
	if len(parts) == 1 {
		initials := make([]rune, len(name))
		for i, word := range name {
			initials[i] = []rune(word)[0]
		}
		return len(name) > 1 && parts[0] == string(initials)
	}
	return len(parts) > 1 && len(parts) <= len(name) &&
		slices.EqualFunc(name[:len(parts)], parts, strings.HasPrefix)
}
