package combat_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func resolve(b combat.Battle) (holder int, survivors []int) {
	survivors = make([]int, len(b.Forces))
	return b.Resolve(survivors), survivors
}

func TestDicelessVectors(t *testing.T) {
	for _, row := range testenv.Table(t, "testdata/diceless.tsv") {
		var b combat.Battle
		b.Rule, _ = combat.ParseRule(row["combat"])
		b.Losses, _ = combat.ParseLosses(row["losses"])
		var names []string
		for _, field := range strings.Fields(row["forces"]) {
			name, size, _ := strings.Cut(field, "=")
			armies, _ := strconv.Atoi(size)
			names = append(names, name)
			b.Forces = append(b.Forces, combat.Force{Armies: armies, Defender: name == row["defender"]})
		}
		for _, field := range strings.Fields(row["support"]) {
			if giver, taker, ok := strings.Cut(field, ":"); ok {
				f := &b.Forces[slices.Index(names, giver)]
				f.Supports, f.For = true, slices.Index(names, taker)
			}
		}
		if err := b.Check(); err != nil {
			t.Fatalf("%v: %v", row, err)
		}
		holder, survivors := resolve(b)
		var got []string
		for i, n := range survivors {
			got = append(got, fmt.Sprintf("%s=%d", names[i], n))
		}
		if holder != slices.Index(names, row["holder"]) || strings.Join(got, " ") != row["survivors"] {
			t.Errorf("%v: got holder %d and %v", row, holder, got)
		}
	}
}

func drawBattle(t *rapid.T, rule combat.Rule) combat.Battle {
	b := combat.Battle{Rule: rule, Losses: combat.Losses(rapid.IntRange(0, 1).Draw(t, "losses"))}
	n := rapid.IntRange(1, 7).Draw(t, "forces")
	most := rapid.SampledFrom([]int{3, 12, 200, min(combat.MaxArmies-1, math.MaxInt/8)}).Draw(t, "scale")
	defender := rapid.IntRange(-1, n-1).Draw(t, "defender")
	for i := range n {
		f := combat.Force{Armies: rapid.IntRange(1, most).Draw(t, "armies"), Defender: i == defender}
		if f.For = rapid.IntRange(-1, min(n-1, 2)).Draw(t, "for"); rule == combat.Coalition && !f.Defender && f.For != i {
			f.Supports = rapid.Bool().Draw(t, "supports")
		}
		b.Forces = append(b.Forces, f)
	}
	return b
}

var diceless = rapid.SampledFrom([]combat.Rule{combat.Schmittberger, combat.Rognlie, combat.Coalition})

// check runs a property on more cases than rapid's default.
func check(t *testing.T, property func(*rapid.T)) {
	for range 20 {
		rapid.Check(t, property)
	}
}

func TestNobodyEndsWithMoreThanTheySentAndTheHolderHasAnArmy(t *testing.T) {
	check(t, func(t *rapid.T) {
		b := drawBattle(t, diceless.Draw(t, "rule"))
		holder, survivors := resolve(b)
		for i, f := range b.Forces {
			if survivors[i] < 0 || survivors[i] > f.Armies || (survivors[i] > 0) != (i == holder) && !f.Supports {
				t.Fatalf("force %d of %+v: holder %d, survivors %v", i, b, holder, survivors)
			}
		}
	})
}

func TestWithTwoPartiesCoalitionIsSchmittbergerAndDuelAgrees(t *testing.T) {
	for a := 1; a < 40; a++ {
		for d := 1; d < 40; d++ {
			for _, defended := range []bool{false, true} {
				forces := []combat.Force{{Armies: a}, {Armies: d, Defender: defended}}
				_, want := resolve(combat.Battle{Rule: combat.Schmittberger, Forces: forces})
				if _, got := resolve(combat.Battle{Rule: combat.Coalition, Forces: forces}); !slices.Equal(got, want) {
					t.Fatalf("%v: coalition leaves %v, schmittberger %v", forces, got, want)
				}
			}
			for _, rule := range []combat.Rule{combat.Schmittberger, combat.Rognlie} {
				_, want := resolve(combat.Battle{Rule: rule, Forces: []combat.Force{{Armies: a}, {Armies: d, Defender: true}}})
				if gotA, gotD := combat.Duel(rule, a, d); gotA != want[0] || gotD != want[1] {
					t.Fatalf("%s, %d against %d: duel leaves %d and %d, want %v", rule, a, d, gotA, gotD, want)
				}
			}
		}
	}
}

