package search

import (
	"math/bits"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/expert/eval"
)

// samples is the number of guesses at the others' orders that a [sketch] faces at once.
const samples = 16

// lineUp holds each side's traffic in each sample.
type lineUp [eval.Unowned][samples]traffic

// sampled holds a number of armies for each sample.
type sampled [samples]int64

// sketch is a rough model of a round for one seat, in which every battle has two
// parties and the result is priced territory by territory. A change of orders
// is therefore judged from the few territories that it touches.
type sketch struct {
	*roadMap
	*orderWriter
	prices
	fields   []field           // by territory
	reach    []board.Territory // its own territories, and those that it can enter
	doubling int64             // all ones if a wide margin spares the winner's armies, and else 0
	flow     traffic
	oncoming []sampled        // by road of the seat's
	opposed  []bool           // likewise: whether any sample has armies oncoming
	held     [][samples]int32 // by continent: the members that the seat's side is left with
	edit
}

// field is the battle for one territory, in each sample.
type field struct {
	friends, foes sampled
	ours          bool  // at the start
	calm          bool  // it is ours, and no sample has an invader
	crowded       int64 // the samples in which a teammate attacks it, if the two would fight each other
	garrison      int64 // the sum of the friends, if it is ours
	own           []int // the seat's roads into it
	result
}

// result is how a field ends.
type result struct {
	worth int64  // over all samples
	won   uint32 // a bit for each sample
}

func newSketch(m *roadMap, w *orderWriter) *sketch {
	s := &sketch{
		roadMap: m, orderWriter: w, prices: w.newPrices(), fields: make([]field, len(m.free)), flow: make(traffic, len(m.roads)),
		oncoming: make([]sampled, len(m.roads)), opposed: make([]bool, len(m.roads)), held: make([][samples]int32, w.Map.Continents()),
	}
	if w.Rules.Combat != combat.Rognlie {
		s.doubling = -1
	}
	side := eval.Side(w.view.Seat())
	for t := range s.fields {
		f := &s.fields[t]
		f.own = slices.DeleteFunc(slices.Clone(m.into[t]), func(i int) bool { return m.roads[i].owner != side })
		if f.ours = w.Allied(w.state.Owner[t], side); len(f.own) > 0 {
			s.reach = append(s.reach, board.Territory(t))
		} else if f.ours {
			s.note(board.Territory(t), result{won: 1<<samples - 1})
		}
	}
	return s
}

// face sets what the others do. The fields keep their old results until [sketch.adopt].
func (s *sketch) face(others *lineUp) {
	side := eval.Side(s.view.Seat())
	for _, t := range s.reach {
		var garrison, invaders sampled
		f := &s.fields[t]
		for k := range garrison {
			garrison[k] = s.fixed[t]
		}
		f.friends = sampled{}
		for _, i := range s.into[t] {
			r, force := &s.roads[i], &invaders
			switch {
			case r.owner == side || r.owner == eval.Unowned:
				continue
			case s.Allied(r.owner, s.state.Owner[t]):
				force = &garrison
			case s.Allied(r.owner, side):
				force = &f.friends
			}
			var column sampled
			for k, flow := range &others[r.owner] {
				column[k] = flow[i]
				force[k] += flow[i]
			}
			if r.against >= 0 {
				s.oncoming[r.against], s.opposed[r.against] = column, column != sampled{}
			}
		}
		if f.ours {
			f.friends, f.foes, f.calm, f.garrison = garrison, invaders, invaders == sampled{}, 0
			for _, armies := range &garrison {
				f.garrison += armies
			}
			continue
		}
		f.crowded = 0
		for k := range garrison {
			if f.foes[k] = max(garrison[k], invaders[k]); f.friends[k] > 0 && s.Rules.Combat != combat.Coalition {
				f.crowded++
			}
		}
	}
}

// survivors returns what is left of a force that meets another on the way. Like the
// loop in [sketch.fight], it is [combat.Duel] in a form that needs no branch.
func survivors(force, enemy, doubling int64) int64 {
	lead := max(force-enemy, 0)
	return lead + min(enemy&doubling, lead)
}

// fight returns how the battle for a territory ends, with the seat's present traffic.
func (s *sketch) fight(t board.Territory) (r result) {
	f, doubling := &s.fields[t], s.doubling
	friends, foes := &f.friends, &f.foes
	var sent, tie int64
	var rest sampled // of the side whose columns meet others on the way
	for _, i := range f.own {
		armies := s.flow[i]
		if armies == 0 || !s.opposed[i] {
			sent += armies
			continue
		}
		for k, enemy := range &s.oncoming[i] {
			rest[k] = friends[k] + survivors(armies, enemy, doubling)
		}
		friends = &rest
	}
	if f.ours {
		tie = 1
		for i := s.first[t] + 1; i < s.first[t+1]; i++ {
			if armies := s.flow[i]; armies > 0 && s.opposed[i] {
				for k, enemy := range &s.oncoming[i] {
					rest[k] = foes[k] - enemy + survivors(enemy, armies, doubling)
				}
				foes = &rest
			}
		}
	}
	p := &s.territories[t]
	if f.calm {
		return result{p.army*(f.garrison+samples*sent) + p.land*samples, 1<<samples - 1}
	}
	var kept, all int64
	for k := range samples {
		own, enemy := friends[k]+sent, foes[k]
		weaker, wins := min(own, enemy), (enemy-own-tie)>>63
		lead := own + enemy - 2*weaker
		left := max(lead+min(weaker&doubling, lead), 1)
		kept, all, r.won = kept+left&wins, all+left, r.won<<1-uint32(wins)
	}
	r.worth = p.army*(kept-2*f.crowded*sent) - p.enemy*(all-kept) + p.land*int64(bits.OnesCount32(r.won))
	return r
}

// note records a field's result, and returns what that gains, continents included.
func (s *sketch) note(t board.Territory, r result) (gain int64) {
	f := &s.fields[t]
	if changed := f.won ^ r.won; changed != 0 {
		c := s.Map.ContinentOf(t)
		for held, worths := &s.held[c], s.continents[c]; changed != 0; changed &= changed - 1 {
			k := bits.TrailingZeros32(changed)
			gain -= worths[held[k]]
			held[k] += int32(r.won>>k&1)*2 - 1
			gain += worths[held[k]]
		}
	}
	gain += r.worth - f.worth
	f.result = r
	return gain
}

// adopt makes the seat's part of some traffic its own, and returns what that gains over the last.
func (s *sketch) adopt(flow traffic) (gain int64) {
	s.copyOwn(s.flow, flow)
	for _, t := range s.reach {
		gain += s.note(t, s.fight(t))
	}
	return gain
}

// adoptOrders is [sketch.adopt] for orders.
func (s *sketch) adoptOrders(o orders) (gain int64) {
	s.enter(s.flow, s.own, o)
	return s.adopt(s.flow)
}

// written returns the seat's traffic as orders.
func (s *sketch) written() orders { return s.orders(s.flow, s.own) }

func (s *sketch) copyOwn(to, from traffic) {
	for _, t := range s.own {
		copy(s.leaving(to, t), s.leaving(from, t))
	}
}
