package layout

import (
	"math/bits"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// Mask writes 1 for each action that is legal in a view, and 0 for the others.
func (l *Layout) Mask(v *game.View, mask []byte) {
	clear(mask)
	for _, number := range l.Legal(v, nil) {
		mask[number] = 1
	}
}

// Legal appends the number of each action that is legal in a view, once.
func (l *Layout) Legal(v *game.View, numbers []int32) []int32 {
	if !v.MustAct(v.Seat()) {
		return numbers
	}
	// Most steps fall in these phases, where there are quicker ways than all the choices.
	switch phase, side := v.Phase(), ground.Of(v); {
	case phase == game.PhaseAttack:
		for _, z := range side.Land() {
			numbers = l.alongBorders(side, z, side.Borders(z, side.Ready(z)), l.attack, true, numbers)
		}
		return l.end.allow(numbers, 0)
	case phase == game.PhaseFortify && !l.fortifiesPairs:
		for _, z := range side.Land() {
			numbers = l.alongBorders(side, z, side.Sources(z), l.fortify, false, numbers)
		}
		return l.end.allow(numbers, 0)
	case phase == game.PhaseOccupy:
		return l.occupy.allow(numbers, 0)
	case phase == game.PhasePlace:
		for t := range side.Land().All(side.Ours) {
			numbers = l.place.allow(numbers, int(t))
		}
		if canTrade(v) {
			return l.trade.allow(numbers, 0)
		}
		return numbers
	}
	return l.legalChoices(v, numbers)
}

func (l *Layout) legalChoices(v *game.View, numbers []int32) []int32 {
	last := -1
	for choice := range v.Choices() {
		if b, place, ok := l.locate(v, choice.Action); ok && b.start+place != last { // every trade has one number
			numbers, last = b.allow(numbers, place), b.start+place
		}
	}
	return numbers
}

func (b block) allow(numbers []int32, place int) []int32 {
	first, step := int32(b.start+place), int32(b.places)
	return append(numbers, first, first+step, first+2*step)[:len(numbers)+b.sizes]
}

// alongBorders allows the moves from some of a zone's places to each neighbour that is hostile, or to each that is not.
func (l *Layout) alongBorders(side *ground.Side, z *ground.Zone, sources uint64, b block, hostile bool, numbers []int32) []int32 {
	for ; sources != 0; sources &= sources - 1 {
		place := ground.Lowest(sources)
		border := l.firstBorder[z.Territory(place)]
		for _, part := range z.Adjacent(place) {
			for ends := part.Places & (side.Ours(side.Land()[part.Zone]) ^ -bit(hostile)); ends != 0; ends &= ends - 1 {
				numbers = b.allow(numbers, border+bits.OnesCount64(part.Places&(ends&-ends-1)))
			}
			border += bits.OnesCount64(part.Places)
		}
	}
	return numbers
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
