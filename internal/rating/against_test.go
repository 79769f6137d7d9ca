package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRatingsAgainstFixedPlayersFindTheTruthAsOftenAsTheySay(t *testing.T) {
	const trials = 200
	truth, random, covered := []float64{1400, 1700, 1800, 1550}, rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var blocks [][]Game
		for range 120 {
			pair := random.Perm(len(truth))
			a, b := pair[0], pair[1]
			if random.Float64() > 1/(1+math.Pow(10, (truth[b]-truth[a])/400)) {
				a, b = b, a
			}
			blocks = append(blocks, []Game{{{a, 1}, {b, 2}}})
		}
		got := RateSome([]int{0, 1, 2}, map[int]float64{0: truth[0], 1: truth[1]}, len(truth), blocks)
		if math.Abs(got[1].Value-truth[1]) > 1e-6 || got[1].Low != got[1].High {
			t.Fatalf("a fixed rating became %+v", got[1])
		}
		if got[2].Low < truth[2] && truth[2] < got[2].High {
			covered++
		}
	}
	if covered < trials*90/100 || covered == trials {
		t.Errorf("the interval held the truth in %d of %d trials", covered, trials)
	}
}

func TestFixingOnePlayerOnlyShiftsTheScale(t *testing.T) {
	var blocks [][]Game
	for player := 1; player < 30; player++ {
		blocks = append(blocks, []Game{{{player, 1}, {0, 2}}, {{player, 1}, {player%29 + 1, 2}}})
	}
	free, against := Rate(30, blocks), RateSome([]int{0, 1, 2}, map[int]float64{0: 1000}, 30, blocks)
	for i := range against {
		if want := free[i].Value - free[0].Value + 1000; math.Abs(against[i].Value-want) > 0.01 {
			t.Fatalf("player %d is rated %v, want %v", i, against[i].Value, want)
		}
	}
}
