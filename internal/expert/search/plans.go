package search

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// Plan is the rest of a turn, or a set of orders, as an [Analyst] offers it.
type Plan struct {
	Outlook
	// Actions are those of a turn in which each attack wins with the usual losses.
	Actions []game.Action
	// Open is set if they stop early, at cards or land that the seat cannot see yet.
	Open    bool
	Success float32 // the chance that every attack wins
	Reason  string
	Targets []board.Territory
	// TradeStake is what it would lose by keeping the set that it trades, or by trading the one that it keeps.
	TradeStake float32

	end *eval.State // the position that it is expected to leave, in a turn
}

// candidate is a plan before it is put into actions and words.
type candidate struct {
	Outlook
	opening []game.Action // what the phase demands before anything is planned
	end     *line
}

// opinions returns an outlook's two opinions for the seat. The expert's is
// scaled back to the size of a chance where its haste has outgrown that.
func (a *Analyst) opinions(o Outlook) (own, experts float32) {
	return o.Chances[a.side], o.Worth / max(1, 1+a.haste-a.style.Push)
}

// merit ranks plans. It takes both opinions, since their errors differ.
func (a *Analyst) merit(o Outlook) float32 {
	own, experts := a.opinions(o)
	return own + experts
}

// Shortfall returns by how much chance one outlook is worse for the seat than another.
// The analyst's network gives the figure, within bounds that the expert's opinion sets: at
// most twice what the expert sees, and at least what it sees, up to a few points.
func (a *Analyst) Shortfall(better, worse Outlook) float32 {
	const mostOnTrust = 0.025
	chance, worth := a.opinions(better)
	own, experts := a.opinions(worse)
	own, experts = chance-own, max(worth-experts, 0)
	least := experts / eval.Sqrt(1+mul(experts/mostOnTrust, experts/mostOnTrust))
	return max(min(max(own, least), 2*experts, chance, 1), 0)
}

// Plans returns up to so many plans that differ in their targets or their trade, the best
// first, and at least one. The turn or round must be as [Analyst.Begin] saw it.
func (a *Analyst) Plans(most int) (plans []Plan) {
	v := a.view
	if v.Phase() == game.PhaseOrders {
		return a.orderPlans(most)
	}
	var found []candidate
	openings := a.openings(v)
	for _, opening := range openings {
		stage := a.staged(opening)
		a.see(stage.View(v.Seat()))
		budget := 3 * a.effort / len(openings)
		for range most {
			more := a.candidatesFor(stage.View(v.Seat()), opening, budget)
			found, budget = append(found, more...), a.effort/len(openings)
			// One search finds variations on one idea, so the next must do without its first attack.
			if !a.ground(slices.MinFunc(more, a.compare).firstAttack().from) {
				break
			}
		}
	}
	slices.SortStableFunc(found, a.compare)
	a.course = slices.Clone(found[0].end.steps)
	var kept []candidate
	for _, c := range found {
		// A plan is left out if the two opinions disagree about its place.
		if len(kept) < most && !slices.ContainsFunc(kept, func(k candidate) bool { return k.resembles(c) || k.Chances[a.side] < c.Chances[a.side] }) {
			kept, plans = append(kept, c), append(plans, a.spellOut(c))
		}
	}
	for _, c := range found {
		a.release(c.end)
	}
	a.see(v)
	a.examined = 0
	return plans
}

// compare puts the better candidate first.
func (a *Analyst) compare(x, y candidate) int {
	return cmp.Compare(a.merit(y.Outlook), a.merit(x.Outlook))
}

// ground forbids attacks from a territory until the next look, and reports whether there was one to forbid.
func (a *Analyst) ground(t board.Territory) bool {
	if t == board.None {
		return false
	}
	if len(a.sources) == 0 {
		a.sources = slices.Repeat([]bool{true}, a.Map.Size())
	}
	a.sources[t] = false
	return true
}

func (c candidate) firstAttack() step {
	for _, st := range c.end.steps {
		if st.kind == attack {
			return step{kind: attack, from: st.from, to: st.to}
		}
	}
	return step{from: board.None}
}

