package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// world makes up games whose truth is known.
type world struct {
	strength []float64
	table    int
	// firstMove is added to the first seat's strength. Rotation cancels it
	// within a block, whose games then vary less than independent ones.
	firstMove float64
	// form is the spread of a strength that a player keeps for a whole block,
	// whose games then vary more than independent ones.
	form float64
}

func (w world) play(r *rand.Rand, blocks int) [][]Game {
	all := make([][]Game, blocks)
	for b := range all {
		players, form := r.Perm(len(w.strength))[:w.table], make([]float64, w.table)
		for i := range form {
			form[i] = w.form * r.NormFloat64()
		}
		for first := range players {
			// Ranking by strength plus Gumbel noise is the Plackett-Luce model.
			game, luck := make(Game, w.table), make([]float64, w.table)
			for i, p := range players {
				luck[i] = w.strength[p] + form[i] - math.Log(r.ExpFloat64())
			}
			luck[first] += w.firstMove
			for i, p := range players {
				game[i].Player = p
				for _, other := range luck {
					if other > luck[i] {
						game[i].Place++
					}
				}
			}
			all[b] = append(all[b], game)
		}
	}
	return all
}

func (e Estimate) covers(truth float64) bool { return e.Low <= truth && truth <= e.High }

func headToHead(blocks [][]Game, a, b int) Estimate {
	var tally Tally
	for _, block := range blocks {
		tally.Add(Ahead(block, a, b))
	}
	return tally.Share()
}

func TestIntervalsCoverIdenticalPlayersAbout95TimesIn100(t *testing.T) {
	const trials = 1000
	for _, c := range []struct {
		name        string
		world       world
		blocks      int
		least, most float64
	}{
		{"independent duels", world{make([]float64, 2), 2, 0, 0}, 100, 0.93, 0.97},
		{"duels that the first mover wins 81% of", world{make([]float64, 2), 2, 1.45, 0}, 100, 0.93, 0.97},
		{"tables of 4 with luck that lasts a block", world{make([]float64, 4), 4, 0.5, 1}, 40, 0.93, 0.97},
		{"5 players at tables of 3", world{make([]float64, 5), 3, 0.5, 0}, 60, 0.93, 0.97},
		{"5 blocks only", world{make([]float64, 3), 3, 0.5, 0.5}, 5, 0.93, 1},
		{"1 block only", world{make([]float64, 2), 2, 0, 0}, 1, 0.95, 1},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		var covered [2]float64
		for range trials {
			blocks := c.world.play(r, c.blocks)
			if Rate(len(c.world.strength), blocks)[0].covers(Average) {
				covered[0]++
			}
			if headToHead(blocks, 0, 1).covers(0.5) {
				covered[1]++
			}
		}
		t.Logf("%s: ratings %.1f%%, shares %.1f%%", c.name, 100*covered[0]/trials, 100*covered[1]/trials)
		if min(covered[0], covered[1]) < c.least*trials || max(covered[0], covered[1]) > c.most*trials {
			t.Errorf("%s: coverage is outside %v to %v", c.name, c.least, c.most)
		}
	}
}

func TestRatingsRecoverKnownStrengths(t *testing.T) {
	points := []float64{-500, -100, 0, 50, 550}
	w := world{}
	for _, p := range points {
		w.strength = append(w.strength, p/pointsPerNat)
	}
	r := rand.New(rand.NewPCG(3, 4))
	for w.table = 2; w.table <= 5; w.table++ {
		for i, e := range Rate(5, w.play(r, 8000)) {
			if math.Abs(e.Value-Average-points[i]) > 20 {
				t.Errorf("tables of %d: player %d is rated %.0f, want %v", w.table, i, e.Value, Average+points[i])
			}
		}
	}

	const trials = 400
	covered := 0.0
	w.table = 3
	for range trials {
		for i, e := range Rate(5, w.play(r, 80)) {
			if e.covers(Average + points[i]) {
				covered += 1.0 / (5 * trials)
			}
		}
	}
	if t.Logf("unequal players: %.1f%%", 100*covered); covered < 0.93 || covered > 0.975 {
		t.Error("coverage is far from 95%")
	}
}

func sweep(blocks, games int) [][]Game {
	all := make([][]Game, blocks)
	for b := range all {
		for range games {
			all[b] = append(all[b], Game{{0, 1}, {1, 2}})
		}
	}
	return all
}

func TestOneOrTwoGamesProveNothing(t *testing.T) {
	for games := 1; games <= 2; games++ {
		blocks := sweep(1, games)
		winner, share := Rate(2, blocks)[0], headToHead(blocks, 0, 1)
		if !(winner.Value > Average) || !winner.covers(Average) || winner.High-winner.Low < 600 || !share.covers(0.5) {
			t.Errorf("%d games: rating %v, share %v", games, winner, share)
		}
	}
}

