package tournament

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func smallMap(size int) Map {
	m := must(board.Random(size, 1))
	return Map{m.Name(), wire.FromMap(m)}
}

// planOf is a plan of quick duels.
func planOf(games int, players ...string) Plan {
	plan := Plan{Seed: "1", Games: games, Maps: []Map{smallMap(12)}, Tables: []int{2},
		Rules: WithCommon(nil, must(ParseRuleSet("max-rounds=40")))}
	for _, player := range players {
		plan.Entrants = append(plan.Entrants, ParseEntrant(player))
	}
	return plan
}

func variedPlan() Plan {
	plan := planOf(300, "aggressive", "defensive", "random", "random")
	plan.Maps, plan.Tables = append(plan.Maps, smallMap(20)), []int{2, 3}
	plan.Rules = append(plan.Rules, must(ParseRuleSet("mode=simultaneous,max-rounds=20")))
	return plan
}

func keepNothing([]Block) error { return nil }

func finish(r *Results, workers int, keep func([]Block) error) error {
	pool := must(NewLocalPool(context.Background(), r.Schedule, workers, roster.Options{}))
	defer pool.Close()
	return r.Run(context.Background(), pool, keep)
}

func play(plan Plan, workers int) Summary {
	results := NewResults(must(NewSchedule(plan)))
	return must(results, finish(results, workers, keepNothing)).Summary()
}

func TestEveryoneHasEverySeatEquallyOftenInEverySetting(t *testing.T) {
	results := NewResults(must(NewSchedule(variedPlan())))
	must(0, finish(results, 2, keepNothing))
	seated := map[[5]int]int{}
	for _, b := range results.played {
		f := results.fixture(b.Number)
		for _, g := range b.Games {
			for seat, player := range g.Seats {
				seated[[5]int{f.board, f.rules, len(g.Seats), seat, player}]++
			}
		}
	}
	if len(seated) != 2*2*(2+3)*4 || results.Played() != 384 {
		t.Fatalf("%d kinds of seat in %d games", len(seated), results.Played())
	}
	for kind, n := range seated {
		if n != 12 {
			t.Errorf("%v: %d games", kind, n)
		}
	}
}

func TestLineupsAreBalancedAndFewAtAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, maxEntrants).Draw(t, "players")
		size := rapid.IntRange(2, min(n, 8)).Draw(t, "table")
		lineups, tables := Plan{Seed: rapid.String().Draw(t, "seed"), Entrants: make([]Entrant, n)}.lineups(size), make([]int, n)
		for _, lineup := range lineups {
			if len(slices.Compact(slices.Clone(lineup))) != size {
				t.Fatalf("lineup %v", lineup)
			}
			for _, player := range lineup {
				tables[player]++
			}
		}
		if slices.Min(tables) != slices.Max(tables) || tables[0] == 0 || len(lineups) > max(mostLineups, n*n/2) {
			t.Fatalf("%d lineups, with the players at %v of them", len(lineups), tables)
		}
	})
}

// unruly is a pool that loses, repeats and reorders jobs.
type unruly struct {
	*Referee
	random *rand.Rand
	queue  []Job
}

func (u *unruly) Slots() int                        { return 1 + u.random.IntN(5) }
func (u *unruly) Close()                            {}
func (u *unruly) Submit(_ context.Context, job Job) { u.queue = append(u.queue, job) }

func (u *unruly) Next(ctx context.Context) (Batch, error) {
	if len(u.queue) == 0 {
		return Batch{Lost: true}, nil
	}
	at := u.random.IntN(len(u.queue))
	job, fate := u.queue[at], u.random.IntN(4)
	if fate != 0 {
		u.queue = slices.Delete(u.queue, at, at+1)
	}
	if fate == 1 {
		return Batch{}, nil
	}
	return u.Play(ctx, job)
}

func TestResultsDoNotDependOnWorkersOrOnHowJobsArrive(t *testing.T) {
	sequential := planOf(5000, "aggressive", "aggressive", "random")
	sequential.Tables, sequential.Sequential = []int{2, 3}, &rating.Terms{Margin: 0.2, Alpha: 0.1, Beta: 0.1}
	for _, plan := range []Plan{variedPlan(), sequential} {
		want := play(plan, 1)
		if diff := cmp.Diff(want, play(plan, 5)); diff != "" {
			t.Errorf("with 5 workers:\n%s", diff)
		}
		results, kept := NewResults(must(NewSchedule(plan))), map[int]bool{}
		pool := &unruly{Referee: must(newReferee(t.Context(), results.Schedule, roster.Options{})), random: rand.New(rand.NewPCG(1, 1))}
		must(0, results.Run(t.Context(), pool, func(blocks []Block) error {
			for _, b := range blocks {
				if kept[b.Number] {
					t.Errorf("block %d was kept twice", b.Number)
				}
				kept[b.Number] = true
			}
			return nil
		}))
		if diff := cmp.Diff(want, results.Summary()); diff != "" {
			t.Errorf("with an unruly pool:\n%s", diff)
		}
		if plan.Seed = "2"; play(plan, 2).Digest == want.Digest {
			t.Error("another seed gave the same games")
		}
	}
}

