package layout

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Mask writes 1 for each action that is legal in a view, and 0 for the others.
func (l *Layout) Mask(v *game.View, mask []byte) {
	clear(mask)
	if !v.MustAct(v.Seat()) {
		return
	}
	// Most steps fall in these two phases, where there are quicker ways than all the choices.
	switch phase := v.Phase(); {
	case phase == game.PhaseAttack:
		l.maskAttacks(v, mask)
	case phase == game.PhaseFortify && !l.fortifiesPairs:
		l.maskFortifications(v, mask)
	default:
		for choice := range v.Choices() {
			if b, place, ok := l.locate(v, choice.Action); ok {
				b.allow(mask, place)
			}
		}
	}
}

func (b block) allow(mask []byte, place int) {
	for s := range size(b.sizes) {
		mask[b.number(place, s)] = 1
	}
}

func (l *Layout) maskAttacks(v *game.View, mask []byte) {
	for from := range v.Sources() {
		if v.WeakestTarget(from) != board.None {
			l.maskBorders(v, mask, l.attack, from, true)
		}
	}
	mask[l.End()] = 1
}

func (l *Layout) maskFortifications(v *game.View, mask []byte) {
	for from := range v.Sources() {
		l.maskBorders(v, mask, l.fortify, from, false)
	}
	mask[l.End()] = 1
}

// maskBorders allows both sizes of a move to each neighbour that is hostile, or to each that is not.
func (l *Layout) maskBorders(v *game.View, mask []byte, b block, from board.Territory, hostile bool) {
	first := b.start + l.firstBorder[from]
	for i, to := range l.Map.Neighbours(from) {
		var legal byte
		if v.Hostile(to) == hostile {
			legal = 1
		}
		mask[first+i], mask[first+i+b.places] = legal, legal
	}
}

// locate returns the block and place of the actions that do what a does, in
// whatever amount, if the layout has any.
func (l *Layout) locate(v *game.View, a game.Action) (b block, place int, ok bool) {
	switch a.Kind() {
	case game.KindPlace, game.KindClaim:
		return l.place, int(a.To()), true
	case game.KindOccupy:
		return l.occupy, 0, true
	case game.KindTrade:
		return l.trade, 0, true
	case game.KindEndAttack, game.KindEndTurn, game.KindSeal:
		return l.end, 0, true
	case game.KindAttack, game.KindAllIn, game.KindBlitz, game.KindAssault:
		b = l.attack
	case game.KindSend:
		b = l.send
	case game.KindSupport:
		b = l.support[after(v, a.Ally())]
	case game.KindFortify:
		if b = l.fortify; l.fortifiesPairs {
			return b, int(a.From())*l.Map.Size() + int(a.To()), true
		}
	default:
		return b, 0, false
	}
	i, borders := slices.BinarySearch(l.Map.Neighbours(a.From()), a.To())
	return b, l.firstBorder[a.From()] + i, borders && b.sizes > 0
}

// Nearest returns the legal action that comes closest to a strategy's legal
// move. A placement or a column is never overshot, so further steps can complete it.
func (l *Layout) Nearest(v *game.View, a game.Action) int {
	b, place, ok := l.locate(v, a)
	switch kind := a.Kind(); {
	case !ok, kind == game.KindFortify && v.Phase() == game.PhaseAttack:
		return l.End()
	case kind == game.KindAttack, kind == game.KindBlitz:
		return b.number(place, half)
	}
	best, gap := b.number(place, all), -1
	for s := range size(b.sizes) {
		over := l.Action(v, int64(b.number(place, s))).Amount() - a.Amount()
		if off := max(over, -over); (over <= 0 || !AddsUp(a)) && (gap < 0 || off < gap) {
			best, gap = b.number(place, s), off
		}
	}
	return best
}

// AddsUp reports whether an action does the same when it is played in parts.
func AddsUp(a game.Action) bool {
	return a.Kind() == game.KindPlace || a.Kind() == game.KindSend || a.Kind() == game.KindSupport
}
