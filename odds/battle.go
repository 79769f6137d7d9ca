package odds

import "github.com/sortie/sortie/combat"

// Result is all there is to know about one battle.
type Result struct {
	Summary
	// Outcomes run from the attacker's best to its worst: by fewest
	// defenders, then by most attackers. Chances below 1e-18 are left out.
	Outcomes []Outcome
}

// Battle returns the odds of one battle. Its time and memory grow with the
// square root of the armies.
func Battle(attackers, defenders, stopAt int) (Result, error) {
	return BattleAgainst(attackers, defenders, stopAt, combat.MaxDefenceDice)
}

// BattleAgainst is [Battle] against a defender who may roll so many dice, 2 or 3.
func BattleAgainst(attackers, defenders, stopAt, defenceDice int) (Result, error) {
	if err := checkSizes(attackers, []int{defenders}, stopAt, []int{defenceDice}); err != nil {
		return Result{}, err
	}
	if attackers <= stopAt {
		return Result{summarise(attackers, defenders, stopAt, defenceDice), []Outcome{{attackers, defenders, 1}}}, nil
	}
	e := fightAgainst(attackers, defenders, stopAt, defenceDice)
	summary, outcomes := e.collect(make([]Outcome, 0, e.states()))
	return Result{summary, outcomes}, nil
}

// fought is a battle with all chance on its final states.
type fought interface {
	collect(outcomes []Outcome) (Summary, []Outcome)
	winners() force
	states() int // about how many are final
}

func fightAgainst(attackers, defenders, stopAt, defenceDice int) fought {
	if min(defenders, defenceDice) >= combat.ThirdDefenceDie {
		return fightThree(attackers, defenders, stopAt)
	}
	return new(fight(attackers, defenders, stopAt))
}

// Beyond the states that the walk reaches, a battle can go on for this long
// before its chance is negligible (rows) or underflows (columns).
const (
	rowTail    = 50
	columnTail = 1000
)

// edge holds the chances of the states in which a battle is no longer a walk
// of full dice: a thin strip along two sides of the attackers × defenders grid.
type edge struct {
	stopAt int
	full   int // the fewest attackers that roll three dice

	// rows[d][k] is the state of rowTop-k attackers and d defenders.
	rowTop int
	rows   [2][]float64

	// columns[c][k] is the state of full-1-c attackers and columnTop-k defenders.
	columnTop int
	columns   [3][]float64
}

// fight returns the edge with all chance on its final states. The attackers
// must be more than stopAt.
func fight(attackers, defenders, stopAt int) edge {
	e := edge{stopAt: stopAt, full: max(3, stopAt+1), rowTop: attackers, columnTop: defenders}
	switch {
	case defenders == 1:
		e.makeRows(1)
		e.rows[1][0] = 1
	case attackers < e.full:
		e.makeRows(1)
		e.makeColumns(1)
		e.columns[e.full-1-attackers][0] = 1
	default:
		e.leaveWalk(attackers, defenders)
	}
	e.finishColumns()
	e.finishRow()
	return e
}

func (e *edge) makeRows(reached int) {
	n := min(reached+rowTail, e.rowTop-max(0, e.stopAt-1)+1)
	cells := make([]float64, 2*n)
	e.rows = [2][]float64{cells[:n], cells[n:]}
}

func (e *edge) makeColumns(reached int) {
	n := min(reached+columnTail, e.columnTop+1)
	cells := make([]float64, 3*n)
	e.columns = [3][]float64{cells[:n], cells[n : 2*n], cells[2*n:]}
}

// leaveWalk puts on the edge the chance of each last roll of full dice. The
// rows take every roll that leaves fewer than two defenders, the columns the rest.
func (e *edge) leaveWalk(attackers, defenders int) {
	w := attackersWalk()
	spareAttackers, spareDefenders := attackers-e.full, defenders-2

	floor := negligible
	if first, visits := w.visits(spareDefenders, spareAttackers, negligible); len(visits) > 0 {
		floor = underflow // a win, however unlikely, may also come by way of the columns
		e.rowTop = attackers - first
		e.makeRows(len(visits))
		for k, chance := range visits {
			if (first+k)%2 == spareDefenders%2 { // two defenders
				e.rows[0][k] = w.p * chance
				e.rows[1][k+1] = w.q * chance
			} else { // three
				e.rows[1][k] += float64(w.p * chance)
			}
		}
	}
	if first, visits := w.enemy().visits(spareAttackers, spareDefenders, floor); len(visits) > 0 {
		e.columnTop = defenders - first
		e.makeColumns(len(visits))
		for k, chance := range visits {
			if (first+k)%2 != spareAttackers%2 { // full+1 attackers
				e.columns[0][k] += float64(w.r * chance)
				continue
			}
			e.columns[1][k] = w.r * chance
			if e.columnTop-k > 2 {
				e.columns[0][k+1] = w.q * chance
			}
		}
	}
}

