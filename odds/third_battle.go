package odds

import "github.com/sortie/sortie/combat"

// tripleRowTail is rowTail for a strip that holds the last two defenders.
const tripleRowTail = 120

// tripleEdge is [edge] for a defender with three dice, whose strips are a state wider.
type tripleEdge struct {
	stopAt int
	full   int // the fewest attackers that roll three dice

	// rows[d][k] is the state of rowTop-k attackers and d defenders.
	rowTop int
	rows   [3][]float64

	// columns[c][k] is the state of full-1-c attackers and columnTop-k defenders, at least three.
	columnTop int
	columns   [3][]float64
}

// fightThree returns the edge with all chance on its final states. The attackers
// must be more than stopAt, and the defenders three or more.
func fightThree(attackers, defenders, stopAt int) *tripleEdge {
	e := &tripleEdge{stopAt: stopAt, full: max(3, stopAt+1), rowTop: attackers, columnTop: defenders}
	if attackers < e.full {
		e.makeRows(1)
		e.makeColumns(1)
		e.add(attackers, defenders, 1)
	} else {
		e.leaveWalk(attackers, defenders)
	}
	for k := 0; stopAt < 2 && k < len(e.columns[0]); k++ {
		for a := 2; a > stopAt; a-- {
			e.roll(&e.columns[2-a][k], a, e.columnTop-k)
		}
	}
	for d := 2; d > 0; d-- {
		for k := range min(len(e.rows[d]), e.rowTop-stopAt) {
			e.roll(&e.rows[d][k], e.rowTop-k, d)
		}
	}
	return e
}

func strips(n int) [3][]float64 {
	cells := make([]float64, 3*n)
	return [3][]float64{cells[:n], cells[n : 2*n], cells[2*n:]}
}

func (e *tripleEdge) makeRows(reached int) {
	e.rows = strips(min(reached+tripleRowTail, e.rowTop-max(0, e.stopAt-2)+1))
}

func (e *tripleEdge) makeColumns(reached int) {
	tail := columnTail
	if e.stopAt >= 2 {
		tail = 3 // nobody fights on
	}
	e.columns = strips(min(reached+tail, e.columnTop-2))
}

// add puts a chance on a state of the edge. One beyond the strips is negligible.
func (e *tripleEdge) add(attackers, defenders int, chance float64) {
	strip, k := e.rows[min(defenders, 2)], e.rowTop-attackers
	if defenders >= 3 {
		strip, k = e.columns[e.full-1-attackers], e.columnTop-defenders
	}
	if k >= 0 && k < len(strip) {
		strip[k] += chance
	}
}

// roll moves the chance of a state of the edge to those that one roll leads to.
func (e *tripleEdge) roll(state *float64, attackers, defenders int) {
	chance, pairs := *state, min(attackers, defenders, 3)
	if *state = 0; chance < underflow {
		return
	}
	for loss, p := range rolls()[min(attackers, 3)][min(defenders, 3)][:pairs+1] {
		e.add(attackers-loss, defenders-pairs+loss, float64(chance*p))
	}
}

// leaveWalk puts on the edge the chance of each last roll of full dice. The
// rows take every roll that leaves fewer than three defenders, the columns the rest.
func (e *tripleEdge) leaveWalk(attackers, defenders int) {
	costs := defendersTripleWalk() // by the attacker's loss
	spareAttackers, spareDefenders := attackers-e.full, defenders-combat.ThirdDefenceDie

	floor := negligible
	if first, visits := costs.enemy().visits(spareDefenders, spareAttackers, negligible); len(visits) > 0 {
		floor = underflow // a win, however unlikely, may also come by way of the columns
		e.rowTop = attackers - first
		e.makeRows(len(visits))
		for k, chance := range visits {
			above := shortfall(first+k, spareDefenders)
			for loss := range 3 - above {
				e.add(e.rowTop-k-loss, above+loss, float64(chance*costs[loss]))
			}
		}
	}
	if first, visits := costs.visits(spareAttackers, spareDefenders, floor); len(visits) > 0 {
		e.columnTop = defenders - first
		e.makeColumns(len(visits))
		for k, chance := range visits {
			above := shortfall(first+k, spareAttackers)
			for loss := above + 1; loss <= 3; loss++ {
				if left := e.columnTop - k - 3 + loss; left >= 3 {
					e.add(e.full+above-loss, left, float64(chance*costs[loss]))
				}
			}
		}
	}
}

// collect sums the final states, and appends them to outcomes unless that is nil.
func (e *tripleEdge) collect(outcomes []Outcome) (Summary, []Outcome) {
	var win, lose float64
	var sum Summary
	end := func(total *float64, attackers, defenders int, p float64) {
		*total += p
		sum.Attackers += float64(p * float64(attackers))
		sum.Defenders += float64(p * float64(defenders))
		if outcomes != nil && p >= leastListed {
			outcomes = append(outcomes, Outcome{attackers, defenders, p})
		}
	}
	for k, p := range e.rows[0] {
		end(&win, e.rowTop-k, 0, p)
	}
	for d := 1; d <= 2; d++ {
		for k := max(0, e.rowTop-e.stopAt); k < len(e.rows[d]); k++ {
			end(&lose, e.rowTop-k, d, e.rows[d][k])
		}
	}
	for k := len(e.columns[0]) - 1; k >= 0; k-- {
		for c, column := range e.columns {
			end(&lose, e.full-1-c, e.columnTop-k, column[k])
		}
	}
	sum.Win = winChance(win, lose)
	return sum, outcomes
}

func (e *tripleEdge) winners() force { return force{e.rowTop, e.rows[0]} }

func (e *tripleEdge) states() int { return len(e.rows[0]) + 3*len(e.columns[0]) }
