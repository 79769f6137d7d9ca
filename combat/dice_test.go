package combat_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func seeded(n byte) *combat.Dice {
	var dice combat.Dice
	dice.Seed([32]byte{n})
	return &dice
}

// withinChance reports whether hits of n is within 4.5 standard errors, and slack, of p.
func withinChance(hits, n int, p, slack float64) bool {
	return math.Abs(float64(hits)/float64(n)-p) <= 4.5*math.Sqrt(max(p, slack)*(1-p+slack)/float64(n))+slack
}

func TestSingleRollsMatchTheEnumeratedChances(t *testing.T) {

	for choice, want := range map[[2]int][3]int{
		{1, 1}: {3240, 4536, 0}, {2, 1}: {4500, 3276, 0}, {3, 1}: {5130, 2646, 0},
		{1, 2}: {1980, 5796, 0}, {2, 2}: {1770, 2520, 3486}, {3, 2}: {2890, 2611, 2275},
	} {
		if got := combat.Outcomes(choice[0], choice[1]); got != want {
			t.Errorf("%v dice: enumerated %v, want %v", choice, got, want)
		}
		dice := seeded(1)
		const rolls = 200_000
		var seen [3]int
		for range rolls {
			lost, _ := dice.Roll(choice[0], choice[1]).Losses()
			seen[lost]++
		}
		for lost, ways := range want {
			if !withinChance(seen[lost], rolls, float64(ways)/7776, 0) {
				t.Errorf("%v dice: lost %d in %d of %d rolls", choice, lost, seen[lost], rolls)
			}
		}
	}
}

func TestAllInTalliesMatchOsborne(t *testing.T) {
	dice := seeded(2)
	for _, row := range testenv.Table(t, "testdata/osborne.tsv") {
		attackers, _ := strconv.Atoi(row["attackers"])
		defenders, _ := strconv.Atoi(row["defenders"])
		want, _ := strconv.ParseFloat(row["win"], 64)
		const battles = 50_000
		wins := 0
		for range battles {
			if _, left := dice.Blitz(attackers, defenders, 0); left == 0 {
				wins++
			}
		}
		if !withinChance(wins, battles, want, 0.0005) {
			t.Errorf("%d against %d: won %d of %d, want %.3f", attackers, defenders, wins, battles, want)
		}
	}
}

func TestBlitzIsTheSameAsRollingOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fast := seeded(rapid.Byte().Draw(t, "seed"))
		slow := *fast
		for range 50 { // enough for small battles to meet the end of a batch
			a, d := rapid.IntRange(0, 300).Draw(t, "attackers"), rapid.OneOf(rapid.Just(1), rapid.IntRange(0, 300)).Draw(t, "defenders")
			stopAt := rapid.IntRange(0, 20).Draw(t, "stop-at")
			gotA, gotD := fast.Blitz(a, d, stopAt)
			for a > stopAt && d > 0 {
				lostA, lostD := slow.Roll(min(a, 3), min(d, 2)).Losses()
				a, d = a-lostA, d-lostD
			}
			if gotA != a || gotD != d {
				t.Fatalf("blitz left %d and %d, single rolls %d and %d", gotA, gotD, a, d)
			}
		}
	})
}

func TestDiceFollowTheDocumentedDerivation(t *testing.T) {
	dice, stream := seeded(3), rand.NewChaCha8([32]byte{3})
	for range 200 {
		word := stream.Uint64()
		for shift := 0; shift < 64; shift += 16 {
			throw := word >> shift % 8192
			if throw >= 7776 {
				continue
			}
			var faces [5]uint8
			for i := range faces {
				faces[i], throw = uint8(throw%6+1), throw/6
			}
			descending := func(a, b uint8) int { return int(b) - int(a) }
			slices.SortFunc(faces[:3], descending)
			slices.SortFunc(faces[3:], descending)
			if got, want := dice.Roll(3, 2), (combat.Roll{Attack: [3]uint8(faces[:3]), Defence: [3]uint8{faces[3], faces[4]}}); got != want {
				t.Fatalf("rolled %v, want %v", got, want)
			}
		}
	}
}

func TestUnseededDiceAndTooManyDiceDoNoHarm(t *testing.T) {
	var unseeded, seeded combat.Dice
	seeded.Seed([32]byte{})
	gotAttackers, gotDefenders := unseeded.Blitz(500, 500, 0)
	if attackers, defenders := seeded.Blitz(500, 500, 0); gotAttackers != attackers || gotDefenders != defenders {
		t.Errorf("unseeded dice leave %d and %d, not %d and %d", gotAttackers, gotDefenders, attackers, defenders)
	}
	if unseeded.Roll(9, 9) != seeded.Roll(3, 2) || combat.Outcomes(9, 9) != combat.Outcomes(3, 2) {
		t.Error("nine dice do not count as the most")
	}
	if attack, defence := seeded.Roll(-1, 1).Count(); attack != 0 || defence != 1 {
		t.Errorf("-1 dice against 1 gives %d against %d", attack, defence)
	}
}
