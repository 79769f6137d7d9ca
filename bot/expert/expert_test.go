package expert_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/testing/testenv"
)

type fataler interface {
	Helper()
	Fatal(...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play plays one game of a schedule, which no strategy may spoil by a fault.
func play(t fataler, s *arena.Schedule, number int, strategies ...bot.Strategy) arena.Outcome {
	t.Helper()
	o, err := arena.NewRunner(strategies...).Play(context.Background(), s, number)
	check(t, err)
	for _, fault := range o.Faults {
		t.Fatal("seat ", fault.Seat, ": ", fault.Err)
	}
	return o
}

// wins counts the games that the first strategy wins.
func wins(t *testing.T, s *arena.Schedule, games int, strategies ...bot.Strategy) (won int) {
	t.Helper()
	for number := range games {
		if o := play(t, s, number, strategies...); o.Winner != game.Nobody && o.Seating[o.Winner] == 0 {
			won++
		}
	}
	return won
}

// anyGame draws rules, a number of players, and a map that may have one-way
// borders, dead ends and continents that cost armies.
func anyGame(t *rapid.T) (*arena.Schedule, int) {
	players := rapid.IntRange(2, game.MaxPlayers).Draw(t, "players")
	m, err := board.Random(rapid.IntRange(9, 30).Draw(t, "size"), rapid.Uint64().Draw(t, "map"))
	check(t, err)
	spec := m.Spec()
	for i := range spec.Continents {
		spec.Continents[i].Bonus = rapid.SampledFrom([]int{2, 5, 0, -4, 100_000}).Draw(t, "bonus")
	}
	for i := range spec.Territories {
		if next := &spec.Territories[i].Neighbours; rapid.IntRange(0, 7).Draw(t, "cut") == 7 {
			*next = (*next)[:len(*next)/2]
		}
	}
	m, err = board.New(spec)
	check(t, err)
	wanted := game.Rules{MaxRounds: 8, BuildEvery: rapid.IntRange(1, 3).Draw(t, "build every")}
	for _, o := range game.Options() {
		if len(o.Values) > 0 && rapid.Bool().Draw(t, "sets "+o.Name) {
			check(t, wanted.Set(o.Name, rapid.SampledFrom(o.Values).Draw(t, o.Name)))
		}
	}
	_, rules := ruleset.Form(wanted, players)
	if _, err := game.New(game.Config{Map: m, Rules: rules, Players: players}); err != nil {
		t.Skip(err)
	}
	return &arena.Schedule{Map: m, Rules: rules, Seed: game.KeyOf(fmt.Sprint(rapid.Int().Draw(t, "seed")))}, players
}

// forgetful is a new expert at every decision.
func forgetful(v *game.View) (game.Action, error) { return expert.New(12).Decide(v) }

// interrupted is an expert who has every third decision made at random behind its back.
func interrupted() bot.Func {
	strategies, count := []bot.Strategy{expert.New(20), expert.New(20), bot.Random()}, 0
	strategies[1] = strategies[0]
	return func(v *game.View) (game.Action, error) {
		count++
		return strategies[count%3].Decide(v)
	}
}

func TestPlaysLegallyUnderAnyRulesWhateverItRemembers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, players := anyGame(t)
		var strategies []bot.Strategy
		for i := range players {
			strategies = append(strategies, []bot.Strategy{interrupted(), expert.New(60), bot.Func(forgetful), expert.Easy(), expert.New(1)}[i%5])
		}
		play(t, s, 0, strategies...)
	})
}

func TestAPlayerWhoRemembersNothingSoonSealsAnyNumberOfArmies(t *testing.T) {
	for deal := range 8 {
		start := stacked(1)
		start.Seats, start.Armies = make([]game.SeatPosition, 4), slices.Repeat([]int{1}, len(start.Owners))
		start.Armies[4*deal] = 100_000
		g := begin(t, game.Rules{Mode: game.Simultaneous, MaxRounds: 1}, start)
		for orders := 0; g.View(ann).MustAct(ann); orders++ {
			if orders > 100 {
				t.Fatalf("it is still giving orders: %v", g.View(ann).Orders())
			}
			a, err := forgetful(g.View(ann))
			check(t, err)
			check(t, g.Apply(ann, a))
		}
	}
}

func TestPlaysLegallyOnEveryCommunityMap(t *testing.T) {
	settings := []game.Rules{{}, {Mode: game.Simultaneous}, {Setup: game.SetupClaim, Combat: combat.Rognlie, Fortify: game.FortifyConnected}}
	for i, row := range testenv.Table(t, testenv.Shared(t, "maps", "manifest.tsv")) {
		file, err := board.Load(testenv.Shared(t, "maps", row["file"]))
		check(t, err)
		s := &arena.Schedule{Map: file.Map, Rules: settings[i%len(settings)]}
		if s.Rules.MaxRounds = 2; os.Getenv("CI") == "true" {
			s.Rules.MaxRounds = 30
		}
		t.Run(row["file"], func(t *testing.T) { play(t, s, 0, expert.New(10), bot.Aggressive(), bot.Random()) })
	}
}

