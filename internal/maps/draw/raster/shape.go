package raster

import (
	"slices"

	"github.com/sortie/sortie/board"
)

// Grow extends each territory into the sea by as many pixels as reach gives for it.
func (g *Grid) Grow(reach func(board.Territory) int) {
	for i, way := range g.Nearest(func(i int) bool { return g.Cells[i] != Sea }) {
		if g.Cells[i] != Sea {
			continue
		}
		if t := g.At(i%g.W+int(way.X), i/g.W+int(way.Y)); t != Sea && way.Square() <= reach(t)*reach(t) {
			g.Cells[i] = t
		}
	}
}

// Close fills the gaps and inlets that are narrower than twice the radius.
func (g *Grid) Close(radius int) {
	before := slices.Clone(g.Cells)
	g.Grow(func(board.Territory) int { return radius })
	for i, way := range g.Nearest(func(i int) bool { return g.Cells[i] == Sea }) {
		if way.Square() <= radius*radius {
			g.Cells[i] = before[i]
		}
	}
}

// Open sinks the spits of land that are narrower than twice the radius, and rounds corners.
func (g *Grid) Open(radius int) {
	toSea := g.Nearest(func(i int) bool { return g.Cells[i] == Sea })
	for i, way := range g.Nearest(func(i int) bool { return toSea[i].Square() > radius*radius }) {
		if way.Square() > radius*radius {
			g.Cells[i] = Sea
		}
	}
}

// Part digs a channel, twice the radius wide, wherever two territories touch that are to be apart.
func (g *Grid) Part(radius int, apart func(a, b board.Territory) bool) {
	before := &Grid{g.W, g.H, slices.Clone(g.Cells)}
	for y := range g.H {
		for x, a := range before.Cells[y*g.W:][:g.W] {
			if a == Sea {
				continue
			}
			for _, b := range [2]board.Territory{before.At(x+1, y), before.At(x, y+1)} {
				if b != a && b != Sea && apart(a, b) {
					g.Disc(x, y, radius, func(cell *board.Territory) {
						if *cell == a || *cell == b {
							*cell = Sea
						}
					})
				}
			}
		}
	}
}

// patch is a connected set of pixels with one owner.
type patch struct {
	owner, beside board.Territory // beside is the owner of some pixel next to it: the sea if possible
	area          int
}

// Despeckle gives islands of fewer than island pixels, and lakes of fewer than
// lake, to what surrounds them. A territory's largest piece always stays.
func (g *Grid) Despeckle(island, lake int) {
	patches, patchOf := g.patches()
	largest := map[board.Territory]int{}
	for _, p := range patches {
		largest[p.owner] = max(largest[p.owner], p.area)
	}
	for i, p := range patches {
		if p.area < largest[p.owner] && (p.owner == Sea && p.area < lake || p.owner != Sea && p.area < island) {
			patches[i].owner = p.beside
		}
	}
	for i := range g.Cells {
		g.Cells[i] = patches[patchOf[i]-1].owner
	}
}

// patches returns every patch, and for each pixel the number of its patch, from 1.
func (g *Grid) patches() ([]patch, []int32) {
	var patches []patch
	var stack [][2]int32
	patchOf := make([]int32, len(g.Cells))
	for start, owner := range g.Cells {
		if patchOf[start] != 0 {
			continue
		}
		p, number := patch{owner: owner, beside: owner}, int32(len(patches)+1)
		patchOf[start] = number
		for stack = append(stack, [2]int32{int32(start % g.W), int32(start / g.W)}); len(stack) > 0; p.area++ {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, step := range [4][2]int32{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
				x, y := int(at[0]+step[0]), int(at[1]+step[1])
				if uint(x) >= uint(g.W) || uint(y) >= uint(g.H) {
					continue
				}
				if i := y*g.W + x; g.Cells[i] != owner && (p.beside == owner || g.Cells[i] == Sea) {
					p.beside = g.Cells[i]
				} else if g.Cells[i] == owner && patchOf[i] == 0 {
					patchOf[i] = number
					stack = append(stack, [2]int32{int32(x), int32(y)})
				}
			}
		}
		patches = append(patches, p)
	}
	return patches, patchOf
}
