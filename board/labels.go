package board

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

const maxName = 100 // characters

// tidy makes a name from a file fit to print on one line.
func tidy(name string) string {
	name = text.Safe(strings.Join(words(name), " "))
	if runes := []rune(name); len(runes) > maxName {
		return string(runes[:maxName-1]) + "…"
	}
	return name
}

// Arrows and comments mean something in a position file. The full-width number
// sign still matches "#" when a name is typed.
var positionSyntax = strings.NewReplacer("->", "-›", "→", "-›", " #", " ＃")

// labels turns names from a file into ones that can be printed, typed, and
// written in a position file. No two are alike under [text.Fold]: a repeated
// name gets a number, and a blank one is called after the noun.
func labels(names []string, noun string) []string {
	out := make([]string, len(names))
	first := map[string]int{}
	for i, name := range names {
		out[i] = positionSyntax.Replace(" " + tidy(name))[1:]
		if folded := text.Fold(out[i]); folded == "" || folded == "*" {
			out[i] = fmt.Sprintf("%s %d", noun, i+1)
		}
		if _, taken := first[text.Fold(out[i])]; !taken {
			first[text.Fold(out[i])] = i
		}
	}
	repeats := map[string]int{}
	for i, name := range out {
		folded := text.Fold(name)
		for owner := first[folded]; owner != i; owner = first[text.Fold(out[i])] {
			repeats[folded]++
			out[i] = fmt.Sprintf("%s (%d)", name, repeats[folded]+1)
			if _, taken := first[text.Fold(out[i])]; !taken {
				first[text.Fold(out[i])] = i
			}
		}
	}
	return out
}