func TestPlaysLegallyWithTheLargestStacks(t *testing.T) {
	for _, rules := range []game.Rules{{}, {Combat: combat.Schmittberger}, {Mode: game.Simultaneous}} {
		for _, stack := range []int{3000, 30_000_000} {
			if rules.MaxRounds = 3; stack > 3000 && rules == (game.Rules{MaxRounds: 3}) {
				continue // the dice alone would take seconds
			}
			play(t, &arena.Schedule{Rules: rules, Start: stacked(stack)}, 0, expert.New(50), expert.New(50), expert.New(50), bot.Aggressive())
		}
	}
}

// stacked is the classic board shared among four, with up to so many armies on each territory.
func stacked(most int) *game.Position {
	start := new(game.Position)
	for t := range board.Classic().Size() {
		start.Owners, start.Armies = append(start.Owners, game.Seat(t%4)), append(start.Armies, most/(1+t%5))
	}
	return start
}

func TestCarriesNothingFromOneGameToTheNext(t *testing.T) {
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		s, used := &arena.Schedule{Rules: game.Rules{Mode: mode, MaxRounds: 8}, FixedSeats: true}, expert.New(60)
		for number := range 4 {
			got := play(t, s, number, used, bot.Aggressive(), bot.Random())
			if want := play(t, s, number, expert.New(60), bot.Aggressive(), bot.Random()); got.Hash != want.Hash {
				t.Errorf("mode %d, game %d: a used expert plays differently from a new one", mode, number)
			}
		}
	}
}

func TestBeatsThreeAggressivePlayersUnderEachKindOfRules(t *testing.T) {
	for name, rules := range map[string]game.Rules{
		"dice":          {},
		"claim, fixed":  {Setup: game.SetupClaim, Cards: game.CardsFixed},
		"schmittberger": {Combat: combat.Schmittberger, Setup: game.SetupDeal},
		"rognlie":       {Combat: combat.Rognlie, Cards: game.CardsNone, Fortify: game.FortifyConnected},
		"simultaneous":  {Mode: game.Simultaneous},
	} {
		const games = 16
		won := wins(t, &arena.Schedule{Rules: rules}, games, expert.New(100), bot.Aggressive(), bot.Aggressive(), bot.Aggressive())
		if won < games*5/8 {
			t.Errorf("%s: won %d of %d games", name, won, games)
		}
	}
}

func TestPressesRivalsWhoOnlyWait(t *testing.T) {
	const games = 8
	wary := func() bot.Strategy { return bot.Defensive(bot.DefaultRatio, bot.DefaultMargin) }
	if won := wins(t, &arena.Schedule{Rules: game.Rules{MaxRounds: 90}}, games, expert.New(30), wary(), wary(), wary()); won < games-1 {
		t.Errorf("won %d of %d games", won, games)
	}
}

func TestDoesNotLeaveARivalWhoOnlyWaitsToAnAggressiveOne(t *testing.T) {
	const games = 60
	wary := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)
	if won := wins(t, &arena.Schedule{}, games, expert.New(60), bot.Aggressive(), wary, bot.Random()); won < games*90/100 {
		t.Errorf("won %d of %d games", won, games)
	}
}

func TestFourExpertsFinishTheirGames(t *testing.T) {
	for _, cards := range []game.CardRule{game.CardsEscalating, game.CardsFixed, game.CardsNone} {
		for number := range 3 {
			s := &arena.Schedule{Rules: game.Rules{Cards: cards}}
			if o := play(t, s, number, expert.New(40), expert.New(40), expert.New(40), expert.New(40)); o.Ending != game.Won {
				t.Errorf("cards %s, game %d: %s", s.Rules.Get("cards"), number, o.Ending)
			}
		}
	}
}

func TestRefusesToDecideForASeatThatNeedNotAct(t *testing.T) {
	g, err := game.New(game.Config{Players: 3})
	check(t, err)
	for _, seat := range []game.Seat{1, game.Nobody} {
		if a, err := expert.New(10).Decide(g.View(seat)); err == nil {
			t.Errorf("seat %d: decided on %v", seat, a)
		}
		if actions, why := expert.Hint(g.View(seat), nil); actions != nil || why == "" {
			t.Errorf("seat %d: hinted %v, %q", seat, actions, why)
		}
	}
}
