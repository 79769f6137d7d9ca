package text

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestChancesReadAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		p              float64
		percent, short string
	}{
		{0, "0%", "0%"},
		{1e-300, "<0.001%", "<1%"},
		{0.00004, "0.004%", "<1%"},
		{0.0004, "0.04%", "<1%"},
		{0.56759, "56.8%", "57%"},
		{0.9996, "99.96%", ">99%"},
		{0.99992362659888, "99.992%", ">99%"},
		{1 - 0x1p-53, ">99.999%", ">99%"},
		{1, "100%", "100%"},
	} {
		if percent, short := Percent(c.p), PercentRounded(c.p, 0); percent != c.percent || short != c.short {
			t.Errorf("%v reads %s and %s, want %s and %s", c.p, percent, short, c.percent, c.short)
		}
	}
}

func TestAnOpenChanceNeverReadsAsZeroOrAHundred(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := math.Pow(10, rapid.Float64Range(-15, -0.3).Draw(t, "exponent"))
		for _, shown := range []string{Percent(small), Percent(1 - small), PercentRounded(small, 0), PercentRounded(1-small, 0)} {
			n, err := strconv.ParseFloat(strings.Trim(shown, "<>%"), 64)
			if err != nil || n <= 0 || n >= 100 {
				t.Fatalf("%v or its complement reads %s", small, shown)
			}
		}
	})
}
