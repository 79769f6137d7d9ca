package combat_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/combat"
)

// countByHand goes through all the ways in which six dice can fall.
func countByHand(attackDice, defenceDice int) (ways [4]int) {
	for throw := range 46_656 {
		var faces [6]int
		for i := range faces {
			faces[i], throw = throw%6, throw/6
		}
		attack, defence := faces[:attackDice], faces[3:3+defenceDice]
		slices.Sort(attack)
		slices.Sort(defence)
		lost := 0
		for i := 1; i <= min(attackDice, defenceDice); i++ {
			if attack[attackDice-i] <= defence[defenceDice-i] {
				lost++
			}
		}
		ways[lost]++
	}
	return ways
}

func TestOutcomesAgainstAreThoseOfSixDice(t *testing.T) {
	if got := combat.OutcomesAgainst(3, 3); got != [4]int{6420, 10_017, 12_348, 17_871} {
		t.Errorf("three against three: %v", got)
	}
	for attack := 1; attack <= 3; attack++ {
		for defence := 1; defence <= 3; defence++ {
			if got, want := combat.OutcomesAgainst(attack, defence), countByHand(attack, defence); got != want {
				t.Errorf("%d against %d: %v, want %v", attack, defence, got, want)
			}
		}
	}
}

func TestABlitzAgainstThreeIsItsRolls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var quick, slow combat.Dice
		seed := [32]byte{rapid.Byte().Draw(t, "seed")}
		quick.Seed(seed)
		slow.Seed(seed)
		for range 3 { // each battle must also leave the dice where its rolls would
			a, d := rapid.IntRange(0, 200).Draw(t, "attackers"), rapid.IntRange(0, 120).Draw(t, "defenders")
			stopAt, most := rapid.IntRange(0, 6).Draw(t, "stop at"), rapid.IntRange(2, 3).Draw(t, "dice")
			gotA, gotD := quick.BlitzAgainst(a, d, stopAt, most)
			for a > stopAt && d > 0 {
				lostA, lostD := slow.RollAgainst(min(a, 3), min(d, most)).Losses()
				a, d = a-lostA, d-lostD
			}
			if gotA != a || gotD != d {
				t.Fatalf("the blitz leaves %d and %d, its rolls %d and %d", gotA, gotD, a, d)
			}
		}
	})
}

func TestRollsAgainstThreeAreFair(t *testing.T) {
	const rolls, kinds = 1_000_000, 56 * 56 // of three sorted dice a side
	var dice combat.Dice
	dice.Seed([32]byte{3})
	seen := map[combat.Roll]float64{}
	for range rolls {
		seen[dice.RollAgainst(3, 3)]++
	}
	orders := func(d []uint8) float64 {
		if d[0] < d[1] || d[1] < d[2] || d[0] > 6 || d[2] < 1 {
			t.Fatalf("%v are not three dice, highest first", d)
		}
		return [...]float64{1: 1, 2: 3, 3: 6}[len(slices.Compact(slices.Clone(d)))]
	}
	chiSquare := 0.0
	for roll, n := range seen {
		want := rolls * orders(roll.Attack[:]) * orders(roll.Defence[:]) / 46_656
		chiSquare += (n - want) * (n - want) / want
	}
	if len(seen) != kinds || math.Abs(chiSquare-kinds) > 4*math.Sqrt(2*kinds) {
		t.Errorf("%d kinds of roll, with a chi-square of %.0f", len(seen), chiSquare)
	}
}
