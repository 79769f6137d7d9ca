package timeline

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roundcap"
)

func TestOnlyTheCapOnBotsLeftAloneIsToldAsSuch(t *testing.T) {
	g, err := game.New(game.Config{Players: 3})
	if err != nil {
		t.Fatal(err)
	}
	unattended, _ := roundcap.Due(g.Referee(), false)
	for action, want := range map[game.Action]string{unattended: "Alone they play at most 500 rounds", game.SetLastRound(9): "will end after round 9"} {
		teller := NewTeller(g.Referee(), []string{"Ann", "Bob", "Cy"})
		g.KeepEvents(true)
		if err := g.Apply(game.Nobody, action); err != nil {
			t.Fatal(err)
		}
		if told := teller.Tell(slices.Values(g.Events())); len(told) != 1 || !strings.Contains(told[0].Text, want) {
			t.Errorf("%v is told as %+v", action, told)
		}
	}
}
