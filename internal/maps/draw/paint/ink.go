package paint

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

func parseColour(hex string) (color.RGBA, error) {
	digits, _ := strings.CutPrefix(hex, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return color.RGBA{}, fmt.Errorf("the colour %q is not known", hex)
	}
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, nil
}

// ink returns what a fill or a stroke names, for a shape: nil if that is "none".
func (p *painter) ink(name string, shape *outline) ink {
	if name == "none" {
		return nil
	}
	switch source := p.referred(name); {
	case source != nil && source.name == "radialGradient":
		return p.gradient(source, shape)
	case source != nil && source.name == "pattern":
		return p.pattern(source, shape.toPixels)
	}
	colour, err := parseColour(name)
	p.note(err)
	return func(int, int) color.RGBA { return colour }
}

// gradient runs between its first and its last stop, from the middle of the shape.
func (p *painter) gradient(n *node, shape *outline) ink {
	first, last := n.children[0], n.children[len(n.children)-1]
	inner, err := parseColour(first.attributes["stop-color"])
	p.note(err)
	outer, err := parseColour(last.attributes["stop-color"])
	p.note(err)
	b := plane.Bounds(shape.runs...)
	centre, size := b.Centre(), b.Size().Times(n.number("r"))
	begins, ends := first.number("offset"), last.number("offset")
	return func(x, y int) color.RGBA {
		dx, dy := (float64(x)-centre.X)/size.X, (float64(y)-centre.Y)/size.Y
		share := min(max((math.Sqrt(dx*dx+dy*dy)-begins)/(ends-begins), 0), 1)
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
		return color.RGBA{mix(inner.R, outer.R), mix(inner.G, outer.G), mix(inner.B, outer.B), 255}
	}
}

func (p *painter) pattern(n *node, toPixels matrix) ink {
	const side = 16 // few enough pixels for a tile's edges to be soft
	toTile := scaling(side/n.number("width"), side/n.number("height"))
	tile := &painter{canvas: newCanvas(side, side), document: p.document}
	tile.children(n, plain(toTile))
	turn, err := parseTransform(n.attributes["patternTransform"])
	p.note(err)
	toTile = toTile.within(toPixels.within(turn).inverse())
	return func(x, y int) color.RGBA {
		at := toTile.apply(plane.Pt(float64(x)+0.5, float64(y)+0.5))
		return tile.RGBAAt(int(math.Floor(at.X))&(side-1), int(math.Floor(at.Y))&(side-1))
	}
}
