package hosted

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
	setup, err := CreateRequest{Players: []string{"human", "aggressive"}, Rules: wire.Rules{"mode": "simultaneous"}, TurnSeconds: 60}.Setup("secret", Time{})
	must(t, err)
	g, err := New(setup, board.Classic())
	must(t, err)
	c := g.Begin(Time{})
	must(t, c.Open("Ann", "secret"))
	return c
}

func think(t *testing.T, g *Game) *BotMoves {
	moves, err := g.Clone().Think(nil, func(bool) bool { return false })
	must(t, err)
	return moves
}

func TestNoSeatCanMakeAHistoryGrowWithoutEnd(t *testing.T) {
	c := inRoundOne(t)
	for i := range maxSaid {
		must(t, c.Say(0, fmt.Sprint(i), "again", nil))
	}
	wantRefusal(t, c.Say(0, "more", "again", nil), "2,000 messages")
	for i := range maxRedrafts {
		must(t, c.Play(0, fmt.Sprint(i), 1, Actions{game.ClearOrders()}))
	}
	wantRefusal(t, c.Play(0, "more", 1, Actions{game.ClearOrders()}), "1,000 times in a round")
	wantRefusal(t, c.HandOver(0, "random"), "1,000 times in a round")
	must(t, c.Play(0, "seal", 1, Actions{game.Seal()}))
	must(t, c.AddBotMoves(think(t, c.Game)))
	must(t, c.Play(0, "next round", c.Version, Actions{game.ClearOrders()}))
}

func TestOrdersCannotBeReopenedAfterTheDeadlineThoughABotHasYetToSeal(t *testing.T) {
	c := inRoundOne(t).Begin(Time{Served: 60_000})
	must(t, c.Expire())
	wantRefusal(t, c.Play(0, "late", c.Version, Actions{game.Unseal()}), "too late")
}

func TestABotsMovesAreDroppedIfThePersonHasComeBack(t *testing.T) {
	c := inRoundOne(t)
	must(t, c.HandOver(0, "aggressive"))
	moves := think(t, c.Game)
	must(t, c.HandOver(0, Human))
	must(t, c.AddBotMoves(moves))
	if v := c.engine.View(0); !v.MustAct(0) || len(v.Orders()) > 0 || v.Round() != 1 {
		t.Errorf("the bot gave %d orders for a person who was back", len(v.Orders()))
	}
}

func TestABotStoppedInMidTurnGoesOnAsIfItHadNotBeen(t *testing.T) {
	setup, err := CreateRequest{Players: []string{"random", "human"}, Rules: wire.Rules{"mode": "simultaneous"}}.Setup("secret", Time{})
	must(t, err)
	setup.Key = game.KeyOf("slices")
	g, err := New(setup, board.Classic())
	must(t, err)
	whole := g.Begin(Time{})
	must(t, whole.Open("Ann", "secret"))
	sliced := whole.Begin(Time{})
	must(t, whole.AddBotMoves(think(t, whole.Game)))
	var moves *BotMoves
	for sliced.NextBot() != game.Nobody {
		moves, err = sliced.Clone().Think(moves, func(bool) bool { return true })
		must(t, err)
		must(t, sliced.AddBotMoves(moves))
	}
	if got, want := sliced.engine.View(0).Orders(), whole.engine.View(0).Orders(); len(sliced.Entries) < 3 || !slices.Equal(got, want) {
		t.Errorf("in %d slices it ordered %v, and in one %v", len(sliced.Entries), got, want)
	}
}

func TestABotThatFailsIsStoodInForAndTheGameGoesOn(t *testing.T) {
	c := inRoundOne(t)
	c.seats[1].Player = "exec:true" // as from a database that was tampered with
	moves := think(t, c.Game)
	must(t, c.AddBotMoves(moves))
	if len(moves.Faults) != 1 || c.NextBot() != game.Nobody {
		t.Fatalf("the faults are %v, and seat %d must act", moves.Faults, c.NextBot())
	}
	wantRefusal(t, moves.Faults[0], "no built-in strategy")
}

func TestABotsMovesAreDroppedIfItSupportsSomebodyWhoHasResigned(t *testing.T) {
	setup, err := CreateRequest{Players: []string{"human", "random", "random"}, Rules: wire.Rules{"mode": "simultaneous"}}.Setup("secret", Time{})
	must(t, err)
	dropped := 0
	for i := range 100 {
		setup.Key = game.KeyOf(fmt.Sprint(i))
		g, err := New(setup, board.Classic())
		must(t, err)
		c := g.Begin(Time{})
		must(t, c.Open("Ann", "secret"))
		moves := think(t, c.Game)
		must(t, c.Play(0, "resign", c.Version, Actions{game.Resign()}))
		must(t, c.AddBotMoves(moves))
		if c.engine.View(0).Round() == 1 {
			dropped++
		}
	}
	if dropped == 0 {
		t.Error("no moves was spoiled, so nothing was tested")
	}
}
