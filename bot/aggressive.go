package bot

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Aggressive returns a strategy that attacks, all-in, for as long as some
// adjacent enemy is weaker, always with the best advantage. It trades whenever
// it can, places everything on its strongest border territory, and fortifies
// from its strongest inner one.
func Aggressive() Strategy { return new(aggressive) }

type aggressive struct {
	columns
	targets []board.Territory
}

func (*aggressive) String() string { return "aggressive" }

func (a *aggressive) Decide(v *game.View) (game.Action, error) {
	switch v.Phase() {
	case game.PhaseAttack:
		if inTrenches(v) {
			return fanOut(v), nil
		}
		return a.attack(v), nil
	case game.PhaseTrade, game.PhasePlace:
		if trade, ok := bestTrade(v); ok {
			return trade, nil
		}
		if inTrenches(v) {
			return game.Place(widestFront(v), v.ToPlace()), nil
		}
		return game.Place(strongestBorder(v), v.ToPlace()), nil
	case game.PhaseFortify:
		return a.fortify(v), nil
	case game.PhaseClaim:
		return claim(v), nil
	case game.PhaseSetup:
		return game.Place(strongestBorder(v), 1), nil
	case game.PhaseDefend:
		return game.Defend(mostDefenceDice(v)), nil
	case game.PhaseOccupy:
		b := v.Battle()
		if inTrenches(v) {
			return game.Occupy(max(v.Spare(b.From)/(1+easyTargets(v, b.From)), b.Dice)), nil
		}
		return game.Occupy(v.Spare(b.From)), nil
	}
	if v.ToPlace() > 0 {
		return game.Place(strongestBorder(v), v.ToPlace()), nil
	}
	return a.next(v, a.strike), nil
}

func (*aggressive) attack(v *game.View) game.Action {
	stay, fewest := stayHome(v), 1 // the fewest armies that a target can have
	if v.Territories(game.Nobody) > 0 {
		fewest = 0
	}
	from, to, best := board.None, board.None, stay
	for source := range v.Sources() {
		armies := v.Armies(source)
		if armies-fewest <= best {
			continue
		}
		if target := v.WeakestTarget(source); target != board.None && armies-v.Armies(target) > best {
			from, to, best = source, target, armies-v.Armies(target)
		}
	}
	switch {
	case from == board.None:
		return game.EndAttack()
	case stay == 0:
		return game.AllIn(from, to)
	}
	return game.Assault(from, to, v.Spare(from))
}

// strike sends twice the defenders, or all it can, to each neighbour from the
// weakest up for as long as it has more, and shares what is left among them.
// Sending whole stacks at one target would lead to endless chases.
func (a *aggressive) strike(v *game.View, from board.Territory) {
	spare := v.Spare(from)
	a.targets = slices.Grow(a.targets[:0], v.Map().Size())
	for to := range v.Targets(from) {
		if v.Armies(to) < spare {
			a.targets = append(a.targets, to)
		}
	}
	slices.SortStableFunc(a.targets, func(x, y board.Territory) int { return v.Armies(x) - v.Armies(y) })
	surplus, struck := spare, 0
	for ; struck < len(a.targets) && v.Armies(a.targets[struck]) < surplus; struck++ {
		surplus = max(0, surplus-overwhelming(v.Armies(a.targets[struck])))
	}
	for i, to := range a.targets[:struck] {
		armies := min(spare, overwhelming(v.Armies(to))+(surplus+struck-1-i)/struck)
		a.send(from, to, armies)
		spare -= armies
	}
}

// overwhelming is the force that beats so many defenders without loss, under Schmittberger's rule.
func overwhelming(defenders int) int { return max(2*defenders, 1) }

// strongestBorder returns the border territory with the most armies, the
// earliest of equals, or any own territory where one-way borders leave none.
func strongestBorder(v *game.View) board.Territory {
	best, most := board.None, 1
	for t := range v.Sources() {
		if v.Armies(t) > most && v.IsBorder(t) {
			best, most = t, v.Armies(t)
		}
	}
	if best != board.None {
		return best
	}
	for t := range v.Own() {
		if v.IsBorder(t) {
			return t
		}
	}
	return firstOwn(v)
}