func TestACleanSweepIsFiniteAndNotOverstated(t *testing.T) {
	for _, blocks := range []int{10, 100, 20_000} {
		games := sweep(blocks, 2)
		winner, share := Rate(2, games)[0], headToHead(games, 0, 1)
		// A player that loses 3 games in so many still sweeps 1 time in 20.
		plausible := 1 - 3/float64(2*blocks)
		rating := Average + pointsPerNat*math.Log(plausible/(1-plausible))/2
		if !winner.covers(rating) || winner.Low <= Average || winner.High > 4000 {
			t.Errorf("%d blocks: rating %v should cover %.0f and not the average", blocks, winner, rating)
		}
		if !share.covers(plausible) || share.Low <= 0.5 || share.High != 1 {
			t.Errorf("%d blocks: share %v", blocks, share)
		}
	}
}

func TestTiesCountHalfAndDrawPlayersTogether(t *testing.T) {
	blocks := sweep(10, 2)
	alone := Rate(2, blocks)[0].Value
	for range 10 {
		blocks = append(blocks, []Game{{{0, 1}, {1, 1}}, {{1, 1}, {0, 1}}})
	}
	if tied, share := Rate(2, blocks)[0].Value, headToHead(blocks, 0, 1).Value; tied >= alone || tied <= Average || share != 0.75 {
		t.Errorf("rating %v with ties and %v without; share %v", tied, alone, share)
	}
}

func TestAnyResultsGiveFiniteOrderedEstimates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(2, 12).Draw(t, "players")
		finish := rapid.Custom(func(t *rapid.T) Finish {
			return Finish{rapid.IntRange(0, players-1).Draw(t, "player"), rapid.IntRange(1, 4).Draw(t, "place")}
		})
		game := rapid.Map(rapid.SliceOfNDistinct(finish, 2, players, func(f Finish) int { return f.Player }),
			func(f []Finish) Game { return f })
		blocks := rapid.SliceOfN(rapid.SliceOfN(game, 0, 4), 0, 8).Draw(t, "blocks")
		var sum float64
		for _, e := range Rate(players, blocks) {
			if sum += e.Value; !(e.Low < e.Value && e.Value < e.High && e.High-e.Low < 1e4) {
				t.Fatalf("rating %v", e)
			}
		}
		if e := headToHead(blocks, 0, 1); !(0 <= e.Low && e.covers(e.Value) && e.Low < e.High && e.High <= 1) {
			t.Fatalf("share %v", e)
		}
		if math.Abs(sum/float64(players)-Average) > 1e-3 {
			t.Fatalf("the ratings average %v", sum/float64(players))
		}
	})
}

// runTests runs many sequential tests of duels in which the new player scores
// mean, and lead more when it moves first and less when second. If linked, both
// games of a block go the same way.
func runTests(terms Terms, mean, lead float64, linked bool) (better, games float64) {
	const trials = 2000
	r := rand.New(rand.NewPCG(5, 6))
	half := func(won bool) float64 {
		if won {
			return 0.5
		}
		return 0
	}
	for range trials {
		test, verdict := NewSequential(terms), Undecided
		for ; verdict == Undecided; games += 2 {
			first, second := r.Float64(), r.Float64()
			if linked {
				second = first
			}
			verdict = test.Add(half(first < mean+lead) + half(second < mean-lead))
		}
		if verdict == Better {
			better++
		}
	}
	return better / trials, games / trials
}

func TestTheSequentialTestKeepsItsErrorRates(t *testing.T) {
	for _, terms := range []Terms{DefaultTerms(), {Margin: 0.1, Alpha: 0.01, Beta: 0.2}} {
		for _, c := range []struct {
			lead   float64
			linked bool
		}{{0, false}, {0.31, false}, {0, true}} {
			alpha, equalGames := runTests(terms, 0.5, c.lead, c.linked)
			power, betterGames := runTests(terms, 0.5+terms.Margin, c.lead, c.linked)
			t.Logf("%+v %+v: false better %.1f%% in %.0f games, false not better %.1f%% in %.0f games",
				terms, c, 100*alpha, equalGames, 100*(1-power), betterGames)
			if alpha > terms.Alpha || 1-power > terms.Beta {
				t.Error("a stated error rate is exceeded")
			}
		}
	}
}

func TestTheSequentialTestStopsSoonerTheLargerTheDifference(t *testing.T) {
	for _, c := range []struct{ mean, mostGames float64 }{{0.1, 30}, {0.525, 4000}, {0.6, 300}, {0.7, 80}, {1, 14}} {
		_, games := runTests(DefaultTerms(), c.mean, 0, false)
		if t.Logf("a score of %v takes %.0f games", c.mean, games); games > c.mostGames {
			t.Errorf("that is more than %v", c.mostGames)
		}
	}
}

func TestTermsThatMakeNoTestAreRefused(t *testing.T) {
	for _, terms := range []Terms{{0, 0.05, 0.05}, {0.5, 0.05, 0.05}, {0.05, 0, 0.05}, {0.05, 0.05, math.NaN()}} {
		if terms.Check() == nil {
			t.Errorf("%v passed", terms)
		}
	}
}

func ExampleSequential() {
	test := NewSequential(DefaultTerms())
	blocks := 1
	for test.Add(1) == Undecided {
		blocks++
	}
	fmt.Println(test.Add(0), "after", blocks, "blocks")
	// Output: better after 7 blocks
}
