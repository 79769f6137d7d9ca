package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// engagement is a battle with dice, and the plans for after it.
type engagement struct {
	from, to  board.Territory
	won, lost [][]step
}

// Engage prepares for [Analyst.Aftermath], where [Analyst.Follow] last saw the turn.
// It knows nothing of the dice, or the luck that is measured by it would not average zero.
func (a *Analyst) Engage(from, to board.Territory) {
	if e := a.engaged; e.won != nil && e.from == from && e.to == to {
		return
	}
	e, stays := engagement{from: from, to: to, lost: [][]step{nil}}, []float32{0, 1}
	if i := slices.IndexFunc(a.course, func(st step) bool { return st.kind == attack && st.from == from && st.to == to }); i >= 0 {
		if stay := a.course[i].amount; stay > 0 && stay < 1 {
			stays = append(stays, stay)
		}
	}
	f := a.foresee(a.root.Armies[from]-1, 0, a.root.Armies[to], a.DefenceDice(to))
	if f.win < 0.97 {
		l := a.survivors(from, to, 0, f.defenders)
		e.lost = append(e.lost, a.ponder(l, slices.DeleteFunc(slices.Clone(a.course), func(st step) bool { return st.from == from || st.from == to || st.to == to })))
		a.release(l)
	}
	course, most := a.course, float32(-1)
	for _, stay := range stays {
		l, conquest := a.survivors(from, to, max(f.survivors, 1), 0), step{attack, from, to, stay}
		a.attack(l, from, to, stay, anyDoubt)
		rest := a.ponder(l, course)
		e.won = append(e.won, []step{conquest}, append([]step{conquest}, rest...))
		if worth := a.bestOf(l, rest).Worth; worth > most {
			a.course, most = rest, worth
		}
		if a.release(l); f.survivors < 3.5 { // all must move in
			break
		}
	}
	a.engaged = e
}

// survivors returns the root with only so many left of a battle's attackers and defenders.
func (a *Analyst) survivors(from, to board.Territory, attackers, defenders float32) *line {
	l := a.fork(&a.root)
	l.Armies[from], l.Armies[to] = min(attackers+1, eval.MostArmies), min(defenders, eval.MostArmies)
	return l
}

// Aftermath returns the outlook if the dice leave so many in the battle last engaged.
func (a *Analyst) Aftermath(attackers, defenders int) Outlook {
	e := &a.engaged
	l := a.survivors(e.from, e.to, float32(attackers), float32(defenders))
	defer a.release(l)
	plans := e.won
	if a.weary() {
		plans = plans[:1]
	}
	if defenders > 0 {
		plans = slices.Concat(e.lost, plans)
	}
	return a.bestOf(l, plans...)
}
