package raster

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
)

// sketch makes a grid of rows in which "." is sea and a digit is a territory.
func sketch(rows string) *Grid {
	lines := strings.Fields(rows)
	g := New(len(lines[0]), len(lines))
	for i, r := range strings.Join(lines, "") {
		if r != '.' {
			g.Cells[i] = board.Territory(r - '0')
		}
	}
	return g
}

func TestGridsAreReshaped(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		change              func(*Grid)
	}{
		{"grow", "0.......1", "000....11", func(g *Grid) { g.Grow(func(t board.Territory) int { return 2 - int(t) }) }},
		{"close", "..00..11...22..", "..000111...22..", func(g *Grid) { g.Close(1) }},
		{"open", ".00.111.", "....111.", func(g *Grid) { g.Open(1) }},
		{"part", "000111222", "0...11222", func(g *Grid) { g.Part(1, func(a, _ board.Territory) bool { return a == 0 }) }},
		{"despeckle", "000.000..0...1", "0000000......1", func(g *Grid) { g.Despeckle(2, 2) }},
	} {
		g := sketch(c.before)
		if c.change(g); !slices.Equal(g.Cells, sketch(c.after).Cells) {
			t.Errorf("%s: got %v, want %s", c.name, g.Cells, c.after)
		}
	}
}

func TestNearestFindsTheNearestTargetInEveryDirection(t *testing.T) {
	g := sketch("....... .0..... ....... ....... .....0. .......")
	for i, way := range g.Nearest(func(i int) bool { return g.Cells[i] == 0 }) {
		x, y := i%g.W, i/g.W
		want := min((x-1)*(x-1)+(y-1)*(y-1), (x-5)*(x-5)+(y-4)*(y-4))
		if way.Square() != want || g.At(x+int(way.X), y+int(way.Y)) != 0 {
			t.Errorf("from %d,%d the way is %v", x, y, way)
		}
	}
}
