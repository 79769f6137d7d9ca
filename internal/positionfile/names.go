package positionfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

const (
	neutral     = "neutral"
	maxNameSize = 40
	notInNames  = ":#[],;>"
)

// Players checks that names can stand for the players in a position file, and returns them tidied.
func Players(names []string) ([]string, error) {
	if _, err := (game.Rules{}).Complete(len(names)); err != nil {
		return nil, fmt.Errorf("%w; put commas between their names", err)
	}
	return tidyNames(names)
}

func tidyNames(names []string) ([]string, error) {
	var tidy, seen []string
	for _, name := range names {
		name = strings.Join(strings.Fields(plainSpaces(name)), " ")
		folded := text.Fold(name)
		switch {
		case folded == "" || utf8.RuneCountInString(name) > maxNameSize || name != text.Safe(name) ||
			strings.ContainsAny(name, notInNames) || ordertext.Arrow.MatchString(name):
			return nil, fmt.Errorf("%s cannot be a player's name, which has 1 to %d characters and none of : # [ ] , ; >", text.Quote(name), maxNameSize)
		case folded == neutral:
			return nil, errors.New("\"neutral\" cannot be a player's name: it is the owner that needs no seat")
		case slices.Contains(seen, folded):
			return nil, fmt.Errorf("two players are called %s", text.Quote(name))
		}
		tidy, seen = append(tidy, name), append(seen, folded)
	}
	return tidy, nil
}

// FitPlayers returns names, from anywhere, changed as little as it takes for [Players] to accept them.
func FitPlayers(names []string) []string {
	var fitted []string
	for i, name := range names {
		name = strings.Map(func(r rune) rune {
			if strings.ContainsRune(notInNames, r) {
				return ' '
			}
			return r
		}, ordertext.Arrow.ReplaceAllString(plainSpaces(text.Safe(name)), " "))
		name = text.Shorten(strings.Join(strings.Fields(name), " "), maxNameSize)
		for n := i + 1; ; n++ {
			if _, err := tidyNames(append(slices.Clone(fitted), name)); err == nil {
				break
			}
			name = fmt.Sprint("Player ", n)
		}
		fitted = append(fitted, name)
	}
	return fitted
}
