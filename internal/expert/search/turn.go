package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// think replaces the plan, spending a share of what is left of the turn's effort.
func (p *Player) think(percent int, roots ...*line) {
	best := p.best(roots, p.plan, max((p.effort-p.examined)*percent/100, p.effort/50, 6))
	p.plan, p.promised, p.expected = slices.Clone(best.steps), best.chance, p.expected[:0]
	p.release(best)
	l := p.fork(roots[0])
	if len(p.plan) > 0 && p.plan[0].kind == trade {
		p.release(l)
		l = p.fork(roots[1])
	}
	for i, st := range p.plan {
		p.expected = append(p.expected, l.Armies[st.from])
		p.follow(l, p.plan[i:i+1], anyDoubt)
	}
	p.release(l)
}

func (p *Player) done() { p.plan, p.expected = p.plan[1:], p.expected[1:] }

// next reports whether the plan goes on with that kind of step.
func (p *Player) next(kind stepKind) bool { return len(p.plan) > 0 && p.plan[0].kind == kind }

// reinforce trades and places, as the first steps of a plan for the whole turn.
func (p *Player) reinforce(v *game.View) game.Action {
	set, pays, bonusOn := p.bestSet(v)
	if v.Phase() == game.PhaseTrade || p.style.Rash && pays > 0 {
		p.plan = nil
		return game.Trade(set)
	}
	if p.lapses.scatter > 0 && pays == 0 {
		return p.scatter(v)
	}
	if !p.placesAll(v) {
		p.plan = nil
		if pays == 0 {
			p.think(55, &p.root)
		} else {
			traded := p.trading(&p.root, float32(pays))
			if bonusOn != board.None {
				traded.Armies[bonusOn] += 2
			}
			p.think(65, &p.root, traded)
			p.release(traded)
		}
	}
	if p.next(trade) {
		p.done()
		return game.Trade(set)
	}
	return p.nextPlacement(v.ToPlace())
}

// nextPlacement takes one territory's armies from the plan, when so many are left to place.
func (p *Player) nextPlacement(left int) game.Action {
	if !p.next(place) {
		return game.Place(p.strongestBorder(&p.root.State), left)
	}
	to, armies := p.plan[0].to, 0
	for i := 0; i < len(p.plan) && p.plan[i].kind == place; i++ {
		if p.plan[i].to == to {
			armies += int(p.plan[i].amount)
			p.plan, p.expected = slices.Delete(p.plan, i, i+1), slices.Delete(p.expected, i, i+1)
			i--
		}
	}
	if !p.next(place) {
		armies = left
	}
	return game.Place(to, min(max(armies, 1), left))
}

// placesAll reports whether the plan begins by placing just the armies that there are.
func (p *Player) placesAll(v *game.View) bool {
	var total float32
	for _, st := range p.plan {
		if st.kind != place {
			break
		}
		if total += st.amount; !v.Allied(v.Owner(st.to), v.Seat()) {
			return false
		}
	}
	return total == p.root.pool
}

// bestSet picks the set to trade, if any may be: the one that pays most, counting
// the armies for an own territory, and that spends the fewest wild cards.
func (p *Player) bestSet(v *game.View) (best [3]board.Card, pays int, bonusOn board.Territory) {
	bonusOn = board.None
	if !v.MayTrade() {
		return best, 0, bonusOn
	}
	most := float32(-1)
	for set, value := range v.Sets() {
		merit, on, use := float32(value), board.None, float32(0)
		for i, card := range set {
			face := v.Map().Face(card)
			if face.Symbol == board.Wild {
				merit -= 1.5
			}
			if t := face.Territory; t != board.None && v.Owner(t) == v.Seat() {
				u := 1 + p.root.Armies[t]/(p.root.Armies[t]+20)
				if p.IsBorder(&p.root.State, t) {
					u++
				}
				if u > use {
					set[0], set[i], on, use = set[i], set[0], t, u
				}
			}
		}
		if merit += use; merit > most {
			best, pays, bonusOn, most = set, value, on, merit
		}
	}
	return best, pays, bonusOn
}

