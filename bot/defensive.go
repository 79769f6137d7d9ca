package bot

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// The usual parameters of [Defensive].
const (
	DefaultRatio  = 2
	DefaultMargin = 3
)

// Defensive returns a strategy that attacks only from a territory where every
// adjacent enemy has at most 1/ratio of its armies and at least margin fewer.
// It shores up its most threatened borders, and leaves a source defended.
func Defensive(ratio float64, margin int) Strategy { return &defensive{ratio: ratio, margin: margin} }

type defensive struct {
	columns
	ratio  float64
	margin int
}

func (d *defensive) String() string {
	if d.ratio == DefaultRatio && d.margin == DefaultMargin {
		return "defensive"
	}
	return fmt.Sprintf("defensive:ratio=%g,margin=%d", d.ratio, d.margin)
}

func (d *defensive) Decide(v *game.View) (game.Action, error) {
	switch v.Phase() {
	case game.PhaseAttack:
		return d.attack(v), nil
	case game.PhaseTrade, game.PhasePlace:
		if trade, ok := bestTrade(v); ok {
			return trade, nil
		}
		return shoreUp(v, v.ToPlace()), nil
	case game.PhaseFortify:
		return d.fortify(v), nil
	case game.PhaseClaim:
		return claim(v), nil
	case game.PhaseSetup:
		return shoreUp(v, 1), nil
	case game.PhaseDefend:
		return game.Defend(v.DefendingDice(v.Battle().To)), nil
	case game.PhaseOccupy:
		b := v.Battle()
		return game.Occupy(advance(v, b.From, b.To, b.Dice)), nil
	}
	if v.ToPlace() > 0 {
		return shoreUp(v, v.ToPlace()), nil
	}
	return d.next(v, d.strike), nil
}

// safeTarget returns the weakest enemy of a territory that counts so many
// armies, provided that every one of them is significantly weaker.
func (d *defensive) safeTarget(v *game.View, from board.Territory, armies int) board.Territory {
	weakest, fewest := board.None, math.MaxInt
	for to := range v.Targets(from) {
		switch enemy := v.Armies(to); {
		case d.ratio*float64(enemy) > float64(armies) || armies-enemy < d.margin:
			return board.None
		case enemy < fewest:
			weakest, fewest = to, enemy
		}
	}
	return weakest
}

func (d *defensive) attack(v *game.View) game.Action {
	stay := stayHome(v)
	from, to, best := board.None, board.None, math.MinInt
	for source := range v.Sources() {
		armies := v.Armies(source) - stay
		if target := d.safeTarget(v, source, armies); target != board.None && armies-v.Armies(target) > best {
			from, to, best = source, target, armies-v.Armies(target)
		}
	}
	switch {
	case from == board.None:
		return game.EndAttack()
	case stay == 0: // it thinks again once it is down to the enemy's first strength
		return game.Blitz(from, to, min(v.Armies(to), v.Spare(from)-1))
	}
	return game.Assault(from, to, advance(v, from, to, overwhelming(v.Armies(to))))
}

func (d *defensive) strike(v *game.View, from board.Territory) {
	if to := d.safeTarget(v, from, v.Spare(from)); to != board.None {
		d.send(from, to, advance(v, from, to, overwhelming(v.Armies(to))))
	}
}

// advance returns how many armies go forward: the least that must, and then as
// many as leave the source a match for its other enemies, shared by threat.
func advance(v *game.View, from, to board.Territory, least int) int {
	spare, behind, ahead := v.Spare(from), threat(v, from, to), threat(v, to, from)
	forward := spare
	if behind > 0 {
		forward = min(spare+1-behind, int(float64(spare)*float64(ahead)/float64(ahead+behind)))
	}
	return min(max(forward, least), spare)
}

// threat returns the armies of the strongest enemy of t, leaving one neighbour aside.
func threat(v *game.View, t, aside board.Territory) (strongest int) {
	for enemy := range v.Targets(t) {
		if enemy != aside {
			strongest = max(strongest, v.Armies(enemy))
		}
	}
	return strongest
}

// shoreUp places armies on the border that is furthest behind its strongest
// enemy: enough to catch up with the next worst, and at least a third of them.
func shoreUp(v *game.View, armies int) game.Action {
	const none = math.MinInt / 2
	worst, deficit, next := firstOwn(v), none, none
	for t := range v.Own() {
		if !v.IsBorder(t) {
			continue
		}
		behind := threat(v, t, board.None) - v.Spare(t)
		next = max(next, min(behind, deficit))
		if behind > deficit {
			worst, deficit = t, behind
		}
	}
	if next == none {
		return game.Place(worst, armies)
	}
	return game.Place(worst, min(armies, max(deficit-next, (armies+2)/3)))
}
