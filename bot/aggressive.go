package bot

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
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
	if v.Phase() != game.PhaseAttack {
		return a.decideOutsideAttack(v), nil
	}
	side := ground.Of(v)
	if side.Rules().Trench {
		return fanOut(v), nil
	}
	// Most often the strongest stack has a lone army next door, and no attack can be better.
	if land := side.Land(); len(land) == 1 && !side.Rules().Diceless {
		z := land[0]
		place, armies := z.Strongest(side.Ready(z))
		if easy := z.Near(place) & side.Lone(z); easy != 0 && armies > 0 {
			return game.AllIn(board.Territory(place), board.Territory(ground.Lowest(easy))), nil
		}
	}
	return bestAttack(v), nil
}

func (a *aggressive) decideOutsideAttack(v *game.View) game.Action {
	switch v.Phase() {
	case game.PhaseTrade, game.PhasePlace:
		if trade, ok := bestTrade(v); ok {
			return trade
		}
		if inTrenches(v) {
			return game.Place(widestFront(v), v.ToPlace())
		}
		return game.Place(strongestBorder(v), v.ToPlace())
	case game.PhaseFortify:
		return a.fortify(v)
	case game.PhaseClaim:
		return claim(v)
	case game.PhaseSetup:
		return game.Place(strongestBorder(v), 1)
	case game.PhaseDefend:
		return game.Defend(v.DefendingDice(v.Battle().To))
	case game.PhaseOccupy:
		b := v.Battle()
		if inTrenches(v) {
			return game.Occupy(max(v.Spare(b.From)/(1+easyTargets(v, b.From)), b.Dice))
		}
		return game.Occupy(v.Spare(b.From))
	}
	if v.ToPlace() > 0 {
		return game.Place(strongestBorder(v), v.ToPlace())
	}
	return a.next(v, a.strike)
}

// bestAttack returns the attack with the best advantage, the earliest of equals, or else ends the attacks.
func bestAttack(v *game.View) game.Action {
	side, stay := ground.Of(v), stayHome(v)
	from, to, best := board.None, board.None, stay
	for _, z := range side.Land() {
		for sources := side.Ready(z); sources != 0; sources &= sources - 1 {
			place := ground.Lowest(sources)
			armies := z.Armies[place]
			if targets, all := side.Targets(z, place); armies <= best || all && targets == 0 {
				continue
			}
			if target, defenders := side.Weakest(z, place); armies-defenders > best {
				from, to, best = z.Territory(place), target, armies-defenders
			}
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
	if best, _ := strongestSource(v, true); best != board.None {
		return best
	}
	for t := range v.Own() {
		if v.IsBorder(t) {
			return t
		}
	}
	return firstOwn(v)
}