// resembles reports whether two plans are too alike for both to be shown. They must
// differ in their trade, or else in their first attack and a third of their conquests.
func (c candidate) resembles(other candidate) bool {
	if c.end.Traded != other.end.Traded || !slices.Equal(c.opening, other.opening) {
		return false
	}
	if len(withoutFortify(c.end.steps)) == 0 {
		return slices.Equal(c.end.steps, other.end.steps)
	}
	conquests, differences := 0, 0
	for _, st := range c.end.steps {
		if st.kind == attack {
			conquests++
		}
	}
	for t, owner := range c.end.Owner {
		if owner != other.end.Owner[t] {
			differences++
		}
	}
	return c.firstAttack() == other.firstAttack() || 3*differences < max(conquests, 1)
}

// staged returns a game like the one in view, after some legal actions that need no dice.
func (a *Analyst) staged(actions []game.Action) *game.Game {
	stage := new(game.Game)
	stage.Sample(a.view, game.Key{})
	for _, action := range actions {
		_ = stage.Apply(a.view.Seat(), action)
	}
	return stage
}

// openings returns the ways worth trying to move into a conquest, each with the trades that are then forced.
func (a *Analyst) openings(v *game.View) [][]game.Action {
	openings := [][]game.Action{nil}
	if v.Phase() == game.PhaseOccupy {
		least, most := v.Battle().Dice, v.Spare(v.Battle().From)
		openings = nil
		for _, armies := range slices.Compact([]int{most, max(most-a.keep(), least), (least + most + 1) / 2, least}) {
			openings = append(openings, []game.Action{game.Occupy(armies)})
		}
	}
	for i := range openings {
		stage := a.staged(openings[i])
		for now := stage.View(v.Seat()); now.Phase() == game.PhaseTrade; {
			set, _, _ := a.bestSet(now)
			if stage.Apply(v.Seat(), game.Trade(set)) != nil {
				break
			}
			openings[i] = append(openings[i], game.Trade(set))
		}
	}
	return openings
}

// roots returns the root and, if a set may be traded, the root with that done.
func (a *Analyst) roots(v *game.View) []*line {
	roots := []*line{a.fork(&a.root)}
	if _, pays, bonusOn := a.bestSet(v); pays > 0 {
		if roots = append(roots, a.trading(&a.root, float32(pays))); bonusOn != board.None {
			roots[1].Armies[bonusOn] += 2
		}
	}
	return roots
}

func rootOf(roots []*line, steps []step) *line {
	if len(steps) > 0 && steps[0].kind == trade {
		return roots[1]
	}
	return roots[0]
}

// candidatesFor searches the root, which is the position in a view. One of the plans makes no attack.
func (a *Analyst) candidatesFor(v *game.View, opening []game.Action, budget int) (found []candidate) {
	roots := a.roots(v)
	defer a.release(roots...)
	a.prepare(budget)
	if v.Phase() != game.PhaseFortify && v.Phase() != game.PhaseOver {
		a.explore(roots, nil, budget)
	}
	lines := slices.Clone(a.finalists.lines)
	for _, root := range roots {
		a.prepare(0)
		a.standStill(root)
		lines = append(lines, a.finalists.lines...)
	}
	note := func(l *line) {
		o, end := a.forecast(rootOf(roots, l.steps), l.steps)
		found = append(found, candidate{o, opening, end})
	}
	for i, l := range lines {
		if l.pool == 0 && len(l.steps) == 0 {
			note(l)
		}
		a.limit = a.examined + budget/(6+6*i)
		l = a.polish(rootOf(roots, l.steps), a.withFortify(l, 4))
		note(l)
		a.release(l)
	}
	return found
}

// Standstill returns the outlook of a turn or round without an attack, as [Analyst.Begin] saw it.
func (a *Analyst) Standstill() Outlook {
	if a.view.Phase() == game.PhaseOrders {
		o, _ := a.rehearsed(a.holding(), a.trials())
		return o
	}
	defer a.see(a.view)
	a.see(a.staged(a.openings(a.view)[0]).View(a.view.Seat()))
	return a.bestOf(&a.root, nil)
}
