package search

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// recent is the number of samples that show a seat's latest orders. Answering a
// little ahead of the average keeps the bouts from going round in circles.
const recent = 3

// sparring looks for a round's equilibrium by fictitious play. In each bout every seat
// answers a sample of what the others did in earlier ones. The answers, taken
// together, are a mixture that leaves little to gain by knowing it.
type sparring struct {
	*roadMap
	random   *generator
	sketches [eval.Unowned]*sketch // nil for a seat that is out
	bouts    []traffic
	// expected is what each seat is expected to order, and trust in how many of the samples.
	expected traffic
	trust    [eval.Unowned]int
}

// newSparring takes some scenarios for its first bouts.
func (p *Player) newSparring(openings []Scenario) *sparring {
	s := &sparring{roadMap: newRoadMap(&p.Geography, &p.blank, &p.root.State), random: &p.random}
	for seat := range game.Seat(p.blank.Referee().Players()) {
		if v := p.blank.View(seat); v.Alive(seat) {
			s.sketches[seat] = newSketch(s.roadMap, p.newOrderWriter(v, &p.root))
		}
	}
	for i := range openings {
		s.bouts = append(s.bouts, s.trafficOf(&openings[i]))
	}
	return s
}

func (s *sparring) trafficOf(scenario *Scenario) traffic {
	flow := make(traffic, len(s.roads))
	for side, k := range s.sketches {
		if k != nil {
			s.enter(flow, k.own, scenario[side])
		}
	}
	return flow
}

// bout has each seat answer the others, with so many tries for each of its territories.
// A seat goes on from its last answer, or from an earlier one if that now does better.
func (s *sparring) bout(tries int) {
	last, next, others := s.bouts[len(s.bouts)-1], make(traffic, len(s.roads)), s.sample(recent)
	for side, k := range s.sketches {
		if k == nil {
			continue
		}
		if s.trust[side] == samples {
			k.copyOwn(next, s.expected)
			continue
		}
		k.face(&others)
		if k.adopt(last); k.adopt(oneOf(s.random, s.bouts...)) < 0 {
			k.adopt(last)
		}
		k.climb(tries)
		k.copyOwn(next, k.flow)
	}
	s.bouts = append(s.bouts, next)
}

// answer improves each of a seat's plans against all the bouts so far, taken in turn.
func (s *sparring) answer(seat game.Seat, plans []orders, tries int) {
	var others lineUp
	for side := range others {
		for i := range samples {
			others[side][i] = s.bouts[i%len(s.bouts)]
		}
	}
	k := s.sketches[seat]
	k.face(&others)
	for i, plan := range plans {
		k.adoptOrders(plan)
		k.climb(tries)
		plans[i] = k.written()
	}
}

// sample guesses each side's traffic: as expected, as in the last bout in so many samples, and from the mixture.
func (s *sparring) sample(latest int) (others lineUp) {
	for side, k := range s.sketches {
		if k == nil {
			continue
		}
		drawn, trust := &others[side], s.trust[side]
		unmixed := trust + latest*(samples-trust)/samples
		for i := range drawn {
			switch {
			case i < trust:
				drawn[i] = s.expected
			case i < unmixed:
				drawn[i] = s.bouts[len(s.bouts)-1]
			default:
				drawn[i] = s.draw(i-unmixed, samples-unmixed)
			}
			j := s.random.below(i + 1)
			drawn[i], drawn[j] = drawn[j], drawn[i]
		}
	}
	return others
}

// draw returns a bout from one of so many equal parts of the mixture, which leaves out the earliest.
func (s *sparring) draw(part, parts int) traffic {
	mixed := s.bouts[len(s.bouts)*2/5:]
	return mixed[(part*len(mixed)+s.random.below(len(mixed)))/parts]
}

// scenario returns one sample as the orders of every seat but one.
func (s *sparring) scenario(others *lineUp, sample int, but game.Seat) (scenario Scenario) {
	for side, k := range s.sketches {
		if k != nil && game.Seat(side) != but {
			scenario[side] = s.orders(others[side][sample], k.own)
		}
	}
	return scenario
}
