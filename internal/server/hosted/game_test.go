package hosted

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

func must(t testing.TB, err error) {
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

// think plays the bots of a change that holds the game's whole history.
func think(t *testing.T, c *Change) *BotMoves {
	moves, err := c.Clone().Think(c.Entries, nil, func(bool) bool { return false })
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
		must(t, c.Play(0, fmt.Sprint(i), 1, wire.Actions{game.ClearOrders()}))
	}
	wantRefusal(t, c.Play(0, "more", 1, wire.Actions{game.ClearOrders()}), "1,000 times in a round")
	wantRefusal(t, c.handOverAsAsked(0, HandoverRequest{Player: "random"}), "1,000 times in a round")
	must(t, c.Play(0, "seal", 1, wire.Actions{game.Seal()}))
	must(t, c.AddBotMoves(think(t, c)))
	must(t, c.Play(0, "next round", c.Version, wire.Actions{game.ClearOrders()}))
}

func TestOrdersCannotBeReopenedAfterTheDeadlineThoughABotHasYetToSeal(t *testing.T) {
	c := inRoundOne(t).Begin(Time{Served: 60_000})
	must(t, c.Expire())
	wantRefusal(t, c.Play(0, "late", c.Version, wire.Actions{game.Unseal()}), "too late")
}

func TestABotsMovesAreDroppedIfThePersonHasComeBack(t *testing.T) {
	c := inRoundOne(t)
	must(t, c.handOverAsAsked(0, HandoverRequest{Player: "aggressive"}))
	moves := think(t, c)
	must(t, c.handOverAsAsked(0, HandoverRequest{Player: Human}))
	must(t, c.AddBotMoves(moves))
	if v := c.engine.View(0); !v.MustAct(0) || len(v.Orders()) > 0 || v.Round() != 1 {
		t.Errorf("the bot gave %d orders for a person who was back", len(v.Orders()))
	}
}

func TestABotThatFailsIsStoodInForAndTheGameGoesOn(t *testing.T) {
	c := inRoundOne(t)
	c.seats[1].Player = "exec:true" // as from a database that was tampered with
	moves := think(t, c)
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
		moves := think(t, c)
		must(t, c.Play(0, "resign", c.Version, wire.Actions{game.Resign()}))
		must(t, c.AddBotMoves(moves))
		if c.engine.View(0).Round() == 1 {
			dropped++
		}
	}
	if dropped == 0 {
		t.Error("no moves was spoiled, so nothing was tested")
	}
}
