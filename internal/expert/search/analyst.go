package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// Outlook is what to expect of a position or a plan, in two opinions.
type Outlook struct {
	Chances eval.Shares // among equals, by the analyst's own network
	Worth   float32     // to the seat, as the expert reckons
}

// Add adds another outlook, times a weight.
func (o *Outlook) Add(weight float32, other Outlook) {
	for side, chance := range other.Chances {
		o.Chances[side] += mul(weight, chance)
	}
	o.Worth += mul(weight, other.Worth)
}

// Analyst plans as the expert does, and judges each plan a second time, by a
// network for tables of equals. It follows one turn at a time, from [Analyst.Begin].
type Analyst struct {
	coach
	fair      *eval.Weights
	umpire    *eval.Judge
	recalled  Memory  // as the turn began
	haste     float32 // likewise
	course    []step  // the best plan lately found, from which the next search starts
	engaged   engagement
	guessed   eval.State // under fog: the position as last looked at
	seen      []bool     // and what was in sight
	scenarios []Scenario // of a simultaneous round
}

// NewAnalyst returns an analyst who gives chances by those weights.
func NewAnalyst(fair *eval.Weights) *Analyst {
	a := &Analyst{coach: coach{Player: New(Expert(DefaultEffort), eval.Tuned())}, fair: fair}
	// A player loses nothing by planning on to a distant hope, but advice would be named after it.
	a.leastSuccess = 0.1
	return a
}

// Begin turns to the present turn or round of a seat that must act, and forgets any other.
func (a *Analyst) Begin(v *game.View, names []string, recalled Memory) {
	_ = a.Start(v, game.Key{}) // it cannot fail
	a.view, a.names, a.recalled, a.haste = v, names, recalled, a.style.haste(v)
	a.course, a.engaged, a.scenarios = nil, engagement{}, nil
	if !a.umpire.Suits(v) {
		a.umpire = eval.For(v, a.fair)
	}
	a.see(v)
	a.noteSight(v)
}

// see makes the root the position in a view.
func (a *Analyst) see(v *game.View) {
	a.memory = a.recalled.clone()
	a.look(v)
	a.impatience = a.haste
	a.umpire.Brief(v)
}

func (a *Analyst) noteSight(v *game.View) {
	if !a.Rules.Fog {
		return
	}
	a.guessed.Copy(&a.root.State)
	a.seen = resized(a.seen, a.Map.Size())
	for t := range a.seen {
		a.seen[t] = v.Sees(board.Territory(t))
	}
}

// Follow looks at the turn as it now stands. Under fog it returns how the outlook
// is changed by the land that has come into sight, which is neither play nor luck.
func (a *Analyst) Follow() (news Outlook) {
	v := a.view
	if a.see(v); !a.Rules.Fog {
		return news
	}
	revealed, before := false, a.fork(&a.root)
	defer a.release(before)
	for t, seen := range a.seen {
		if !seen && v.Owner(board.Territory(t)) != v.Seat() {
			before.Owner[t], before.Armies[t] = a.guessed.Owner[t], a.guessed.Armies[t]
			revealed = revealed || v.Sees(board.Territory(t))
		}
	}
	if !revealed {
		a.root.State.Copy(&before.State)
		return news
	}
	a.noteSight(v)
	old := a.ponder(before, a.course)
	a.course = a.ponder(&a.root, old)
	news = a.bestOf(&a.root, nil, old, a.course)
	news.Add(-1, a.bestOf(before, nil, old, a.course))
	return news
}

// chances returns every seat's chance among equals, once the mover's turn is over.
func (a *Analyst) chances(s *eval.State) eval.Shares {
	equals := *s
	equals.Experts = eval.AllSides
	return a.umpire.Shares(&equals)
}

// forecast returns the outlook of following some steps for as long as they are
// possible, over all the ways that they can fail. The caller releases the line.
func (a *Analyst) forecast(start *line, steps []step) (o Outlook, end *line) {
	end = a.fork(start)
	a.witness = func(l *line) { o.Add(l.doubt, Outlook{Chances: a.chances(&l.State)}) }
	a.follow(end, steps, finalDoubt)
	a.witness = func(l *line) { o.Add(l.chance+l.doubt, Outlook{Chances: a.chances(&l.State)}) }
	end.worth = a.appraise(end)
	a.witness, o.Worth = nil, end.score()
	return o, end
}

// bestOf returns the outlook of the plan that the expert likes best.
func (a *Analyst) bestOf(start *line, plans ...[]step) (best Outlook) {
	for i, plan := range plans {
		if slices.ContainsFunc(plans[:i], func(earlier []step) bool { return slices.Equal(earlier, plan) }) {
			continue
		}
		o, end := a.forecast(start, plan)
		if a.release(end); i == 0 || o.Worth > best.Worth {
			best = o
		}
	}
	return best
}

// ponder returns a plan from a short search, which is shorter the more the turn has cost.
func (a *Analyst) ponder(start *line, hunch []step) []step {
	root := a.fork(start)
	defer a.release(root)
	root.steps, root.chance, root.banked, root.doubt = root.steps[:0], 1, 0, 0
	hunch = slices.DeleteFunc(slices.Clone(hunch), func(st step) bool {
		return st.kind == trade || st.kind == place && root.pool == 0 || st.kind == attack && a.Allied(root.Owner[st.to], root.Mover)
	})
	if a.weary() {
		return hunch[:min(len(hunch), 3)]
	}
	best := a.best([]*line{root}, hunch, max(a.effort/5, 6))
	defer a.release(best)
	return slices.Clone(best.steps)
}

// weary reports whether a turn has cost so much that the rest of it gets no searches.
func (a *Analyst) weary() bool { return a.examined > 30*a.effort }

// Ending returns the outlook of ending the turn, with that action, where [Analyst.Follow] last saw it.
func (a *Analyst) Ending(last game.Action) Outlook {
	if last.Kind() == game.KindFortify {
		a.root.Armies[last.From()] = max(a.root.Armies[last.From()]-float32(last.Amount()), 1)
		a.root.Armies[last.To()] += float32(min(last.Amount(), eval.MostArmies))
	}
	return a.bestOf(&a.root, nil)
}

// Victory returns the outlook of a game that the seat has won.
func (a *Analyst) Victory() (o Outlook) {
	for side := range eval.Unowned {
		if a.Allied(side, a.side) {
			o.Chances[side] = 1
		}
	}
	o.Worth = a.worthOf(eval.Won)
	return o
}
