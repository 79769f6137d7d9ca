package odds

import (
	"sync"

	"github.com/sortie/sortie/combat"
)

// tableSize is one more than the most armies a side in Lookup's table.
const tableSize = 501

// Lookup returns the Summary of a fight to the end, for callers that ask
// millions of times.
//
// Up to 500 a side it reads a table, in constant time and without allocating;
// the first call fills the table, in a few milliseconds. Larger battles cost
// about what Battle does. A side without armies has lost, the attacker first,
// and sizes above MaxArmies count as MaxArmies.
func Lookup(attackers, defenders int) Summary {
	if uint(attackers) < tableSize && uint(defenders) < tableSize {
		return table()[defenders][attackers]
	}
	return beyondTable(attackers, defenders, combat.MaxDefenceDice)
}

// LookupAgainst is [Lookup] against a defender who may roll so many dice, as
// game.View.DefenceDice gives them. Fewer than 2 count as 2, and more than 3 as 3.
func LookupAgainst(attackers, defenders, defenceDice int) Summary {
	if defenceDice < combat.ThirdDefenceDie {
		return Lookup(attackers, defenders)
	}
	if uint(attackers) < tableSize && uint(defenders) < tableSize {
		return tableAgainstThree()[defenders][attackers]
	}
	return beyondTable(attackers, defenders, combat.ThirdDefenceDie)
}

func beyondTable(attackers, defenders, defenceDice int) Summary {
	attackers, defenders = min(max(attackers, 0), MaxArmies), min(max(defenders, 0), MaxArmies)
	if defenders == 0 && attackers > 0 {
		return Summary{Win: 1, Attackers: float64(attackers)}
	}
	return summarise(attackers, defenders, 0, defenceDice)
}

// summaries is indexed by defenders, then attackers.
type summaries [tableSize][tableSize]Summary

var (
	table             = sync.OnceValue(func() *summaries { return tabulate(combat.MaxDefenceDice) })
	tableAgainstThree = sync.OnceValue(func() *summaries { return tabulate(combat.ThirdDefenceDie) })
)

// tabulate makes each battle the average of those that its first roll leads to.
func tabulate(defenceDice int) *summaries {
	t := new(summaries)
	for n := 1; n < tableSize; n++ {
		t[0][n] = Summary{Win: 1, Attackers: float64(n)}
		t[n][0] = Summary{Defenders: float64(n)}
	}
	dice := rolls()
	lose := [4][tableSize]float64{{1}, {1}, {1}, {1}} // the latest four rows
	for d := 1; d < tableSize; d++ {
		for a := 1; a < tableSize; a++ {
			var sum Summary
			var lost float64
			pairs := min(a, d, defenceDice)
			for loss, p := range dice[min(a, 3)][min(d, defenceDice)][:pairs+1] {
				left := d - pairs + loss
				next := &t[left][a-loss]
				sum.Win += float64(p * next.Win)
				sum.Attackers += float64(p * next.Attackers)
				sum.Defenders += float64(p * next.Defenders)
				lost += float64(p * lose[left%4][a-loss])
			}
			sum.Win = winChance(sum.Win, lost)
			t[d][a], lose[d%4][a] = sum, lost
		}
	}
	return t
}
