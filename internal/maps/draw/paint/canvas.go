package paint

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// ink gives the colour at a pixel.
type ink func(x, y int) color.RGBA

// canvas is a picture, and the share of each pixel that the shape being drawn covers.
type canvas struct {
	*image.RGBA
	cover []float32
}

func newCanvas(width, height int) *canvas {
	return &canvas{image.NewRGBA(image.Rect(0, 0, width, height)), make([]float32, width*height)}
}

// around returns the canvas's pixels within a margin of some lines.
func (c *canvas) around(runs [][]plane.Point, margin float64) image.Rectangle {
	b := plane.Bounds(runs...)
	if b.Low.X > b.High.X {
		return image.Rectangle{}
	}
	return image.Rect(int(b.Low.X-margin-1), int(b.Low.Y-margin-1), int(b.High.X+margin+2), int(b.High.Y+margin+2)).Intersect(c.Rect)
}

// scans is how many lines through a row of pixels find a shape's edges.
const scans = 5

type crossing struct {
	x       float64
	winding int
}

func (c *canvas) fill(runs [][]plane.Point, evenOdd bool, colour ink, opacity float64) {
	area := c.around(runs, 0)
	lines := make([][]crossing, area.Dy()*scans)
	scanAt := func(y float64) int { return min(max(int(math.Ceil((y-float64(area.Min.Y))*scans-0.5)), 0), len(lines)) }
	for _, run := range runs {
		for i, a := range run {
			b, winding := run[(i+1)%len(run)], 1
			if a.Y > b.Y {
				a, b, winding = b, a, -1
			}
			for scan := scanAt(a.Y); scan < scanAt(b.Y); scan++ {
				y := float64(area.Min.Y) + (float64(scan)+0.5)/scans
				x := a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y)
				lines[scan] = append(lines[scan], crossing{min(max(x, 0), float64(c.Rect.Dx())), winding})
			}
		}
	}
	for scan, crossings := range lines {
		slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
		row, winding := c.cover[(area.Min.Y+scan/scans)*c.Rect.Dx():], 0
		for i := 0; i+1 < len(crossings); i++ {
			if winding += crossings[i].winding; winding == 0 || evenOdd && winding%2 == 0 {
				continue
			}
			from, to := crossings[i].x, crossings[i+1].x
			for x := int(from); float64(x) < to; x++ {
				row[x] += float32(min(to, float64(x+1))-max(from, float64(x))) / scans
			}
		}
	}
	c.blend(area, colour, opacity)
}

// stroke covers what lies within half the width of a line, which makes its ends and corners round.
func (c *canvas) stroke(runs [][]plane.Point, width float64, colour ink, opacity float64) {
	const longest = 24 // a slanting line has few of the pixels of its box
	for _, run := range runs {
		for i, b := range run[1:] {
			a := run[i]
			pieces := math.Ceil(a.Distance(b)/longest + 1e-9)
			for n := 0.0; n < pieces; n++ {
				c.coverNear(a.Towards(b, n/pieces), a.Towards(b, (n+1)/pieces), width)
			}
		}
	}
	c.blend(c.around(runs, width/2), colour, opacity)
}

func (c *canvas) coverNear(a, b plane.Point, width float64) {
	area, way := c.around([][]plane.Point{{a, b}}, width/2), b.Minus(a)
	perLength, reach, most := 1/max(way.Square(), 1e-12), width/2+0.5, float32(min(width, 1))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.cover[y*c.Rect.Dx():]
		for x := area.Min.X; x < area.Max.X; x++ {
			if row[x] >= most {
				continue
			}
			p := plane.Pt(float64(x)+0.5-a.X, float64(y)+0.5-a.Y)
			p = p.Minus(way.Times(min(max(p.Dot(way)*perLength, 0), 1)))
			if squared := p.Square(); squared < reach*reach {
				row[x] = max(row[x], min(float32(reach-math.Sqrt(squared)), most))
			}
		}
	}
}

// blend lays colour on what is covered, and clears the cover.
func (c *canvas) blend(area image.Rectangle, colour ink, opacity float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.cover[y*c.Rect.Dx():]
		for x := area.Min.X; x < area.Max.X; x++ {
			if row[x] == 0 {
				continue
			}
			share, over, pixel := min(row[x], 1)*float32(opacity), colour(x, y), c.Pix[c.PixOffset(x, y):]
			for i, v := range [4]uint8{over.R, over.G, over.B, over.A} {
				pixel[i] = uint8(float32(v)*share + float32(pixel[i])*(1-share*float32(over.A)/255) + 0.5)
			}
			row[x] = 0
		}
	}
}
