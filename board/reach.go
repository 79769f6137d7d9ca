package board

import (
	"slices"

	"github.com/sortie/sortie/internal/text"
)

// graph lists, for each territory, those one step away.
type graph [][]Territory

// borders returns the draft's borders, and the same reversed.
func (d *draft) borders() (out, in graph) {
	out = make(graph, len(d.territories))
	for i, t := range d.territories {
		slices.Sort(t.Neighbours)
		out[i] = slices.Compact(t.Neighbours)
		d.territories[i].Neighbours = out[i]
	}
	return out, out.reversed()
}

func (g graph) reversed() graph {
	in := make(graph, len(g))
	for from, targets := range g {
		for _, to := range targets {
			in[to] = append(in[to], Territory(from))
		}
	}
	return in
}

func merge(a, b graph) graph {
	both := make(graph, len(a))
	for i := range both {
		both[i] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a[i], b[i]))))
	}
	return both
}

// walk returns start and then, nearest first, all that can be reached from it
// without entering what is already seen. It marks them as seen.
func (g graph) walk(seen []bool, start ...Territory) []Territory {
	found := slices.Clone(start)
	for _, t := range start {
		seen[t] = true
	}
	for i := 0; i < len(found); i++ {
		for _, n := range g[found[i]] {
			if !seen[n] {
				seen[n] = true
				found = append(found, n)
			}
		}
	}
	return found
}

// checkOnePiece refuses every piece of the map but the largest.
func (d *draft) checkOnePiece(borders graph) bool {
	var pieces [][]Territory
	seen := make([]bool, len(borders))
	for t := range borders {
		if !seen[t] {
			pieces = append(pieces, borders.walk(seen, Territory(t)))
		}
	}
	slices.SortStableFunc(pieces, func(a, b []Territory) int { return len(b) - len(a) })
	for _, piece := range pieces[1:] {
		who := d.quoted(int(piece[0]))
		if len(piece) > 1 {
			who += " and " + text.Count(len(piece)-1, "other territory", "other territories")
		}
		d.consequence(d.territories[piece[0]].line, "the map is in separate pieces: no border joins %s to the rest", who)
	}
	return len(pieces) == 1
}

// checkReach warns, with one example, if one-way borders keep some territory from some other.
func (d *draft) checkReach(out, in graph) {
	for reversed, g := range []graph{out, in} {
		seen := make([]bool, len(g))
		g.walk(seen, 0)
		if missed := slices.Index(seen, false); missed >= 0 {
			from, to := 0, missed
			if reversed == 1 {
				from, to = to, from
			}
			d.warn(d.territories[missed].line, "one-way borders leave no route from %s to %s, so a game may last until the round cap",
				d.quoted(from), d.quoted(to))
			return
		}
	}
}
