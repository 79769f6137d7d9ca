package draw

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// regions returns the continents, with their titles kept off the given sea lanes.
func (s *sheet) regions(lanes []curve) []Region {
	k := s.scale()
	paths := outlines(s.arcs, s.m.Continents(), func(t board.Territory) int { return int(s.m.ContinentOf(t)) }, k)
	waters := s.openWaters(lanes)
	regions := make([]Region, len(paths))
	for i, colour := range s.colourContinents() {
		c := board.Continent(i)
		title, given := s.titles[c]
		at, size := title.centre, title.size
		if !given {
			at, size = waters.claim(c)
		}
		regions[c] = Region{paths[c], colour, tenth(at.X * k), tenth(at.Y * k), tenth(size * k)}
	}
	return regions
}

func (s *sheet) middleOf(c board.Continent) (middle plane.Point) {
	for _, t := range s.m.Members(c) {
		middle = middle.Plus(s.centres[t].Times(1 / float64(len(s.m.Members(c)))))
	}
	return middle
}

// colourContinents gives each continent the colour that is least used around it.
func (s *sheet) colourContinents() []int {
	middles := make([]plane.Point, s.m.Continents())
	for c := range middles {
		middles[c] = s.middleOf(board.Continent(c))
	}
	meet := map[[2]board.Continent]bool{}
	for sides := range s.contacts {
		a, b := s.m.ContinentOf(sides[0]), s.m.ContinentOf(sides[1])
		meet[[2]board.Continent{min(a, b), max(a, b)}] = true
	}
	colours, nearness := make([]int, len(middles)), make([]float64, len(Colours().Continents))
	for c := range colours {
		clear(nearness)
		for other := range c {
			near := 1 / (1 + middles[c].Distance(middles[other])/s.counter)
			if meet[[2]board.Continent{board.Continent(other), board.Continent(c)}] {
				near += 1
			}
			nearness[colours[other]] = max(nearness[colours[other]], near)
		}
		colours[c] = slices.Index(nearness, slices.Min(nearness))
	}
	return colours
}
