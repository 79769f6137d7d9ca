package text

import (
	"math"
	"strconv"
)

// Percent writes p, from 0 to 1, as "56.8%". It adds up to two decimals where
// one would show 0.0% or 100.0%, and beyond that writes "<0.001%" or
// ">99.999%". Only 0 is "0%", and only 1 is "100%".
func Percent(p float64) string {
	decimals := 1
	for decimals < 3 && 100*min(p, 1-p) < math.Pow10(-decimals) {
		decimals++
	}
	return PercentRounded(p, decimals)
}

// PercentRounded is Percent with a fixed number of decimals, for narrow places. With
// none it gives "57%", "<1%" and ">99%".
func PercentRounded(p float64, decimals int) string {
	format := func(percent float64) string { return strconv.FormatFloat(percent, 'f', decimals, 64) + "%" }
	switch step := math.Pow10(-decimals); {
	case p <= 0:
		return "0%"
	case p >= 1:
		return "100%"
	case 100*p < step:
		return "<" + format(step)
	case 100*(1-p) < step:
		return ">" + format(100-step)
	}
	return format(100 * p)
}
