package odds

import "sync"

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
	attackers, defenders = min(max(attackers, 0), MaxArmies), min(max(defenders, 0), MaxArmies)
	if defenders == 0 && attackers > 0 {
		return Summary{Win: 1, Attackers: float64(attackers)}
	}
	return summarise(attackers, defenders, 0)
}

// table is indexed by defenders, then attackers. Each battle is the average of
// those that its first roll leads to.
var table = sync.OnceValue(func() *[tableSize][tableSize]Summary {
	t := new([tableSize][tableSize]Summary)
	for n := 1; n < tableSize; n++ {
		t[0][n] = Summary{Win: 1, Attackers: float64(n)}
		t[n][0] = Summary{Defenders: float64(n)}
	}
	dice := rolls()
	lose := [3][tableSize]float64{{1}, {1}, {1}} // the latest three rows
	for d := 1; d < tableSize; d++ {
		for a := 1; a < tableSize; a++ {
			var sum Summary
			var lost float64
			pairs := min(a, d, 2)
			for loss, p := range dice[min(a, 3)][min(d, 2)][:pairs+1] {
				left := d - pairs + loss
				next := &t[left][a-loss]
				sum.Win += float64(p * next.Win)
				sum.Attackers += float64(p * next.Attackers)
				sum.Defenders += float64(p * next.Defenders)
				lost += float64(p * lose[left%3][a-loss])
			}
			sum.Win = winChance(sum.Win, lost)
			t[d][a], lose[d%3][a] = sum, lost
		}
	}
	return t
})
