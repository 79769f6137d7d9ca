package apportion

import (
	"math"
	"slices"
	"testing"
)

func TestWhenAllSurviveEachGetsBackWhatItSentHoweverMany(t *testing.T) {
	for _, sent := range [][]int{{5, 1, 3}, {math.MaxInt - 7, 7}, {7, math.MaxInt - 7}} {
		total, shares := 0, make([]int, len(sent))
		for _, n := range sent {
			total += n
		}
		Share(total, func(i int) int { return sent[i] }, -1, shares)
		if !slices.Equal(shares, sent) {
			t.Errorf("%v sent, and %v returned", sent, shares)
		}
	}
}
