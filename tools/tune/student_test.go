package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/internal/expert/eval"
)

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	luck, s := rand.New(rand.NewPCG(1, 1)), &student{net: untuned()}
	l := lesson{moment: &moment{features: make([]eval.Features, 3)}, target: [8]float32{0.7, 0.3}}
	for p := range l.moment.features {
		for i := range l.moment.features[p] {
			l.moment.features[p][i] = 4 * (luck.Float32() - 0.5)
		}
	}
	s.study([]lesson{l}, 0)
	loss := func() (bits float64) {
		var total float64
		for p, score := range s.net.Score(l.moment.features, new(eval.Activity)) {
			total, bits = total+math.Exp2(float64(score)), bits-float64(l.target[p]*score)
		}
		return bits + math.Log2(total)
	}
	var misses, slopes float64
	for i, row := range rows(&s.net) {
		const step = 0.001
		h := luck.IntN(eval.Width)
		before := loss()
		row[h] += step
		slope := (loss() - before) / step
		row[h] -= step
		misses, slopes = misses+math.Abs(slope-float64(rows(&s.gradient)[i][h])), slopes+math.Abs(slope)
	}
	if !(misses < 0.02*slopes) {
		t.Errorf("the gradient misses slopes of %v in all by %v", slopes, misses)
	}
}
