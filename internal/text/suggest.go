package text

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is worth suggesting for typed, or "": the one
// that it misspells, or else the only one of which it is a word or the
// beginning, or which it merely adds to.
func Nearest(typed string, names []string) string {
	return cmp.Or(Misspelt(typed, names), overlapping(typed, names))
}

// Misspelt returns the name that typed is a slip of the finger for, or "". It
// allows a slip in every three letters, three at most, and of several none in the first letter.
func Misspelt(typed string, names []string) string {
	const mostSlips = 3
	a := []rune(withoutDashes(typed))
	best, least := "", mostSlips+1
	for _, name := range names {
		b := []rune(withoutDashes(name))
		allowed := min(max(len(a), len(b))/3, least-1)
		if len(a) == 0 || len(b) == 0 || len(a) > len(b)+allowed || len(b) > len(a)+allowed {
			continue
		}
		if a[0] != b[0] {
			allowed = min(allowed, 1)
		}
		if d := slips(a, b); d <= allowed {
			best, least = name, d
		}
	}
	return best
}

// withoutDashes folds a name. That all flags begin alike makes none nearer.
func withoutDashes(name string) string { return strings.TrimLeft(Fold(name), "-") }

// slips is the edit distance in which swapping two neighbouring letters counts once.
func slips(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(old[j+1], row[j], old[j]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

func overlapping(typed string, names []string) string {
	const shortest = 3
	typed = withoutDashes(typed)
	found := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		name = withoutDashes(name)
		return min(len(typed), len(name)) < shortest ||
			!strings.HasPrefix(name, typed) && !slices.Contains(words(name), typed) && !strings.HasPrefix(typed, name+" ")
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// Closest returns the name least unlike typed, or "" if about half the letters
// differ from each. That is too far for a suggestion: see [Nearest].
func Closest(typed string, names []string) string {
	typed = Fold(typed)
	best, least := "", min(len(typed)/2+2, 8, len(typed))
	for _, name := range names {
		folded := Fold(name)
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
	return unknown(noun, typed, valid, Nearest(typed, valid))
}

func unknown(noun, typed string, valid []string, near string) error {
	message := fmt.Sprintf("unknown %s %s", noun, Quote(typed))
	if len(valid) > 0 && len(valid) <= 10 {
		message += " (valid: " + Safe(strings.Join(valid, ", ")) + ")"
	}
	if near != "" {
		message += fmt.Sprintf("; did you mean %s?", Quote(near))
	}
	return errors.New(message)
}
