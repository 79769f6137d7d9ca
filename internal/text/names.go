package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold reduces s to what matters when names are compared: letter case,
// accents, underscores and the kind and amount of spacing do not.
func Fold(s string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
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
}

// NewNames indexes names. The noun, such as "territory", appears in errors.
func NewNames(noun string, names []string) *Names {
	n := &Names{noun: noun, names: names, exact: make(map[string]int, len(names))}
	for i, name := range names {
		n.folded = append(n.folded, Fold(name))
		n.exact[name] = i
	}
	return n
}

// Matches returns the indexes of the names that typed fits best: the exact
// name, else the name but for [Fold], else those it begins, else those whose
// words it abbreviates ("w aus") or whose initials it spells ("EUS").
func (n *Names) Matches(typed string) []int {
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
		return -1, Unknown(n.noun, typed, n.names)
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

// Nearest returns the name that typed is most likely a misspelling of, or ""
// if none is close.
func Nearest(typed string, names []string) string {
	typed = strings.TrimLeft(Fold(typed), "-") // that all flags begin alike makes none nearer
	best, least := "", min(len(typed)/2+2, 8, len(typed))
	for _, name := range names {
		folded := strings.TrimLeft(Fold(name), "-")
		if gap := len(folded) - len(typed); gap >= least || -gap >= least {
			continue
		}
		if d := levenshtein.ComputeDistance(typed, folded); d < min(least, max(len(folded), 2)) {
			best, least = name, d
		}
	}
	return best
}

// Unknown is the error for a name that is not among the valid ones. It
// suggests the nearest, and lists them all if they are few.
func Unknown(noun, typed string, valid []string) error {
	message := fmt.Sprintf("unknown %s %s", noun, Quote(typed))
	if len(valid) > 0 && len(valid) <= 10 {
		message += " (valid: " + Safe(strings.Join(valid, ", ")) + ")"
	}
	if near := Nearest(typed, valid); near != "" {
		return fmt.Errorf("%s; did you mean %s?", message, Quote(near))
	}
	return fmt.Errorf("%s", message)
}
