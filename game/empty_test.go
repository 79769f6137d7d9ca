package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/game"
)

func TestUsingAnEmptyGameSaysWhatIsMissing(t *testing.T) {
	var empty, other game.Game
	for want, uses := range map[string][]func(){
		"the Game is empty": {
			func() { empty.Next() }, func() { empty.View(0) }, func() { empty.Referee() }, func() { empty.Position() },
			func() { empty.Hash() }, func() { empty.Fingerprint() }, func() { panic(empty.Apply(0, game.EndTurn())) },
		},
		"no game to copy":   {func() { empty.Clone() }, func() { other.CopyFrom(&empty) }, func() { other.CopyFrom(nil) }},
		"no game to sample": {func() { other.Sample(nil, game.Key{}) }, func() { other.Sample(new(game.View), game.Key{}) }},
	} {
		for i, use := range uses {
			if got := panicOf(use); !strings.Contains(got, want) {
				t.Errorf("use %d: got %q, want %q", i, got, want)
			}
		}
	}
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}