// advance makes the plan's next attack, planning anew if the dice have upset it.
func (p *Player) advance(v *game.View) game.Action {
	if p.next(attack) && v.Owner(p.plan[0].to) == v.Seat() {
		p.done()
	}
	if !p.onCourse() {
		p.think(35, &p.root)
	}
	if !p.next(attack) {
		return p.finish(v)
	}
	st := p.plan[0]
	attackers, defenders := v.Spare(st.from), v.Armies(st.to)
	var action game.Action
	switch {
	case p.Rules.Combat != combat.Rolled:
		action = game.Assault(st.from, st.to, p.commitment(attackers, defenders, st.amount))
	case p.style.Rash:
		action = game.Blitz(st.from, st.to, 0)
	case p.promised > 0.97:
		action = game.Blitz(st.from, st.to, min(attackers-1, max(2, defenders*2/3, attackers-2*defenders-6)))
	default: // it thinks again after losses that would change the odds
		action = game.Blitz(st.from, st.to, min(attackers-1, max(2, attackers-defenders/2-2)))
	}
	if v.Check(action) != nil {
		return p.finish(v)
	}
	return action
}

// onCourse reports whether the plan's next attack still has about the armies it was planned with.
func (p *Player) onCourse() bool {
	if !p.next(attack) {
		return false
	}
	l := p.fork(&p.root)
	defer p.release(l)
	if !p.follow(l, p.plan, anyDoubt) {
		return false
	}
	if p.examined > p.effort {
		return l.chance > p.promised-0.15
	}
	off := p.root.Armies[p.plan[0].from] - p.expected[0]
	return l.chance > 0.97 && len(p.plan) > 3 || l.chance > p.promised-0.05 && max(off, -off) < 1+mul(0.1, p.expected[0])
}

// occupy tries several numbers of armies against the rest of the plan.
func (p *Player) occupy(v *game.View) game.Action {
	b := v.Battle()
	least, most := b.Dice, v.Spare(b.From)
	planned := most
	if p.next(attack) && p.plan[0].to == b.To {
		planned = min(max(most-max(int(mul(float32(most), p.plan[0].amount)+0.5), p.keep()), least), most)
		p.done()
	} else {
		p.plan = nil
	}
	options := []int{planned, most, least, (least + most) / 2, most - 1, (least + 3*most) / 4, (3*least + most) / 4, most - 2}
	if len(p.plan) > 4 || p.lapses.impulsive || p.style.Priorities != nil || p.examined > 2*p.effort+50 {
		return game.Occupy(planned)
	}
	total := p.root.Armies[b.From]
	for hand := &p.root.Cards[p.root.Mover]; *hand > 5; *hand -= 3 {
		p.root.pool += p.SetValue(p.root.Traded)
		p.root.Traded++
	}
	best, highest := planned, float32(-1)
	for i, armies := range options[:min(len(options), 4+p.effort/100)] {
		if armies < least || armies > most || slices.Contains(options[:i], armies) {
			continue
		}
		moved := min(float32(armies), total-1)
		p.root.Armies[b.From], p.root.Armies[b.To] = total-moved, moved
		if l := p.replay(&p.root, p.plan); l != nil {
			if l.score() > highest {
				best, highest = armies, l.score()
			}
			p.release(l)
		}
	}
	return game.Occupy(best)
}

// finish ends the turn, with the best fortifying move if any helps.
func (p *Player) finish(v *game.View) game.Action {
	if p.plan = nil; p.lapses.forgets {
		return game.EndTurn()
	}
	l := p.fork(&p.root)
	defer p.release(l)
	if p.style.Priorities == nil {
		l.worth = p.appraise(l)
		p.withFortify(l, 3+p.effort/400)
	} else if st, found := p.march(l); found {
		l.steps = append(l.steps, st)
	}
	if len(l.steps) > 0 {
		st := l.steps[0]
		spare := v.Spare(st.from)
		if move := game.Fortify(st.from, st.to, spare-int(mul(float32(spare), st.amount))); v.Check(move) == nil {
			return move
		}
	}
	return game.EndTurn()
}
