package oddscmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

const (
	histogramRows  = 20
	histogramWidth = 40
	// rare is the chance below which outcomes share a bar, or get none.
	rare = 0.001
)

// survivors are the outcomes in which one side holds the territory, counted by
// that side's armies. They run from the attacker's best to its worst.
type survivors struct {
	side   string
	counts []survivorCount
	total  float64
}

type survivorCount struct {
	armies int
	p      float64
}

func survivorsOf(outcomes []odds.Outcome) (won, lost survivors) {
	won.side, lost.side = "attacker", "defender"
	for _, o := range outcomes {
		if o.Defenders == 0 {
			won.add(o.Attackers, o.P)
		} else {
			lost.add(o.Defenders, o.P)
		}
	}
	return won, lost
}

func (s *survivors) add(armies int, p float64) {
	s.total += p
	if n := len(s.counts); n > 0 && s.counts[n-1].armies == armies {
		s.counts[n-1].p += p
		return
	}
	s.counts = append(s.counts, survivorCount{armies, p})
}

// middle returns the first and last index left when at most tail is cut from each end.
func (s survivors) middle(tail float64) (first, last int) {
	last = len(s.counts) - 1
	for cut := s.counts[first].p; cut <= tail && first < last; cut += s.counts[first].p {
		first++
	}
	for cut := s.counts[last].p; cut <= tail && first < last; cut += s.counts[last].p {
		last--
	}
	return first, last
}

// span words the armies from one index to another: "3" or "3 to 7".
func (s survivors) span(first, last int) string {
	a, b := s.counts[first].armies, s.counts[last].armies
	if a == b {
		return text.Number(a)
	}
	return text.Number(min(a, b)) + " to " + text.Number(max(a, b))
}

func (s survivors) tellLikely(w *strings.Builder, when string) {
	if s.total < 1e-9 {
		return
	}
	if len(s.counts) == 1 {
		fmt.Fprintf(w, "%s, %s left.\n", when, text.Count(s.counts[0].armies, s.side+" is", s.side+"s are"))
		return
	}
	var mean float64
	for _, c := range s.counts {
		mean += float64(c.armies) * c.p / s.total
	}
	fmt.Fprintf(w, "%s, %s %ss are left on average, and %s at least 8 times in 10.\n",
		when, average(mean), s.side, s.span(s.middle(s.total/10)))
}

type histogramBar struct {
	armies, side string
	p            float64
}

// bars groups the counts by width, from the fewest armies up, so that a short
// bar comes at the tail. The bars at both ends also take the rare outcomes.
func (s survivors) bars(width int) (bars []histogramBar) {
	first, last := s.middle(rare)
	group := func(i int) int { return (s.counts[min(max(i, first), last)].armies - 1) / width }
	for from, to := 0, 0; from < len(s.counts); from = to {
		bar := histogramBar{side: s.side + "s"}
		for ; to < len(s.counts) && group(to) == group(from); to++ {
			bar.p += s.counts[to].p
		}
		a, b := s.counts[from].armies, s.counts[to-1].armies
		switch bar.armies = s.span(from, to-1); {
		case a == 1 && b == 1:
			bar.side = s.side + " "
		case to-from <= width:
		case min(a, b) >= max(s.counts[first].armies, s.counts[last].armies)-width+1:
			bar.armies = text.Number(min(a, b)) + " or more"
		default:
			bar.armies = "up to " + text.Number(max(a, b))
		}
		bars = append(bars, bar)
	}
	return bars
}

func tellHistogram(w *strings.Builder, sides ...survivors) {
	sides = slices.DeleteFunc(sides, func(s survivors) bool { return s.total < rare })
	counts := 0
	for _, s := range sides {
		first, last := s.middle(rare)
		counts += last - first + 1
	}
	if counts < 2 {
		return
	}
	var bars []histogramBar
	for _, s := range sides {
		bars = append(bars, s.bars(roundWidth((counts+histogramRows-1)/histogramRows))...)
	}
	labelWidth, tallest := 0, 0.0
	for _, bar := range bars {
		labelWidth, tallest = max(labelWidth, len(bar.armies)), max(tallest, bar.p)
	}
	fmt.Fprintln(w, "\nLeft standing:")
	for _, bar := range bars {
		block := "█"
		if strings.HasPrefix(bar.side, "defender") {
			block = "░"
		}
		line := fmt.Sprintf("  %*s %s %6s %s", labelWidth, bar.armies, bar.side, text.PercentRounded(bar.p, 1),
			strings.Repeat(block, int(math.Round(histogramWidth*bar.p/tallest))))
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

// roundWidth returns the first of 1, 2, 4, 10, 20, 40... that is at least n.
// Widths are even because results go by pairs, which odd bars would show as a comb.
func roundWidth(n int) int {
	for unit := 1; ; unit *= 10 {
		for _, width := range []int{unit, 2 * unit, 4 * unit} {
			if width >= n {
				return width
			}
		}
	}
}
