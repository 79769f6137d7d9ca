package arena_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func defensive() bot.Strategy { return bot.Defensive(bot.DefaultRatio, bot.DefaultMargin) }

func match(games int, rules game.Rules, strategies ...func() bot.Strategy) *arena.Match {
	m := &arena.Match{Schedule: arena.Schedule{Rules: rules, Seed: game.KeyOf("1")}, Games: games}
	for _, newStrategy := range strategies {
		m.Entrants = append(m.Entrants, arena.Entrant{New: func() (bot.Strategy, error) { return newStrategy(), nil }})
	}
	return m
}

func fourAggressive(games int, rules game.Rules) *arena.Match {
	return match(games, rules, bot.Aggressive, bot.Aggressive, bot.Aggressive, bot.Aggressive)
}

func run(t testing.TB, m *arena.Match) *arena.Report {
	t.Helper()
	m.Finished = func(o arena.Outcome) {
		if o.Faults != nil {
			t.Errorf("game %d: %v", o.Number, o.Faults)
		}
	}
	report, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

var variants = map[string]game.Rules{
	"dice":          {},
	"claim":         {Setup: game.SetupClaim, Cards: game.CardsFixed, Fortify: game.FortifyConnected},
	"diceless":      {Combat: combat.Schmittberger},
	"coalition":     {Mode: game.Simultaneous},
	"rognlie":       {Mode: game.Simultaneous, Combat: combat.Rognlie, BuildEvery: 3},
	"schmittberger": {Mode: game.Simultaneous, Combat: combat.Schmittberger, Losses: combat.Smallest},
}

// A change here is a change in how games go: raise game.Version if the rules caused it.
func TestOneSeedGivesOneDigestForAnyNumberOfWorkers(t *testing.T) {
	for name, want := range map[string]string{
		"dice": "28cd4d64dea62fffa6d54fd75878a61e", "claim": "d8359be55ac85476580e7360863ce323",
		"diceless": "74dcc38b819fdc0dc2bea07596b04707", "coalition": "8c8fff3e1287b7b83eb8d06595328017",
		"rognlie": "013298ef655a50bfc7ca17c60a8dc5fa", "schmittberger": "5310eccae23ed745a00dcfa7729f06f5",
	} {
		m := match(61, variants[name], bot.Aggressive, defensive, bot.Random, bot.Aggressive)
		m.Workers = 1
		one := run(t, m)
		m.Workers = 5
		if many := run(t, m); !reflect.DeepEqual(one, many) || one.Digest != want {
			t.Errorf("%s: digest %s on one worker and %s on five, want %s", name, one.Digest, many.Digest, want)
		}
	}
}

// The strategy takes short cuts on a map of one zone, and others on a larger one.
func TestAggressivePlaysTheVariantsAsItAlwaysHas(t *testing.T) {
	large, err := board.Random(150, 1)
	if err != nil {
		t.Fatal(err)
	}
	for rules, digests := range map[game.Rules][2]string{
		{Teams: 2}:                    {"c217e90578dd412b863312bdd043cd0f", "0ef407f96c7151484376384fa907376c"},
		{Goal: game.GoalMissions}:     {"da26398979a3141f1fd02fef6fb953a8", "7b45433c9d7192ca496ff65199e738db"},
		{Fog: true}:                   {"dc5aec3e61ef80611d0135b424148eb2", "fa010a89d18bd33232042077ad489c54"},
		{Advance: game.AdvanceTrench}: {"bd6835ca6309503cb212e2bc0d4a6f29", "e14feffbb73e34d9d3c6adb56a8cf764"},
	} {
		rules.MaxRounds = 60
		for i, onMap := range []*board.Map{board.Classic(), large} {
			m := fourAggressive(8, rules)
			m.Map = onMap
			if got := run(t, m).Digest; got != digests[i] {
				t.Errorf("%+v on %s: digest %s, want %s", rules, onMap.Name(), got, digests[i])
			}
		}
	}
}

func TestFourAggressivePlayersBehaveAsInTheBaseline(t *testing.T) {
	const allGames = 20_000
	r := run(t, fourAggressive(testenv.Cases(5000, allGames), game.Rules{}))
	near := func(what string, got, want, tolerance float64) {
		if math.Abs(got-want) > tolerance*math.Sqrt(allGames/float64(r.Games)) {
			t.Errorf("%s: %.3f, want %.3f", what, got, want)
		}
	}
	near("turns a game", float64(r.Turns)/float64(r.Games), 82.7, 2)
	near("battles a turn", float64(r.Battles)/float64(r.Turns), 7.4, 0.1)
	for seat, want := range []float64{0.229, 0.233, 0.251, 0.285} {
		near(fmt.Sprint("seat ", seat), r.Seats[seat].Share, want, 0.012)
		near(fmt.Sprint("entrant ", seat), r.Entrants[seat].Share, 0.25, 0.012)
	}
}

func TestFourAggressivePlayersFinishSimultaneousGames(t *testing.T) {
	for _, rule := range []combat.Rule{combat.Coalition, combat.Rognlie, combat.Schmittberger} {
		if r := run(t, fourAggressive(400, game.Rules{Mode: game.Simultaneous, Combat: rule})); r.Capped > 20 {
			t.Errorf("%s: %d of 400 games were capped", rule, r.Capped)
		}
	}
}

func TestABlockSharesItsDealAndSeatsEveryoneEverywhere(t *testing.T) {
	m := fourAggressive(400, game.Rules{MaxRounds: 1})
	m.Workers = 1
	deals, keys, seatings := map[string]int{}, map[game.Key]bool{}, map[string]bool{}
	var sat [4][4]int
	m.Watch = func(_ int, g *game.Game, seating []int) (bot.Watcher, error) {
		deals[fmt.Sprint(g.Position())]++
		keys[g.Config().Key], seatings[fmt.Sprint(seating)] = true, true
		for seat, entrant := range seating {
			sat[seat][entrant]++
		}
		return nil, nil
	}
	run(t, m)
	each := [4]int{100, 100, 100, 100}
	if len(deals) != 100 || len(keys) != 400 || len(seatings) != 24 || sat != [4][4]int{each, each, each, each} {
		t.Errorf("%d deals, %d keys, %d seatings; seats taken %v", len(deals), len(keys), len(seatings), sat)
	}
}

func TestAnInterruptedMatchReportsTheGamesItFinished(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	m := fourAggressive(1_000_000, game.Rules{})
	m.Finished = func(o arena.Outcome) {
		if o.Number == 50 {
			interrupt()
		}
	}
	part, err := m.Run(ctx)
	if !errors.Is(err, context.Canceled) || part.Games <= 50 || !reflect.DeepEqual(part, run(t, fourAggressive(part.Games, game.Rules{}))) {
		t.Errorf("error %v after %d games", err, part.Games)
	}
}

func TestFewGamesAndCleanSweepsGiveHonestIntervals(t *testing.T) {
	for games, widest := range map[int]float64{1: 0.3, 2: 0.4, 20: 0.9} {
		r := run(t, match(games, game.Rules{}, bot.Aggressive, func() bot.Strategy { return bot.Defensive(1000, 0) }))
		winner, loser := r.Entrants[0], r.Entrants[1]
		if winner.Share != 1 || winner.High != 1 || !(winner.Low < widest) || loser.Low != 0 || !(loser.High > 1-widest) {
			t.Errorf("%d games: %+v", games, r.Entrants)
		}
	}
}

func TestAWarmedUpGameAllocatesNothing(t *testing.T) {
	for _, sample := range ruleset.Samples() {
		strategies := []bot.Strategy{bot.Aggressive(), defensive(), bot.Random()}
		for len(strategies) < sample.Players {
			strategies = append(strategies, bot.Aggressive())
		}
		runner, number := arena.NewRunner(strategies[:sample.Players]...), 0
		schedule := &arena.Schedule{Rules: sample.Rules}
		schedule.Rules.MaxRounds = 40
		playTen := func() {
			for range 10 {
				if _, err := runner.Play(t.Context(), schedule, number); err != nil {
					t.Fatal(err)
				}
				number++
			}
		}
		playTen()
		// The runtime fills its caches of type assertions at random moments. A game's own allocation would recur.
		allocations := 1.0
		for attempt := 0; attempt < 3 && allocations != 0; attempt++ {
			number = 10
			allocations = testing.AllocsPerRun(1, playTen)
		}
		if allocations != 0 {
			t.Errorf("%s: %v allocations in ten games", sample, allocations)
		}
	}
}

func TestEveryCommunityMapPlaysToAWinOrTheCap(t *testing.T) {
	for _, path := range testenv.CommunityMaps(t) {
		file, err := board.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"dice", "coalition"} {
			m := match(1, variants[name], bot.Aggressive, defensive, bot.Random)
			m.Map = file.Map
			r := run(t, m)
			if wins := r.Seats[0].Wins + r.Seats[1].Wins + r.Seats[2].Wins; wins+r.Capped+r.Drawn != 1 {
				t.Errorf("%s, %s: %+v", path, name, r)
			}
		}
	}
}

func TestAMatchThatCannotBePlayedIsAnError(t *testing.T) {
	for name, spoil := range map[string]func(*arena.Match){
		"numbers past the last": func(m *arena.Match) { m.First = math.MaxInt },
		"no New":                func(m *arena.Match) { m.Entrants[1].New = nil },
		"no strategy":           func(m *arena.Match) { m.Entrants[1].New = func() (bot.Strategy, error) { return nil, nil } },
	} {
		m := fourAggressive(2, game.Rules{})
		spoil(m)
		if report, err := m.Run(t.Context()); err == nil || report.Games != 0 {
			t.Errorf("%s: %d games, error %v", name, report.Games, err)
		}
	}
	runner := arena.NewRunner(bot.Aggressive(), bot.Aggressive(), bot.Aggressive())
	for number, playable := range map[int]bool{-1: false, math.MaxInt: true} {
		if _, err := runner.Play(t.Context(), new(arena.Schedule), number); (err == nil) != playable {
			t.Errorf("game %d: %v", number, err)
		}
	}
}
