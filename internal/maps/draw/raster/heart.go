package raster

import "math"

// Heart is the pixel of a territory on which a counter sits best.
type Heart struct {
	X, Y int
	Room float64 // the distance to the territory's edge; 0 if it has no pixel
}

// Depths returns, for each pixel, the way to the nearest one that is sea or on a territory's edge.
func (g *Grid) Depths() []Offset {
	onEdge := make([]bool, len(g.Cells))
	for y := range g.H {
		for x, t := range g.Cells[y*g.W:][:g.W] {
			onEdge[y*g.W+x] = t == Sea || g.At(x-1, y) != t || g.At(x+1, y) != t || g.At(x, y-1) != t || g.At(x, y+1) != t
		}
	}
	return g.Nearest(func(i int) bool { return onEdge[i] })
}

// Hearts picks for each of count territories a pixel that is far from its edge
// and, among those nearly as far, close to its middle.
func (g *Grid) Hearts(count int) []Heart {
	sums := make([]struct{ x, y, area, best float64 }, count)
	for y := range g.H {
		for x, t := range g.Cells[y*g.W:][:g.W] {
			if t != Sea {
				s := &sums[t]
				s.x, s.y, s.area = s.x+float64(x), s.y+float64(y), s.area+1
			}
		}
	}
	hearts := make([]Heart, count)
	for i, way := range g.Depths() {
		t := g.Cells[i]
		if t == Sea {
			continue
		}
		s, room := &sums[t], math.Sqrt(float64(way.Square()))+0.5
		if room <= s.best {
			continue
		}
		x, y := i%g.W, i/g.W
		astray := math.Hypot(float64(x)+0.5-s.x/s.area, float64(y)+0.5-s.y/s.area) / math.Sqrt(s.area)
		if score := room / (1 + 0.8*astray); score > s.best {
			s.best, hearts[t] = score, Heart{x, y, room}
		}
	}
	return hearts
}
