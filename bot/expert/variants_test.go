package expert_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
)

func TestEveryLevelPlaysEveryOptionLegally(t *testing.T) {
	for _, sample := range ruleset.Samples() {
		s := &arena.Schedule{Rules: sample.Rules}
		s.Rules.MaxRounds = 6
		var strategies []bot.Strategy
		for i := range sample.Players {
			strategies = append(strategies, []bot.Strategy{expert.New(100), expert.Easy(), expert.Medium(), interrupted()}[i%4])
		}
		t.Run(sample.String(), func(t *testing.T) { play(t, s, 0, strategies...) })
	}
}

func TestBeatsThreeAggressivePlayersInEachVariant(t *testing.T) {
	for name, rules := range map[string]game.Rules{
		"capitals":   {Goal: game.GoalCapitals},
		"missions":   {Goal: game.GoalMissions},
		"share":      {Goal: game.GoalShare},
		"fog":        {Fog: true},
		"trench":     {Advance: game.AdvanceTrench},
		"three dice": {DefenceDice: game.DefenceThree},
	} {
		const games = 12
		if won := wins(t, &arena.Schedule{Rules: rules}, games, expert.New(60), bot.Aggressive(), bot.Aggressive(), bot.Aggressive()); won < games*3/4 {
			t.Errorf("%s: won %d of %d games", name, won, games)
		}
	}
}

func TestTwoExpertsBeatTwoAggressivePlayersAsATeam(t *testing.T) {
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		s, lost := &arena.Schedule{Rules: game.Rules{Mode: mode, Teams: 2}, FixedSeats: true}, 0
		for number := range 24 {
			if !play(t, s, number, expert.New(60), bot.Aggressive(), expert.New(60), bot.Aggressive()).Winners[0] {
				lost++
			}
		}
		if lost > 4 {
			t.Errorf("mode %d: lost %d games", mode, lost)
		}
	}
}

func TestAtTimesPlacesOnATeammatesLand(t *testing.T) {
	gifts, player := 0, expert.New(100)
	counting := bot.Func(func(v *game.View) (game.Action, error) {
		a, err := player.Decide(v)
		if a.Kind() == game.KindPlace && v.Owner(a.To()) != v.Seat() {
			gifts++
		}
		return a, err
	})
	for number := range 8 {
		play(t, &arena.Schedule{Rules: game.Rules{Teams: 2}}, number, counting, bot.Aggressive(), expert.New(30), bot.Aggressive())
	}
	if gifts == 0 {
		t.Error("it never did")
	}
}

func TestInTrenchesAttacksOnFromTheLandThatMay(t *testing.T) {
	start := scene(map[string]int{"Venezuela": 40, "Peru": 1, "Argentina": 1, "Japan": 12}, map[string]int{"Alaska": 9})
	start.Phase, start.Conquered, start.Taken = game.PhaseAttack, true, []board.Territory{territory("Venezuela")}
	g := begin(t, game.Rules{Advance: game.AdvanceTrench}, start)
	if a, err := expert.New(200).Decide(g.View(ann)); err != nil || a.Kind() != game.KindBlitz || a.From() != territory("Japan") {
		t.Errorf("it plays %v, %v", a, err)
	}
}

func capitals(names ...string) (list []board.Territory) {
	for _, name := range names {
		list = append(list, territory(name))
	}
	return list
}

func TestMarchesOnTheLastCapitalAndSaysWhy(t *testing.T) {
	start := scene(map[string]int{"Brazil": 16, "Peru": 6, "Japan": 6, "Iceland": 6}, map[string]int{"India": 2, "Alaska": 30})
	start.Capitals = capitals("Peru", "India", "Japan", "Iceland")
	g := begin(t, game.Rules{Goal: game.GoalCapitals}, start)
	if why := takeTurn(t, g); g.View(ann).Result().Winner != ann || !strings.Contains(why, "every capital") {
		t.Errorf("the game is %s, after the hint %q", g.View(ann).Result().Ending, why)
	}
}

func TestStopsARivalWhoLacksOnlyOneCapital(t *testing.T) {
	start := scene(map[string]int{"Peru": 1, "China": 12}, map[string]int{"Brazil": 14, "India": 2, "Alaska": 9, "Iceland": 9})
	start.Capitals = capitals("Peru", "India", "Alaska", "Iceland")
	g := begin(t, game.Rules{Goal: game.GoalCapitals}, start)
	if why := takeTurn(t, g); g.View(ann).Owner(territory("India")) != ann {
		t.Errorf("Bob keeps India, after the hint %q", why)
	}
}

func TestEvenEasyLeavesItsCapitalManned(t *testing.T) {
	start := scene(map[string]int{"Brazil": 12, "Peru": 2}, map[string]int{"India": 9, "Alaska": 9, "Iceland": 9})
	start.Capitals = capitals("Brazil", "India", "Alaska", "Iceland")
	g, easy := begin(t, game.Rules{Goal: game.GoalCapitals}, start), expert.Easy()
	for v := g.View(ann); v.MustAct(ann); {
		a, err := easy.Decide(v)
		check(t, err)
		if a.Kind() == game.KindBlitz && a.From() == territory("Brazil") {
			t.Fatal("it attacks from its capital")
		}
		check(t, g.Apply(ann, a))
	}
}

func TestAHintInARaceForLandSaysHowMuchIsLacking(t *testing.T) {
	start := scene(map[string]int{"Ural": 6, "Peru": 30}, map[string]int{"Alaska": 9})
	start.Phase = game.PhaseAttack
	start.Armies[territory("Siberia")], start.Armies[territory("Brazil")] = 1, 60
	if _, why := expert.Advise(begin(t, game.Rules{Goal: game.GoalShare}, start).View(ann), names); !strings.Contains(why, "of the 28 territories that you still need to win") {
		t.Error(why)
	}
}

func TestAHintSaysWhenAnAttackIsOnlyOnTheWay(t *testing.T) {
	start := scene(map[string]int{"India": 16}, map[string]int{"New Guinea": 1})
	start.Phase, start.SetsTraded = game.PhaseAttack, 6
	start.Seats[ann].HiddenCards, start.Seats[bob].HiddenCards = 2, 4
	if _, why := expert.Advise(begin(t, game.Rules{}, start).View(ann), names); !strings.Contains(why, "Attack Siam") || !strings.Contains(why, "and march on to New Guinea, to eliminate") {
		t.Error(why)
	}
}

func TestCompletesItsMission(t *testing.T) {
	start := scene(map[string]int{"Venezuela": 30, "Iceland": 3}, map[string]int{"Japan": 20})
	start.Seats[ann].Mission = &board.Mission{Continents: []board.Continent{board.Classic().ContinentOf(territory("Egypt"))}}
	g := begin(t, game.Rules{Goal: game.GoalMissions}, start)
	if why := takeTurn(t, g); g.View(ann).Result().Winner != ann || !strings.Contains(why, "your mission") {
		t.Errorf("the game is %s, after the hint %q", g.View(ann).Result().Ending, why)
	}
}
