package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

const (
	keptGenerations = 50  // whose games are learned from
	studiedGames    = 20  // for each game played
	momentsPerGame  = 16  // about the most, so that long games do not crowd out the rest
	batchSize       = 128 // moments
)

// untuned returns a network that plays by rule of thumb, with a hidden layer that has no say yet.
func untuned() eval.Net {
	net, luck := eval.Net{Direct: *eval.Seasoned()}, rand.New(rand.NewPCG(2, 2))
	for i := range net.In {
		for h := range net.In[i] {
			net.In[i][h] = float32(luck.IntN(301)-150) / 1000
		}
	}
	return net
}

// parameters lists a network's weights.
func parameters(net *eval.Net) (list []*float32) {
	add := func(weights []float32) {
		for i := range weights {
			list = append(list, &weights[i])
		}
	}
	add(net.Direct[:])
	add(net.Out[:])
	for i := range net.In {
		add(net.In[i][:])
	}
	return list
}

// learn improves the run's network. The one that plays is a moving average of
// the one that learns, which is steadier.
func (r *run) learn(weights *eval.Weights) error {
	first, playing := *weights, &weights[r.family]
	s, luck := newStudent(*playing), rand.New(rand.NewChaCha8(r.seed.Derive("study", 0)))
	var kept []*history
	for generation := range r.generations {
		games := make([][]*history, r.games)
		err := r.inParallel(r.games, func(i int) (err error) {
			games[i], err = r.practise(generation*r.games+i, weights, &first)
			return err
		})
		if err != nil {
			return err
		}
		played := slices.Concat(games...)
		r.report(generation, played, playing)
		kept = append(kept, played...)
		kept = kept[max(len(kept)-keptGenerations*len(played), 0):]
		var moments []*moment
		for range min(3*len(kept), studiedGames*len(played)) {
			h := pick(luck, kept...)
			h.aim(playing, float32(r.memory))
			for m := range h.moments {
				if luck.IntN(len(h.moments)) < momentsPerGame {
					moments = append(moments, &h.moments[m])
				}
			}
		}
		luck.Shuffle(len(moments), func(i, j int) { moments[i], moments[j] = moments[j], moments[i] })
		rate := float32(r.rate) * float32(5*r.generations-4*generation) / float32(5*r.generations)
		average := parameters(playing)
		for ; len(moments) >= batchSize; moments = moments[batchSize:] {
			s.study(moments[:batchSize], rate)
			for i, w := range average {
				*w += eval.Mul(0.004, *s.weights[i]-*w)
			}
		}
		if r.draft != "" {
			if err := save(r.draft, weights); err != nil {
				return err
			}
		}
	}
	return nil
}

// report prints how long a generation's games were, and how well the network foresaw their winners.
func (r *run) report(generation int, played []*history, net *eval.Net) {
	var moments, capped, won int
	var squares, count float64
	for _, h := range played {
		if moments += len(h.moments); h.winner == game.Nobody {
			capped++
			continue
		}
		if len(h.moments) > 0 && game.Seat(h.moments[0].sides[len(h.moments[0].features)-1]) == h.winner {
			won++
		}
		for _, m := range h.moments {
			for i, chance := range m.chances(net) {
				if i < len(m.features) && game.Seat(m.sides[i]) == h.winner {
					chance--
				}
				squares += float64(chance * chance)
			}
			count++
		}
	}
	fmt.Fprintf(r.log, "generation %d: learners lasted %d rounds, won %d%%, were capped in %d%%; Brier score %.3f\n",
		generation+1, moments/len(played), 100*won/len(played), 100*capped/len(played), squares/count)
}

// student lowers a network's cross-entropy by the Adam method.
type student struct {
	net, gradient   eval.Net
	weights, slopes []*float32
	mean, square    []float32
	warmth          float32 // rises to 1 as square fills
}

func newStudent(net eval.Net) *student {
	s := &student{net: net}
	s.weights, s.slopes = parameters(&s.net), parameters(&s.gradient)
	s.mean, s.square = make([]float32, len(s.weights)), make([]float32, len(s.weights))
	return s
}

func (s *student) study(batch []*moment, rate float32) {
	const decay = 0.04
	s.gradient = eval.Net{}
	for _, m := range batch {
		s.blame(m)
	}
	s.warmth += eval.Mul(0.005, 1-s.warmth)
	for i, w := range s.weights {
		slope := *s.slopes[i]
		s.mean[i] += eval.Mul(0.1, slope-s.mean[i])
		s.square[i] += eval.Mul(0.005, eval.Mul(slope, slope)-s.square[i])
		*w -= eval.Mul(rate, s.mean[i]/eval.Sqrt(s.square[i]/s.warmth+1e-6)+eval.Mul(decay, *w))
	}
}

// blame adds one moment's part to the gradient.
func (s *student) blame(m *moment) {
	var hidden [game.MaxPlayers][eval.Hidden]float32
	var chances [game.MaxPlayers]float32
	for p := range m.features {
		chances[p] = s.net.Activate(&m.features[p], &hidden[p])
	}
	eval.Chances(chances[:len(m.features)])
	for p := range m.features {
		miss := chances[p] - m.target[p]
		var back [eval.Hidden]float32
		for h, output := range hidden[p] {
			if s.gradient.Out[h] += eval.Mul(miss, output); output > 0 {
				back[h] = miss * s.net.Out[h]
			}
		}
		for i, x := range m.features[p] {
			s.gradient.Direct[i] += eval.Mul(miss, x)
			row := &s.gradient.In[i]
			for h := range row {
				row[h] += eval.Mul(x, back[h])
			}
		}
	}
}