func TestThePartsOfASummaryAddUp(t *testing.T) {
	s := play(variedPlan(), 2)
	for _, parts := range [][]Standings{s.Maps, s.Rules, s.Tables} {
		for i, p := range s.Players {
			if a, b := parts[0].Players[i], parts[1].Players[i]; a.Games+b.Games != p.Games || a.Wins+b.Wins != p.Wins {
				t.Errorf("%+v and %+v do not make %+v", a, b, p)
			}
		}
	}
	wins := 0
	for _, p := range s.Players {
		wins += p.Wins
	}
	if s.Capped == 0 || wins+s.Capped+s.Drawn != s.Games {
		t.Errorf("%d wins, %d capped and %d drawn in %d games", wins, s.Capped, s.Drawn, s.Games)
	}
	if s.Ranked()[0].Name != "aggressive" || s.Players[3].Name != "random #2" || len(s.HeadToHead) != 12 || s.HeadToHead[0].Low < 0.5 {
		t.Errorf("players %+v, head to head %+v", s.Players, s.HeadToHead)
	}
}

func TestIntervalsCoverIdenticalBotsInRealGames(t *testing.T) {
	const tournaments = 300
	plan, ratings, meetings := planOf(60, "aggressive", "aggressive", "aggressive"), 0.0, 0.0
	plan.Tables = []int{3}
	for seed := range tournaments {
		plan.Seed = strconv.Itoa(seed)
		s := play(plan, 1)
		if p := s.Players[0]; p.RatingLow <= rating.Average && rating.Average <= p.RatingHigh {
			ratings += 100.0 / tournaments
		}
		if m := s.HeadToHead[0]; m.Low <= 0.5 && 0.5 <= m.High {
			meetings += 100.0 / tournaments
		}
	}
	if t.Logf("ratings %.1f%%, head to head %.1f%%", ratings, meetings); min(ratings, meetings) < 92 || max(ratings, meetings) > 99 {
		t.Error("coverage is far from 95%")
	}
}

func TestASequentialTestStopsAtItsVerdict(t *testing.T) {
	terms := rating.DefaultTerms()
	for _, c := range []struct {
		players     []string
		games, most int
		verdict     rating.Verdict
	}{
		{[]string{"aggressive", "random"}, 10_000, 30, rating.Better},
		{[]string{"random", "aggressive"}, 10_000, 30, rating.NotBetter},
		{[]string{"aggressive", "aggressive"}, 10_000, 5000, rating.NotBetter},
		{[]string{"aggressive", "random"}, 4, 4, rating.Undecided},
	} {
		plan := planOf(c.games, c.players...)
		plan.Sequential = &terms
		if s := play(plan, 2); s.Sequential.Verdict != c.verdict || s.Games > c.most || s.Sequential.Games != s.Games {
			t.Errorf("%v: %s after %d games", c.players, s.Sequential.Verdict, s.Games)
		}
	}
}

func TestAFailureToKeepResultsStopsTheTournament(t *testing.T) {
	full, results := errors.New("disk full"), NewResults(must(NewSchedule(planOf(MaxGames, "random", "random"))))
	if err := finish(results, 2, func([]Block) error { return full }); err != full {
		t.Errorf("error %v", err)
	}
}

func TestPlansThatCannotBePlayedAreRefusedBeforeAnyGame(t *testing.T) {
	for want, spoil := range map[string]func(*Plan){
		"2 to 100 players, not 1":      func(p *Plan) { p.Entrants = p.Entrants[:1] },
		"a table of 4 needs more":      func(p *Plan) { p.Tables = []int{4} },
		"listed twice":                 func(p *Plan) { p.Tables = []int{2, 2} },
		`two players are named "a"`:    func(p *Plan) { p.Entrants[0].Label, p.Entrants[2].Label = "a", "a" },
		"3 players: neutral on":        func(p *Plan) { p.Tables, p.Rules[0].Options["neutral"] = []int{3}, "on" },
		"map random:2:1, rules":        func(p *Plan) { p.Maps = append(p.Maps, smallMap(2)) },
		"have no room for more":        func(p *Plan) { p.Sequential = new(rating.DefaultTerms()) },
		"games must be from 1 to 5,00": func(p *Plan) { p.Games = MaxGames + 1 },
		"one round of these": func(p *Plan) {
			p.Entrants, p.Maps = make([]Entrant, maxEntrants), slices.Repeat(p.Maps, 600)
		},
	} {
		plan := planOf(10, "random", "random", "random")
		spoil(&plan)
		if _, err := NewSchedule(plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
