package search

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// claim picks the free territory that does best when the draft is played out from it.
func (p *Player) claim(v *game.View) game.Action {
	var free []candidateAttack
	for t := range board.Territory(p.Map.Size()) {
		if v.Owner(t) == game.Nobody {
			free = append(free, candidateAttack{to: t, promise: p.appeal(&p.root.State, p.root.Mover, t)})
		}
	}
	slices.SortStableFunc(free, func(a, b candidateAttack) int { return cmp.Compare(b.promise, a.promise) })
	// Playing a draft out costs about a position for each territory still free.
	drafts := 2 * p.effort / len(free)
	choices := free[:min(len(free), 1+drafts/6, 8)]
	best, most, seed := choices[0].to, float32(-1e9), p.random.next()
	for _, choice := range choices {
		var total float32
		luck := generator(seed)
		for i := 0; len(choices) > 1 && i < min(drafts/len(choices), 200); i++ {
			total += p.draft(v, free, choice.to, &luck)
		}
		if total > most {
			best, most = choice.to, total
		}
	}
	return game.Claim(best)
}

// appeal is high for a territory that builds towards a continent, or spoils a rival's.
func (s *search) appeal(state *eval.State, side eval.Side, t board.Territory) float32 {
	c := s.Map.ContinentOf(t)
	var held [eval.Unowned + 1]int
	for _, member := range s.Map.Members(c) {
		held[state.Owner[member]]++
	}
	size, own, free := len(s.Map.Members(c)), held[side], held[eval.Unowned]
	held[side], held[eval.Unowned] = 0, 0
	rival, rivals := slices.Max(held[:]), size-own-free
	appeal := float32(own+1) / float32(size*(free+2*rivals+1))
	if own == 0 && rival == rivals && rival > 0 {
		appeal += float32(rival) / float32(int64(2*size*free)*int64(free))
	}
	appeal = mul(appeal, float32(s.Map.Bonus(c)))
	for _, next := range s.Out[t] {
		if state.Owner[next] == side {
			appeal += 0.01
		}
	}
	return appeal
}

// draft plays out the claims after a first one, and returns the worth of the result.
func (p *Player) draft(v *game.View, free []candidateAttack, first board.Territory, luck *generator) float32 {
	l := p.fork(&p.root)
	defer p.release(l)
	left := p.places[:0]
	for _, f := range free {
		if f.to != first {
			left = append(left, f.to)
		}
	}
	p.places, l.pool = left, 0
	l.Owner[first], l.Armies[first] = l.Mover, 1
	for seat := v.Seat(); len(left) > 0; {
		if seat = (seat + 1) % game.Seat(v.Players()); !v.Alive(seat) {
			continue
		}
		pick, most := 0, float32(-1e9)
		for range 8 {
			i := luck.below(len(left))
			if appeal := p.appeal(&l.State, eval.Side(seat), left[i]); appeal > most {
				pick, most = i, appeal
			}
		}
		l.Owner[left[pick]], l.Armies[left[pick]] = eval.Side(seat), 1
		left[pick], left = left[len(left)-1], left[:len(left)-1]
	}
	for t, owner := range l.Owner {
		if owner != eval.Unowned && p.IsBorder(&l.State, board.Territory(t)) {
			l.Armies[t] += 2
		}
	}
	return p.appraiseStart(l)
}

// appraiseStart returns the worth of a line's position if the game began from it, with the first seat to move.
func (p *Player) appraiseStart(l *line) float32 {
	start := l.State
	start.Mover = eval.Unowned - 1
	p.examined++
	return p.worthOf(p.Weigh(&start, p.side))
}

// garrison plans where all the remaining set-up armies go, and places the next.
func (p *Player) garrison() game.Action {
	l := p.fork(&p.root)
	defer p.release(l)
	reserve := l.pool
	l.pool = 0
	// Rivals are taken to have as many left, and to add them where they have begun.
	var weights [eval.Unowned + 1]float32
	for t, owner := range l.Owner {
		weights[owner] += l.Armies[t] - 0.7
	}
	var fronts []candidateAttack
	for i, owner := range l.Owner {
		switch t := board.Territory(i); {
		case owner == l.Mover && p.IsBorder(&l.State, t):
			fronts = append(fronts, candidateAttack{to: t, promise: p.interest(&l.State, l.Mover, t) + l.Armies[t]})
		case owner != l.Mover && owner != eval.Unowned:
			l.Armies[t] += reserve * (l.Armies[t] - 0.7) / weights[owner]
		}
	}
	slices.SortStableFunc(fronts, func(a, b candidateAttack) int { return cmp.Compare(b.promise, a.promise) })
	fronts = fronts[:min(len(fronts), 4+p.effort/20)]
	if len(fronts) == 0 {
		fronts = append(fronts, candidateAttack{to: p.strongestBorder(&l.State)})
	}
	if p.style.Priorities != nil {
		return game.Place(fronts[p.random.below(1+p.random.below(len(fronts)))].to, 1)
	}
	// One army changes too little to judge, so the reserve goes in a few large shares.
	const shares = 4
	share, given := mul(reserve, 1.0/shares), make([]int, len(fronts))
	for range shares {
		best, most := 0, float32(-1e9)
		for i, f := range fronts {
			before := l.Armies[f.to]
			l.Armies[f.to] += share
			if worth := p.appraiseStart(l); worth > most {
				best, most = i, worth
			}
			l.Armies[f.to] = before
		}
		l.Armies[fronts[best].to] += share
		given[best]++
	}
	return game.Place(fronts[slices.Index(given, slices.Max(given))].to, 1)
}