func TestOneMoreArmyNeverHurtsItsSideNorHelpsAnEnemy(t *testing.T) {
	check(t, func(t *rapid.T) {
		b := drawBattle(t, combat.Coalition)
		side := func(i int) int {
			if b.Forces[i].Supports {
				return b.Forces[i].For
			}
			return i
		}
		_, before := resolve(b)
		member := rapid.IntRange(0, len(b.Forces)-1).Draw(t, "member")
		b.Forces[member].Armies++
		_, after := resolve(b)
		for i := range b.Forces {
			if (i == member || i == side(member)) && after[i] < before[i] || side(i) != side(member) && after[i] > before[i] {
				t.Fatalf("one more for force %d of %+v took survivors from %v to %v", member, b, before, after)
			}
		}
	})
}

func TestTheOrderOfForcesChangesNothing(t *testing.T) {
	check(t, func(t *rapid.T) {
		b := drawBattle(t, diceless.Draw(t, "rule"))
		for i := range b.Forces {
			if b.Forces[i].Supports { // equal supporters are told apart by seat, as the rule says
				b.Forces[i].Armies = b.Forces[i].Armies/8*8 + i + 1
			}
		}
		_, want := resolve(b)
		slices.Reverse(b.Forces)
		for i := range b.Forces {
			b.Forces[i].For = len(b.Forces) - 1 - b.Forces[i].For
		}
		_, got := resolve(b)
		if slices.Reverse(got); !slices.Equal(got, want) {
			t.Fatalf("%+v: %v in one order, %v in the other", b, got, want)
		}
	})
}

func TestSharingEqualsHandingOutOneArmyAtATime(t *testing.T) {
	check(t, func(t *rapid.T) {
		sent := rapid.SliceOfN(rapid.IntRange(1, 60), 1, 7).Draw(t, "sent")
		b, total := combat.Battle{Rule: combat.Coalition}, 0
		for i, n := range sent {
			b.Forces = append(b.Forces, combat.Force{Armies: n, Supports: i > 0})
			total += n
		}
		enemy := rapid.IntRange(0, total-1).Draw(t, "enemy")
		b.Forces = append(b.Forces, combat.Force{Armies: enemy})
		left, _ := combat.Duel(combat.Coalition, total, enemy)
		want := make([]int, len(sent)+1)
		want[0] = 1
		for range left - 1 {
			best := 0
			for i, n := range sent {
				lead := n*(2*want[best]+1) - sent[best]*(2*want[i]+1)
				if lead > 0 || lead == 0 && best != 0 && n > sent[best] {
					best = i
				}
			}
			want[best]++
		}
		if _, got := resolve(b); !slices.Equal(got, want) {
			t.Fatalf("%v against %d: got %v, want %v", sent, enemy, got, want)
		}
	})
}

func TestImpossibleBattlesAreRefusedByName(t *testing.T) {
	for want, b := range map[string]combat.Battle{
		"has 0 armies":          {Rule: combat.Rognlie, Forces: []combat.Force{{Armies: 0}}},
		"has -3 armies":         {Rule: combat.Rognlie, Forces: []combat.Force{{Armies: -3}}},
		"has 1000000001 armies": {Rule: combat.Rognlie, Forces: []combat.Force{{Armies: combat.MaxArmies + 1}}},
		"not a diceless rule":   {Rule: combat.Rolled},
		"only one defender":     {Rule: combat.Rognlie, Forces: []combat.Force{{Armies: 1, Defender: true}, {Armies: 1, Defender: true}}},
		"only the coalition":    {Rule: combat.Rognlie, Forces: []combat.Force{{Armies: 1, Supports: true, For: 1}}},
		"defender cannot":       {Rule: combat.Coalition, Forces: []combat.Force{{Armies: 1, Defender: true, Supports: true, For: 1}}},
		"supports itself":       {Rule: combat.Coalition, Forces: []combat.Force{{Armies: 1, Supports: true}}},
	} {
		if err := b.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnUnknownChoiceOfLossesIsRefused(t *testing.T) {
	if (combat.Battle{Rule: combat.Schmittberger, Losses: combat.Smallest + 1}).Check() == nil {
		t.Error("it was accepted")
	}
}

func TestTheLargestNumbersGiveTheRightResultOrAreRefused(t *testing.T) {
	if left, _ := combat.Duel(combat.Schmittberger, math.MaxInt, 1); left != math.MaxInt {
		t.Errorf("the largest number beats 1 with %d left", left)
	}
	const most = combat.MaxArmies
	b := combat.Battle{Rule: combat.Coalition, Forces: []combat.Force{{Armies: most}, {Armies: most, Supports: true}, {Armies: 1, Defender: true}}}
	if _, got := resolve(b); b.Check() != nil || !slices.Equal(got, []int{most, most, 0}) {
		t.Errorf("two of the largest forces are left with %v; refusal: %v", got, b.Check())
	}
	b.Forces[2].Armies = most
	if err := b.Check(); (err != nil) != (strconv.IntSize == 32) {
		t.Errorf("three of the largest forces, with %d bits: %v", strconv.IntSize, err)
	}
}
