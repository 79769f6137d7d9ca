package odds

import "github.com/sortie/sortie/combat"

var plainRolls = func() (chances [4][4][4]float64) {
	for a := 1; a <= 3; a++ {
		for d := 1; d <= 3; d++ {
			for loss, ways := range combat.OutcomesAgainst(a, d) {
				chances[a][d][loss] = float64(ways) / 46656
			}
		}
	}
	return chances
}()

// plain is the textbook dynamic programme: it visits every state of attackers
// × defenders once, keeping three rows. It is the reference of the tests and
// the baseline of the benchmarks. start[a] is the chance of beginning with a
// attackers, and end is told each final state.
func plain(start []float64, defenders, stopAt int, end func(a, d int, p float64)) {
	n := len(start)
	row, next, after := append([]float64(nil), start...), make([]float64, n), make([]float64, n)
	for d := defenders; d >= 0; d-- {
		for a := n - 1; a >= 0; a-- {
			p := row[a]
			row[a] = 0
			switch r := &plainRolls[min(a, 3)][min(d, 2)]; {
			case p < 1e-300: // also spares the baseline slow subnormal arithmetic
			case a <= stopAt || d == 0:
				end(a, d, p)
			case a == 1 || d == 1:
				next[a] += p * r[0]
				row[a-1] += p * r[1]
			default:
				after[a] += p * r[0]
				next[a-1] += p * r[1]
				row[a-2] += p * r[2]
			}
		}
		row, next, after = next, after, row
	}
}

// plainThree is plain against three dice.
func plainThree(start []float64, defenders, stopAt int, end func(a, d int, p float64)) {
	n := len(start)
	rows := [4][]float64{append([]float64(nil), start...), make([]float64, n), make([]float64, n), make([]float64, n)}
	for d := defenders; d >= 0; d-- {
		row, next, after, last := rows[0], rows[1], rows[2], rows[3]
		for a := n - 1; a >= 0; a-- {
			p := row[a]
			row[a] = 0
			switch r := &plainRolls[min(a, 3)][min(d, 3)]; {
			case p < 1e-300:
			case a <= stopAt || d == 0:
				end(a, d, p)
			case a >= 3 && d >= 3:
				last[a] += p * r[0]
				after[a-1] += p * r[1]
				next[a-2] += p * r[2]
				row[a-3] += p * r[3]
			default:
				for loss, pairs := 0, min(a, d); loss <= pairs; loss++ {
					rows[pairs-loss][a-loss] += p * r[loss]
				}
			}
		}
		rows = [4][]float64{next, after, last, row}
	}
}

// plainAgainst holds the plain programmes by the defender's dice.
var plainAgainst = map[int]func([]float64, int, int, func(int, int, float64)){2: plain, 3: plainThree}

func exactly(attackers int) []float64 {
	start := make([]float64, attackers+1)
	start[attackers] = 1
	return start
}

type state struct{ attackers, defenders int }

func plainBattle(attackers, defenders, stopAt, dice int) (Summary, map[state]float64) {
	var sum Summary
	ends := map[state]float64{}
	plainAgainst[dice](exactly(attackers), defenders, stopAt, func(a, d int, p float64) {
		ends[state{a, d}] = p
		sum.Attackers += p * float64(a)
		sum.Defenders += p * float64(d)
		if d == 0 {
			sum.Win += p
		}
	})
	return sum, ends
}

// plainPath returns, for each territory, the chance of taking it by survivors.
func plainPath(attackers int, defenders []int, stopAt int, dice []int) (taken [][]float64) {
	start := exactly(attackers)
	for i, d := range defenders {
		won := make([]float64, attackers+2)
		plainAgainst[dice[i]](start, d, stopAt, func(a, d int, p float64) {
			if d == 0 {
				won[a] = p
			}
		})
		taken, start = append(taken, won), won[1:]
	}
	return taken
}
