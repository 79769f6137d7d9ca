package main

import (
	"math"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// rows lists a network's weights.
func rows(net *eval.Net) []*eval.Row {
	list := []*eval.Row{&net.Out}
	for b := range eval.Banks {
		for _, layer := range [][]eval.Row{net.First[b][:], net.Own[b][:], net.Others[b][:]} {
			for i := range layer {
				list = append(list, &layer[i])
			}
		}
	}
	return list
}

// student lowers a network's cross-entropy by the Adam method.
type student struct {
	net, gradient, mean, square eval.Net
	warmth                      float32 // rises to 1 as square fills

	activity              eval.Activity
	ownBack, othersBack   [eval.Banks][eval.Width]eval.Row // the second layer's weights, transposed
	first, second, common ledger
}

// ledger holds a layer's inputs and the errors of its outputs, until there are
// enough of them to make a long sum for each weight.
type ledger struct {
	inputs [eval.FeatureCount][ledgerLength]float32
	errors [eval.Banks][ledgerLength]eval.Row
	count  int
}

const ledgerLength = 72

func (l *ledger) note(first int, inputs []float32) {
	for i, x := range inputs {
		l.inputs[first+i][l.count] = x
	}
}

// settle adds to the gradient of the weights from some inputs to a bank of units.
func (l *ledger) settle(gradient []eval.Row, first, bank int) {
	for i := range gradient {
		gradient[i].Add(l.inputs[first+i][:l.count], l.errors[bank][:], eval.NoFloor)
	}
}

// study takes one step on a batch of lessons.
func (s *student) study(batch []lesson, rate float32) {
	const decay = 0.03
	s.gradient = eval.Net{}
	for b := range eval.Banks {
		for i := range eval.Width {
			for h := range eval.Width {
				s.ownBack[b][h][i], s.othersBack[b][h][i] = s.net.Own[b][i][h], s.net.Others[b][i][h]
			}
		}
	}
	for i := range batch {
		if s.blame(&batch[i]); s.first.count > ledgerLength-game.MaxPlayers {
			s.settle()
		}
	}
	s.settle()
	s.warmth += eval.Mul(0.005, 1-s.warmth)
	slopes, means, squares, cold := rows(&s.gradient), rows(&s.mean), rows(&s.square), 1/s.warmth
	for i, weights := range rows(&s.net) {
		mean, square := means[i], squares[i]
		for h, slope := range slopes[i] {
			// The offsets keep an idle unit's numbers from shrinking to where CPUs are slow.
			mean[h] += eval.Mul(0.1, slope-mean[h]+1e-12)
			square[h] += eval.Mul(0.005, eval.Mul(slope, slope)-square[h]+1e-12)
			weights[h] -= eval.Mul(rate, mean[h]/eval.Sqrt(eval.Mul(square[h], cold)+1e-6)+eval.Mul(decay, weights[h]))
		}
	}
}

func (s *student) settle() {
	for b := range eval.Banks {
		s.first.settle(s.gradient.First[b][:], 0, b)
		s.second.settle(s.gradient.Own[b][:], b*eval.Width, 0)
		s.common.settle(s.gradient.Others[b][:], b*eval.Width, 0)
	}
	s.first.count, s.second.count, s.common.count = 0, 0, 0
}

// blame notes one lesson's part in the gradient.
func (s *student) blame(l *lesson) {
	a, features := &s.activity, l.moment.seenWith(l.experts)
	misses := s.net.Score(features, a)
	eval.Chances(misses)
	var shares [game.MaxPlayers]float32
	errors := s.second.errors[0][s.second.count:][:len(features)]
	for p := range features {
		misses[p], shares[p] = misses[p]-l.target[p], 1
		errors[p] = eval.Row{}
		errors[p].Add(misses[p:p+1], []eval.Row{s.net.Out}, eval.NoFloor)
		silence(&errors[p], &a.Second[p])
	}
	s.gradient.Out.Add(misses, a.Second[:], eval.NoFloor)
	total := &s.common.errors[0][s.common.count]
	*total = eval.Row{}
	total.Add(shares[:len(features)], errors, eval.NoFloor)
	var shared [eval.Banks]eval.Row // each player's part of the error of the mean
	for b := range eval.Banks {
		s.common.note(b*eval.Width, a.Mean[b][:])
		var whole [1]eval.Row
		whole[0].Add(total[:], s.othersBack[b][:], eval.NoFloor)
		shared[b].Add([]float32{1 / float32(len(features))}, whole[:], eval.NoFloor)
	}
	s.common.count++
	for p := range features {
		s.first.note(0, features[p][:])
		for b := range eval.Banks {
			s.second.note(b*eval.Width, a.First[b][p][:])
			back := &s.first.errors[b][s.first.count]
			*back = shared[b]
			back.Add(errors[p][:], s.ownBack[b][:], eval.NoFloor)
			silence(back, &a.First[b][p])
		}
		s.first.count++
		s.second.count++
	}
}

// silence clears the errors of the units that gave no output.
func silence(errors, outputs *eval.Row) {
	for h := range outputs {
		// All ones for a positive output. A branch here would be mispredicted half of the time.
		mask := uint32(-int32(math.Float32bits(outputs[h])) >> 31)
		errors[h] = math.Float32frombits(math.Float32bits(errors[h]) & mask)
	}
}
