package odds

import (
	"fmt"
	"hash/fnv"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestTheVectorsForThreeDiceMatch(t *testing.T) {
	rows := vectors("odds-three-dice.tsv")
	if len(rows) != 14 {
		t.Fatalf("read %d rows", len(rows))
	}
	for _, row := range rows {
		var path, dice []int
		for d := range strings.FieldsSeq(row[1]) {
			path, dice = append(path, number(d)), append(dice, 3)
		}
		a, stopAt, want := number(row[0]), number(row[2]), must(strconv.ParseFloat(row[3], 64))
		near(t, fmt.Sprint("path ", row), must(PathAgainst(a, path, stopAt, dice)).Win, want, 1e-12*want)
		if len(path) == 1 {
			near(t, fmt.Sprint("battle ", row), must(BattleAgainst(a, path[0], stopAt, 3)).Win, want, 1e-12*want)
		}
	}
}

func TestThousandsWithThreeDiceAgreeWithThePlainProgramme(t *testing.T) {
	defenders := testenv.Cases(3000, 10_000)
	even := defenders * 171 / 100
	checkBattle(t, even, defenders, 0, 3)
	checkBattle(t, even+200, defenders+1, 100, 3)
}

func TestThreeDiceOutcomesSumToOneAtAnySize(t *testing.T) {
	for _, d := range []int{100_000, 3_000_001, 500_000_002} {
		mean, deviation := defendersTripleWalk().enemy().losses(d)
		for _, lead := range []float64{-3, 0, 1} {
			result, sum := must(BattleAgainst(int(mean+lead*deviation), d, 0, 3)), 0.0
			for _, o := range result.Outcomes {
				sum += o.P
			}
			near(t, fmt.Sprint("the sum at ", d), sum, 1, 1e-11)
			near(t, fmt.Sprint("the win chance at ", d), result.Win, math.Erfc(-lead/math.Sqrt2)/2, 2/math.Sqrt(float64(d)))
		}
	}
}

func TestTheLookupAgainstThreeAgreesWithBattle(t *testing.T) {
	for a := 1; a < 700; a += 1 + a/8 {
		for d := 1; d < 700; d += 1 + d/8 {
			got, want := LookupAgainst(a, d, 3), must(BattleAgainst(a, d, 0, 3))
			near(t, fmt.Sprint(a, " against ", d), got.Win, want.Win, min(1e-12, 1e-10*want.Win+1e-270))
			near(t, "the attackers", got.Attackers, want.Attackers, 1e-10)
			near(t, "the defenders", got.Defenders, want.Defenders, 1e-10)
			if LookupAgainst(a, d, 2) != Lookup(a, d) {
				t.Fatalf("%d against %d with two dice is not Lookup's", a, d)
			}
		}
	}
	if n := testing.AllocsPerRun(10, func() { LookupAgainst(500, 500, 3) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestThreeDiceResultsAreTheSameOnEveryMachine(t *testing.T) {
	hash := fnv.New64a()
	for a := 1; a < 3000; a += 97 {
		for d := 1; d < 2000; d += 71 {
			fmt.Fprintf(hash, "%x", LookupAgainst(a, d, 3))
		}
	}
	fmt.Fprintf(hash, "%x", must(PathAgainst(500, []int{7, 200, 90}, 3, []int{2, 3, 3})).Steps)
	if got, want := hash.Sum64(), uint64(0xc41dc3ada6bb3870); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

func TestARollAgainstThreeCostsWhatTheCountsSay(t *testing.T) {
	attacker, defender := RollLossesAgainst(3, 3)
	near(t, "the attacker's loss", attacker, (10_017+2*12_348+3*17_871)/46_656.0, 1e-15)
	near(t, "both losses", attacker+defender, 3, 1e-15)
	if attacker, defender := RollLosses(3, 3); attacker != 0 || defender != 0 {
		t.Errorf("RollLosses knows a third die: %v, %v", attacker, defender)
	}
}

func TestUnsoundDefenceDiceAreRefused(t *testing.T) {
	for want, dice := range map[string][]int{"from 2 to 3, not 4": {2, 4}, "from 2 to 3, not 1": {1, 2}, "needs as many": {3}} {
		if _, err := PathAgainst(5, []int{3, 3}, 0, dice); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %v", dice, err)
		}
	}
}
