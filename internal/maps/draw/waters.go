package draw

import (
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// waters is a coarse copy of a sheet, in which titles look for room.
type waters struct {
	*sheet
	cell     float64 // pixels to a cell
	coarse   *raster.Grid
	taken    []bool
	shores   []berth   // for each cell, the nearest land, with its distance as the cost
	offshore [][]berth // for each continent, the sea cells that are nearer to it than to any other
}

type berth struct {
	x, y int
	cost float64
}

func (s *sheet) openWaters(lanes []curve) *waters {
	step := max(1, int(s.counter/4))
	coarse := s.grid.Resample(s.grid.W/step, s.grid.H/step, func(x, y int) (int, int) { return x*step + step/2, y*step + step/2 })
	w := &waters{s, float64(step), coarse, make([]bool, len(coarse.Cells)), make([]berth, len(coarse.Cells)), make([][]berth, s.m.Continents())}
	for i, way := range coarse.Nearest(func(i int) bool { return coarse.Cells[i] != raster.Sea }) {
		x, y := i%coarse.W, i/coarse.W
		shore := coarse.At(x+int(way.X), y+int(way.Y))
		distance := math.Sqrt(float64(way.Square())) * w.cell
		w.taken[i], w.shores[i] = distance <= w.cell, berth{x + int(way.X), y + int(way.Y), distance}
		if !w.taken[i] && shore != raster.Sea && distance < 8*s.counter {
			c := s.m.ContinentOf(shore)
			w.offshore[c] = append(w.offshore[c], berth{x, y, distance})
		}
	}
	for _, lane := range lanes {
		for t, steps := 0.0, 1+lane.from.Distance(lane.to)/w.cell; t <= steps; t++ {
			if p := lane.at(t / steps).Times(1 / w.cell); p.X >= 0 && p.Y >= 0 && int(p.X) < coarse.W && int(p.Y) < coarse.H {
				w.taken[int(p.Y)*coarse.W+int(p.X)] = true
			}
		}
	}
	return w
}

// claim finds and reserves room for a continent's title. The size is 0 if there is none.
func (w *waters) claim(c board.Continent) (at plane.Point, size float64) {
	middle := w.middleOf(c)
	place := func(b berth) plane.Point { return plane.Pt(float64(b.x)+0.5, float64(b.y)+0.5).Times(w.cell) }
	for _, share := range []float64{0.95, 0.8, 0.68} {
		size = share * w.counter
		halfW, halfH := int(titleWidth(w.m, c)*size/2/w.cell)+1, int(0.75*size/w.cell)+1
		best, least := berth{}, math.Inf(1)
		for _, b := range w.offshore[c] {
			if cost := place(b).Distance(middle); cost < least && w.vacant(b, halfW, halfH) {
				if cost += w.drift(c, b, halfW); cost < least {
					best, least = b, cost
				}
			}
		}
		if !math.IsInf(least, 1) {
			for y := best.y - halfH; y <= best.y+halfH; y++ {
				for x := best.x - halfW; x <= best.x+halfW; x++ {
					w.taken[y*w.coarse.W+x] = true
				}
			}
			return place(best), size
		}
	}
	return middle, 0
}

// drift weighs how little a title at b would seem to be c's. It is infinite if
// the title would lie far from c's shore, or as near to another's.
func (w *waters) drift(c board.Continent, b berth, halfW int) float64 {
	const samples, farthest = 7, 2.2
	own, foreign, sum := math.Inf(1), math.Inf(1), 0.0
	for i := range samples {
		shore := w.shores[b.y*w.coarse.W+b.x-halfW+2*halfW*i/(samples-1)]
		if t := w.coarse.At(shore.x, shore.y); t != raster.Sea && w.m.ContinentOf(t) == c {
			own, sum = min(own, shore.cost), sum+shore.cost
		} else {
			foreign, sum = min(foreign, shore.cost), sum+shore.cost+4*w.counter
		}
	}
	if own > farthest*w.counter || foreign < own {
		return math.Inf(1)
	}
	return 2 * sum / samples
}

func (w *waters) vacant(b berth, halfW, halfH int) bool {
	if b.x < halfW || b.y < halfH || b.x+halfW >= w.coarse.W || b.y+halfH >= w.coarse.H {
		return false
	}
	for y := b.y - halfH; y <= b.y+halfH; y++ {
		if slices.Contains(w.taken[y*w.coarse.W+b.x-halfW:][:2*halfW+1], true) {
			return false
		}
	}
	return true
}
