package narrate_test

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
)

var names = []string{"Ann", "Bob", "Cy", "Di"}

func attacker(armies int) combat.Force { return combat.Force{Armies: armies} }
func defender(armies int) combat.Force { return combat.Force{Armies: armies, Defender: true} }
func supporter(armies, of int) combat.Force {
	return combat.Force{Armies: armies, Supports: true, For: of}
}

func TestExplanationsSayWhoFoughtAndWhyTheyLostWhatTheyDid(t *testing.T) {
	battle := func(rule combat.Rule, forces ...combat.Force) combat.Battle {
		return combat.Battle{Rule: rule, Forces: forces}
	}
	for _, c := range []struct {
		battle combat.Battle
		want   string
	}{
		{battle(combat.Schmittberger, attacker(5), defender(3)), "Ann (5) beats Bob (3) and loses 1, the loser's 3 less the lead of 2."},
		{battle(combat.Schmittberger, attacker(3), defender(6)), "Bob (6) beats Ann (3) and loses nothing, being at least twice as strong."},
		{battle(combat.Schmittberger, attacker(3), attacker(3)), "Ann (3) and Bob (3) tie and destroy each other, leaving nobody."},
		{battle(combat.Rognlie, attacker(3), defender(3)), "Ann (3) and Bob (3) tie and destroy each other, but Bob owns the ground and keeps 1."},
		{battle(combat.Rognlie, attacker(4), defender(3), attacker(1)),
			"Ann (4) beats Bob (3) and loses 3, as many as the loser had. Only the largest count, so all of Cy (1) is lost."},
		{battle(combat.Schmittberger, attacker(4), defender(3), attacker(1)),
			"Ann (4) and Cy (1), together 5, beat Bob (3) and lose 1, the loser's 3 less the lead of 2; the largest force pays. " +
				"What remains of the attackers then fights for the ground, which leaves Ann with 3."},
		{battle(combat.Schmittberger, attacker(2), defender(5), attacker(2)),
			"Bob (5) beats Ann (2) and Cy (2), together 4, and loses 3, the loser's 4 less the lead of 1."},
		{battle(combat.Coalition, attacker(4), defender(3), supporter(1, 0)),
			"Ann (4, with 1 from Cy) beats Bob (3) and loses 1, the loser's 3 less the lead of 2. " +
				"Survivors are shared by what each sent, the leader first: 3 to Ann, 1 to Cy."},
		{battle(combat.Coalition, supporter(4, -1), defender(3)),
			"Bob (3) meets no enemy and loses nothing. Ann (4) supports a player who leads no force here, and does not fight."},
	} {
		if got := narrate.Explain(c.battle, names); got != c.want {
			t.Errorf("%+v:\n got %s\nwant %s", c.battle, got, c.want)
		}
	}
}

func TestAnExplanationNamesEveryForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := combat.Battle{Rule: rapid.SampledFrom([]combat.Rule{combat.Schmittberger, combat.Rognlie, combat.Coalition}).Draw(t, "rule")}
		n := rapid.IntRange(1, len(names)).Draw(t, "forces")
		owner := rapid.IntRange(-1, n-1).Draw(t, "defender")
		for i := range n {
			f := combat.Force{Armies: rapid.IntRange(1, 6).Draw(t, "armies"), Defender: i == owner, For: rapid.IntRange(-1, n-1).Draw(t, "for")}
			f.Supports = b.Rule == combat.Coalition && !f.Defender && f.For != i && rapid.Bool().Draw(t, "supports")
			b.Forces = append(b.Forces, f)
		}
		told := narrate.Explain(b, names)
		for _, name := range names[:n] {
			if !strings.Contains(told, name) {
				t.Fatalf("%+v leaves %s out: %s", b, name, told)
			}
		}
	})
}

type listener func(e game.Event)

func (l listener) Applied(g *game.Game, _ game.Seat, _ game.Action) error {
	for _, e := range g.Events() {
		l(e)
	}
	return nil
}
func (listener) Replaced(game.Seat, string) error { return nil }
func (listener) Faulted(game.Seat, string) error  { return nil }

func TestEveryEventOfAGameIsASentence(t *testing.T) {
	for _, rules := range []game.Rules{{Setup: game.SetupClaim}, {Combat: combat.Rognlie}, {Mode: game.Simultaneous}} {
		rules.MaxRounds = 40
		g, err := game.New(game.Config{Rules: rules, Players: 4, Key: game.KeyOf("1")})
		if err != nil {
			t.Fatal(err)
		}
		n := narrate.Narrator{Map: board.Classic(), Rules: g.View(game.Nobody).Rules(), Names: names}
		table := bot.Table{Watcher: listener(func(e game.Event) {
			if told := n.Event(e); !strings.HasSuffix(told, ".") || strings.Contains(told, "%!") || strings.Contains(told, "  ") {
				t.Fatalf("%+v is told as %q", e, told)
			}
		})}
		for _, s := range []bot.Strategy{bot.Aggressive(), bot.Random(), bot.Random(), bot.Aggressive()} {
			table.Players = append(table.Players, bot.NewPlayer(s))
		}
		if _, err := table.Play(context.Background(), g); err != nil {
			t.Fatal(err)
		}
	}
}

func TestATurnIsToldInShortAndWithoutItsSecrets(t *testing.T) {
	const alaska, territory, alberta = 0, 1, 2
	fight := func(to board.Territory, sent, left, defenders, defendersLeft int) game.Event {
		return game.Event{Kind: game.EventBattle, From: alaska, To: to, Forces: []game.Force{
			{Seat: 0, Armies: sent, Survivors: left}, {Seat: 1, Armies: defenders, Survivors: defendersLeft},
		}}
	}
	got := narrate.Narrator{Map: board.Classic(), Names: names}.Turn(0, []game.Event{
		{Kind: game.EventTrade, To: board.None, Amount: 4},
		{Kind: game.EventPlace, To: alaska, Amount: 3},
		{Kind: game.EventPlace, To: alaska, Amount: 4},
		fight(territory, 9, 8, 5, 4),
		fight(alberta, 8, 6, 3, 0),
		{Kind: game.EventOccupy, From: alaska, To: alberta, Amount: 3},
		{Kind: game.EventFortify, From: alberta, To: alaska, Amount: 2},
		{Kind: game.EventDraw},
		{Kind: game.EventCards, Cards: []board.Card{20}},
	})
	want := "Ann trades cards for 4 armies; places 7 on Alaska; takes Alberta from Bob; attacks Northwest Territory; " +
		"loses 3 and destroys 4; moves 2 from Alberta to Alaska; draws a card."
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAMissionThatHasFallenBackSaysWhatItWas(t *testing.T) {
	config := game.Config{Players: 4, Rules: game.Rules{Goal: game.GoalMissions}}
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	config.Start = g.Position()
	for s := range config.Start.Seats {
		config.Start.Seats[s].Mission = &board.Mission{Destroy: 2, Territories: 24}
	}
	if err := g.Reset(config); err != nil {
		t.Fatal(err)
	}
	check := func(s game.Seat, want string) {
		if got, _ := (narrate.Narrator{Map: board.Classic(), Names: names}).MissionOf(g.View(s), s); got != want {
			t.Errorf("seat %d: got %q, want %q", s, got, want)
		}
	}
	check(0, "destroy Bob (or, if they go out some other way, hold 24 territories)")
	check(1, "hold 24 territories")
	if err := g.Apply(1, game.Resign()); err != nil {
		t.Fatal(err)
	}
	check(0, "hold 24 territories, in place of destroying Bob")
}
