package game_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

func TestACombinationThatMakesNoSenseIsRefusedWithTheReason(t *testing.T) {
	for _, c := range []struct {
		players       int
		options, want string
	}{
		{5, "teams 2", "teams 2 needs 4, 6 or 8 players, not 5"},
		{3, "teams 3", "teams 3 needs 6 players, not 3"},
		{2, "goal missions", "three or more players"},
		{4, "teams 2,goal missions", "no teams"},
		{4, "mode simultaneous,goal missions", "needs mode turns"},
		{4, "share 70", "share 70 needs goal share"},
		{4, "goal share,share 50", "from 51 to 100"},
		{4, "combat rognlie,defence-dice 3", "needs combat dice"},
		{4, "defence-dice capitals", "goal capitals"},
		{4, "mode simultaneous,advance trench", "needs mode turns"},
		{4, "mode simultaneous,fortify unlimited", "needs mode turns"},
		{4, "mode simultaneous,cards rising", "does not go with mode simultaneous"},
		{4, "cards fixed,card-cap 9", "needs cards escalating or rising"},
	} {
		var rules game.Rules
		var err error
		for setting := range strings.SplitSeq(c.options, ",") {
			if option, value, _ := strings.Cut(setting, " "); err == nil {
				err = rules.Set(option, value)
			}
		}
		if err == nil {
			_, err = rules.Complete(c.players)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.options, err)
		}
	}
}

func TestLaterOptionsAtTheirDefaultsLeaveTheFirstVersionsRules(t *testing.T) {
	var spelt game.Rules
	for _, o := range game.Options() {
		if o.Name != "share" && o.Name != "neutral" {
			if err := spelt.Set(o.Name, o.Default); err != nil {
				t.Fatal(err)
			}
		}
	}
	got, err := spelt.Complete(4)
	if want, _ := (game.Rules{}).Complete(4); err != nil || got != want || got.Version() != 1 || got.Get("fog") != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCapitalsAreNamedInSeatOrderAfterSetUp(t *testing.T) {
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		g := mustStart(t, game.Config{Players: 4, Rules: game.Rules{Mode: mode, Goal: game.GoalCapitals, Fog: true}})
		if err := g.Apply(1, game.Resign()); err != nil {
			t.Fatal(err)
		}
		for _, s := range []game.Seat{0, 2, 3} {
			v := g.View(s)
			if g.Next() != s || v.Phase() != game.PhaseClaim || !v.NamingCapitals() {
				t.Fatalf("seat %d is to act in phase %s", g.Next(), v.Phase())
			}
			for c := range v.Choices() {
				if v.Owner(c.To()) != s {
					t.Fatalf("seat %d may name another's territory", s)
				}
			}
			for own := range v.Own() {
				if err := g.Apply(s, game.Claim(own)); err != nil || g.View(game.Nobody).Capital(s) != own {
					t.Fatalf("the capital is not public: %v", err)
				}
				break
			}
		}
		if v := g.View(0); v.SettingUp() || v.Capital(1) != board.None {
			t.Errorf("phase %s, and the one who resigned has capital %d", v.Phase(), v.Capital(1))
		}
	}
}

func TestMissionsAreSecretDistinctUnmetAndShownAtTheEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(3, game.MaxPlayers).Draw(t, "players")
		g := mustStart(t, game.Config{Map: drawMap(t), Players: players, Rules: game.Rules{Goal: game.GoalMissions}, Key: game.Key{rapid.Byte().Draw(t, "key")}})
		var dealt []board.Mission
		for s := range game.Seat(players) {
			v := g.View(s)
			mission, known := v.Mission(s)
			_, spied := v.Mission((s + 1) % game.Seat(players))
			if have, need := v.Progress(s); !known || spied || have >= need || mission.Destroy > players {
				t.Fatalf("seat %d has %+v, at %d of %d", s, mission, have, need)
			}
			for _, earlier := range dealt {
				if earlier.Equal(mission) && v.Map() == board.Classic() {
					t.Fatalf("%+v is dealt twice", mission)
				}
			}
			dealt = append(dealt, mission)
		}
		for s := range game.Seat(players - 1) {
			_ = g.Apply(s, game.Resign())
		}
		for s, want := range dealt {
			if got, _ := g.View(game.Nobody).Mission(game.Seat(s)); !got.Equal(want) {
				t.Fatalf("seat %d had %+v, and is shown with %+v", s, want, got)
			}
		}
	})
}
