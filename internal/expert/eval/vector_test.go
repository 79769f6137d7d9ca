package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
)

func TestRowsAddUpToTheSameBitsOnEveryCPU(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 1))
	for count := range 70 {
		factors, rows := make([]float32, count), make([]Row, count+1)
		for i := range rows {
			for h := range Width {
				rows[i][h] = float32(luck.NormFloat64())
			}
		}
		copy(factors, slices.Concat(rows[0][:], rows[count][:], rows[count/2][:]))
		for _, floor := range []float32{0, NoFloor} {
			got, want := rows[count], rows[count]
			got.Add(factors, rows, floor)
			if addRowsPortably(&want, factors, rows, floor); got != want {
				t.Fatalf("%d rows give %v, want %v", count, got, want)
			}
		}
	}
}

func TestArmiesMarchAlikeOnEveryCPU(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 1))
	for size := 1; size < 50; size++ {
		in, got := make([][]board.Territory, size), make([]post, size)
		for i := range got {
			for range luck.IntN(5) {
				in[i] = append(in[i], board.Territory(luck.IntN(size)))
			}
			got[i] = post{own: nowhere, toll: luck.Int32N(100)}
			if lane := luck.IntN(6); lane < len(lanes{}) {
				got[i].own[lane] = luck.Int32N(300) - grain
			}
			got[i].leave = got[i].own
		}
		want := slices.Clone(got)
		sweep(newTour(in), got)
		if sweepPortably(newTour(in), want); !slices.Equal(got, want) {
			t.Fatalf("%d territories give %v, want %v", size, got, want)
		}
	}
}
