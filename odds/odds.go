// Package odds gives the exact odds of dice battles, at any size.
//
// Attackers are the armies that can fight: one fewer than stand on the
// attacking territory. Both sides roll the most dice they may. With a stopAt
// above 0 the attacker stops before any roll at which that many or fewer
// attackers remain; with 0 it fights to the end.
//
// The defender rolls up to two dice. Each function has a twin whose name ends in
// Against, for rules that may give it a third.
//
// A chance of winning is 0 only if winning is impossible and 1 only if it is
// certain, however close it comes. Every result is the same, bit for bit, on
// every machine, and every function is safe for concurrent use.
package odds

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// Sizes beyond these limits are refused.
const (
	// MaxArmies is the most armies on either side of a battle.
	MaxArmies = combat.MaxArmies
	// MaxPathLength is the most territories in a path.
	MaxPathLength = 500
	// MaxPathDefenders is the most defenders in all, in a path of two or more territories.
	MaxPathDefenders = 200_000
)

// Summary is a battle in three numbers.
type Summary struct {
	// Win is the chance that the last defender falls.
	Win float64
	// Attackers and Defenders are the survivors expected over all outcomes.
	// In a fight to the end, Attackers/Win is the number expected after a win.
	Attackers, Defenders float64
}

// Outcome is one way for a battle to end: its survivors and its chance.
type Outcome struct {
	Attackers, Defenders int
	P                    float64
}

// leastListed is the smallest chance that a list of outcomes includes.
const leastListed = 1e-18

// uncertain keeps the chance of something that may or may not happen away
// from 0 and 1, where rounding could put it.
func uncertain(p float64) float64 {
	return min(max(p, math.SmallestNonzeroFloat64), 1-0x1p-53)
}

// winChance works from whichever of two complementary chances is the smaller,
// since that one is known to more decimal places.
func winChance(win, lose float64) float64 {
	if lose < win {
		win = 1 - lose
	}
	return uncertain(win)
}

func checkSizes(attackers int, defenders []int, stopAt int, defenceDice []int) error {
	if err := checkRange("attackers", attackers, 1, MaxArmies); err != nil {
		return err
	}
	if err := checkRange("stop-at", stopAt, 0, MaxArmies); err != nil {
		return err
	}
	if err := checkRange("the territories in a path", len(defenders), 1, MaxPathLength); err != nil {
		return err
	}
	if len(defenceDice) != len(defenders) {
		return fmt.Errorf("a path of %d territories needs as many numbers of defence dice, not %d", len(defenders), len(defenceDice))
	}
	for _, dice := range defenceDice {
		if err := checkRange("defence dice", dice, combat.MaxDefenceDice, combat.ThirdDefenceDie); err != nil {
			return err
		}
	}
	total := 0
	for _, d := range defenders {
		if err := checkRange("defenders", d, 1, MaxArmies); err != nil {
			return err
		}
		total += d
		if total > MaxPathDefenders && len(defenders) > 1 {
			return fmt.Errorf("a path may hold at most %s defenders in all (one battle may hold %s)",
				text.Number(MaxPathDefenders), text.Number(MaxArmies))
		}
	}
	return nil
}

func checkRange(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s must be from %d to %s, not %s", what, least, text.Number(most), text.Number(n))
	}
	return nil
}
