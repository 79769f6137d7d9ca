package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal saying %q", err, words)
	}
}

// inRoundOne returns a simultaneous game of a person, with a minute a round, and a bot.
func inRoundOne(t *testing.T) *Change {
	setup, err := Wish{Players: []string{"human", "aggressive"}, Rules: wire.Rules{"mode": "simultaneous"}, TurnSeconds: 60}.Setup("secret", Time{})
	must(t, err)
	m, err := New(setup, board.Classic())
	must(t, err)
	c := m.Begin(Time{})
	must(t, c.Open("Ann", "secret"))
	return c
}

func think(t *testing.T, m *Match) *Plan {
	plan, err := m.Clone().Think(nil, func(bool) bool { return false })
	must(t, err)
	return plan
}

func TestNoSeatCanMakeAHistoryGrowWithoutEnd(t *testing.T) {
	c := inRoundOne(t)
	for i := range maxSaid {
		must(t, c.Say(0, fmt.Sprint(i), "again", nil))
	}
	wantRefusal(t, c.Say(0, "more", "again", nil), "2,000 messages")
	for i := range maxDither {
		must(t, c.Play(0, fmt.Sprint(i), 1, Actions{game.ClearOrders()}))
	}
	wantRefusal(t, c.Play(0, "more", 1, Actions{game.ClearOrders()}), "1,000 times in a round")
	wantRefusal(t, c.HandOver(0, "random"), "1,000 times in a round")
	must(t, c.Play(0, "seal", 1, Actions{game.Seal()}))
	must(t, c.Follow(think(t, c.Match)))
	must(t, c.Play(0, "next round", c.Version, Actions{game.ClearOrders()}))
}

func TestOrdersCannotBeReopenedAfterTheDeadlineThoughABotHasYetToSeal(t *testing.T) {
	c := inRoundOne(t).Begin(Time{Served: 60_000})
	must(t, c.Expire())
	wantRefusal(t, c.Play(0, "late", c.Version, Actions{game.Unseal()}), "too late")
}

func TestABotsPlanIsDroppedIfThePersonHasComeBack(t *testing.T) {
	c := inRoundOne(t)
	must(t, c.HandOver(0, "aggressive"))
	plan := think(t, c.Match)
	must(t, c.HandOver(0, Human))
	must(t, c.Follow(plan))
	if v := c.Game.View(0); !v.MustAct(0) || len(v.Orders()) > 0 || v.Round() != 1 {
		t.Errorf("the bot gave %d orders for a person who was back", len(v.Orders()))
	}
}

func TestABotStoppedInMidTurnGoesOnAsIfItHadNotBeen(t *testing.T) {
	setup, err := Wish{Players: []string{"random", "human"}, Rules: wire.Rules{"mode": "simultaneous"}}.Setup("secret", Time{})
	must(t, err)
	setup.Key = game.KeyOf("slices")
	m, err := New(setup, board.Classic())
	must(t, err)
	whole := m.Begin(Time{})
	must(t, whole.Open("Ann", "secret"))
	sliced := whole.Begin(Time{})
	must(t, whole.Follow(think(t, whole.Match)))
	var plan *Plan
	for sliced.NextBot() != game.Nobody {
		plan, err = sliced.Clone().Think(plan, func(bool) bool { return true })
		must(t, err)
		must(t, sliced.Follow(plan))
	}
	if got, want := sliced.Game.View(0).Orders(), whole.Game.View(0).Orders(); len(sliced.Entries) < 3 || !slices.Equal(got, want) {
		t.Errorf("in %d slices it ordered %v, and in one %v", len(sliced.Entries), got, want)
	}
}

func TestABotThatFailsIsStoodInForAndTheGameGoesOn(t *testing.T) {
	c := inRoundOne(t)
	c.seats[1].Player = "exec:true" // as from a database that was tampered with
	plan := think(t, c.Match)
	must(t, c.Follow(plan))
	if len(plan.Faults) != 1 || c.NextBot() != game.Nobody {
		t.Fatalf("the faults are %v, and seat %d must act", plan.Faults, c.NextBot())
	}
	wantRefusal(t, plan.Faults[0], "no built-in strategy")
}

func TestABotsPlanIsDroppedIfItSupportsSomebodyWhoHasResigned(t *testing.T) {
	setup, err := Wish{Players: []string{"human", "random", "random"}, Rules: wire.Rules{"mode": "simultaneous"}}.Setup("secret", Time{})
	must(t, err)
	dropped := 0
	for i := range 100 {
		setup.Key = game.KeyOf(fmt.Sprint(i))
		m, err := New(setup, board.Classic())
		must(t, err)
		c := m.Begin(Time{})
		must(t, c.Open("Ann", "secret"))
		plan := think(t, c.Match)
		must(t, c.Play(0, "resign", c.Version, Actions{game.Resign()}))
		must(t, c.Follow(plan))
		if c.Game.View(0).Round() == 1 {
			dropped++
		}
	}
	if dropped == 0 {
		t.Error("no plan was spoiled, so nothing was tested")
	}
}