// finishColumns fights on with two attackers and with one, if they do not stop,
// and hands to the rows whatever gets below two defenders.
func (e *edge) finishColumns() {
	if e.stopAt >= 2 {
		return
	}
	two, one, none := e.columns[0], e.columns[1], e.columns[2]
	twoDice, oneDie := rolls()[2][2], rolls()[1][2]
	end := max(0, len(two)-2)
	for k := range end {
		two[k+2] += float64(two[k] * twoDice[0])
		one[k+1] += float64(two[k] * twoDice[1])
		none[k] += float64(two[k] * twoDice[2])
		two[k] = 0
		if e.stopAt == 0 {
			one[k+1] += float64(one[k] * oneDie[0])
			none[k] += float64(one[k] * oneDie[1])
			one[k] = 0
		}
	}
	for k := end; k < len(two); k++ {
		for c, column := range e.columns[:2] {
			if d, at := e.columnTop-k, e.rowTop-(2-c); d < 2 && at >= 0 && at < len(e.rows[d]) {
				e.rows[d][at] += column[k]
			}
			column[k] = 0
		}
	}
}

// finishRow fights on against the last defender.
func (e *edge) finishRow() {
	won, last := e.rows[0], e.rows[1]
	table := rolls()
	for k := range min(len(last), e.rowTop-e.stopAt) {
		roll := &table[min(e.rowTop-k, 3)][1]
		won[k] += float64(last[k] * roll[0])
		if k+1 < len(last) {
			last[k+1] += float64(last[k] * roll[1])
		}
		last[k] = 0
	}
}

// collect sums the final states, and appends them to outcomes unless that is nil.
func (e *edge) collect(outcomes []Outcome) (Summary, []Outcome) {
	var win, lose, attackers, defenders float64
	for k, p := range e.rows[0] {
		win += p
		attackers += float64(p * float64(e.rowTop-k))
		if outcomes != nil && p >= leastListed {
			outcomes = append(outcomes, Outcome{e.rowTop - k, 0, p})
		}
	}
	for k := max(0, e.rowTop-e.stopAt); k < len(e.rows[1]); k++ {
		p := e.rows[1][k]
		lose += p
		attackers += float64(p * float64(e.rowTop-k))
		defenders += p
		if outcomes != nil && p >= leastListed {
			outcomes = append(outcomes, Outcome{e.rowTop - k, 1, p})
		}
	}
	// An attack ends on stopAt attackers, or on one fewer after losing two.
	level := e.full - 1 - e.stopAt
	stopped, overshot := e.columns[level], e.columns[min(level+1, 2)]
	for k := len(stopped) - 1; k >= 0; k-- {
		d, p, q := e.columnTop-k, stopped[k], 0.0
		if e.stopAt > 0 {
			q = overshot[k]
		}
		lose += p + q
		attackers += float64(p*float64(e.stopAt)) + float64(q*float64(e.stopAt-1))
		defenders += float64((p + q) * float64(d))
		if outcomes != nil && p >= leastListed {
			outcomes = append(outcomes, Outcome{e.stopAt, d, p})
		}
		if outcomes != nil && q >= leastListed {
			outcomes = append(outcomes, Outcome{e.stopAt - 1, d, q})
		}
	}
	return Summary{winChance(win, lose), attackers, defenders}, outcomes
}

func (e *edge) winners() force { return force{e.rowTop, e.rows[0]} }

func (e *edge) states() int { return len(e.rows[0]) + 2*len(e.columns[0]) }

// summarise is Battle without the outcomes, for sizes already checked.
func summarise(attackers, defenders, stopAt, defenceDice int) Summary {
	if attackers <= stopAt {
		return Summary{0, float64(attackers), float64(defenders)}
	}
	summary, _ := fightAgainst(attackers, defenders, stopAt, defenceDice).collect(nil)
	return summary
}
