package arena_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestTheCommunityMapsWithMissionsDealAndPlayThem(t *testing.T) {
	maps := 0
	for _, row := range testenv.Table(t, testenv.Shared(t, "maps", "manifest.tsv")) {
		if !strings.HasPrefix(row["file"], "domination/") {
			continue
		}
		file, err := board.Load(testenv.Shared(t, "maps", row["file"]))
		if err != nil {
			t.Fatal(err)
		}
		for _, warning := range file.Warnings {
			if strings.Contains(warning, "the mission") {
				t.Log(warning)
			}
		}
		own, _ := file.Map.Missions()
		if own == nil {
			continue
		}
		maps++
		m := fourAggressive(1, game.Rules{Goal: game.GoalMissions, MaxRounds: 60})
		m.Map = file.Map
		run(t, m)
		g, err := game.New(game.Config{Map: file.Map, Rules: m.Rules, Players: 4})
		if err != nil {
			t.Fatal(err)
		}
		enough := len(slices.DeleteFunc(slices.Clone(own), func(m board.Mission) bool { return m.Destroy > 4 })) >= 4
		if dealt, _ := g.View(0).Mission(0); enough && !slices.ContainsFunc(own, dealt.Equal) {
			t.Errorf("%s: %+v is none of its missions", row["file"], dealt)
		} else if !enough {
			t.Logf("%s has too few: %d", row["file"], len(own))
		}
	}
	if maps != 51 { // some share one of the 47 cards files that have them
		t.Errorf("%d maps have missions", maps)
	}
}
