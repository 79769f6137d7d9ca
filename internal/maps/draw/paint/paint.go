// Package paint turns the SVG that package draw writes into pixels, so that a
// picture is described once. It knows only as much of SVG as draw uses, and
// refuses the rest instead of leaving it out.
package paint

import (
	"encoding/base64"
	"fmt"
	"image"
	_ "image/gif" // a map's own artwork
	_ "image/jpeg"
	_ "image/png"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

const (
	sharpness  = 1.5 // pixels to each that the SVG asks for, so that small letters stay legible
	mostPixels = 12e6
)

// Picture paints an SVG. It also returns the letters that the face lacks, which are shown as boxes.
func Picture(svg []byte) (picture *image.RGBA, missing []rune, err error) {
	d, err := parse(svg)
	if err != nil {
		return nil, nil, err
	}
	box := numbers(d.root.attributes["viewBox"])
	if len(box) != 4 || min(box[2], box[3], d.root.number("width")) <= 0 {
		return nil, nil, errNoSize
	}
	zoom := min(sharpness*d.root.number("width")/box[2], math.Sqrt(mostPixels/(box[2]*box[3])))
	p := &painter{newCanvas(max(int(zoom*box[2]), 1), max(int(zoom*box[3]), 1)), d}
	draw.Draw(p.RGBA, p.Rect, image.White, image.Point{}, draw.Src)
	p.element(d.root, plain(scaling(zoom, zoom).within(translation(-box[0], -box[1]))))
	return p.RGBA, d.missing, d.err
}

type painter struct {
	*canvas
	*document
}

func (p *painter) children(n *node, s style) {
	for _, child := range n.children {
		p.element(child, s)
	}
}

func (p *painter) element(n *node, s style) {
	if slices.Contains([]string{"defs", "title", "desc"}, n.name) {
		return
	}
	s = p.styled(n, s)
	x, y := n.number("x"), n.number("y")
	switch n.name {
	case "svg", "g":
		p.children(n, s)
	case "use":
		if used := p.referred(n.attributes["href"]); used != nil {
			s.toPixels = s.toPixels.within(translation(x, y))
			p.element(used, s)
		}
	case "path":
		p.path(n, n.attributes["d"], s)
	case "rect":
		w, h := n.number("width"), n.number("height")
		r := min(n.number("rx"), w/2, h/2)
		corner := func(dx, dy float64) string { return fmt.Sprintf("a%f %[1]f 0 0 1 %f %f", r, dx*r, dy*r) }
		p.path(n, fmt.Sprintf("M%f %fh%f%sv%f%sh%f%sv%f%sz", x+r, y, w-2*r, corner(1, 1), h-2*r, corner(-1, 1), 2*r-w, corner(-1, -1), 2*r-h, corner(1, -1)), s)
	case "circle":
		r := n.number("r")
		p.path(n, fmt.Sprintf("M%f %fa%[3]f %[3]f 0 0 1 %[4]f 0a%[3]f %[3]f 0 0 1 %[5]f 0z", n.number("cx")-r, n.number("cy"), r, 2*r, -2*r), s)
	case "text":
		p.text(n, s)
	case "image":
		p.note(p.image(n, s))
	default:
		p.note(fmt.Errorf("the element %s is not known", n.name))
	}
}

func (p *painter) path(n *node, data string, s style) {
	shape := &outline{toPixels: s.toPixels}
	if p.note(shape.trace(data)) || shape.runs == nil {
		return
	}
	p.shape(shape, s, s.get("fill-rule") == "evenodd")
	last := shape.runs[len(shape.runs)-1]
	p.marker(n.attributes["marker-start"], shape.runs[0][0], s)
	p.marker(n.attributes["marker-end"], last[len(last)-1], s)
}

// marker draws one that is centred, upright and sized in the units of its line.
func (p *painter) marker(reference string, at plane.Point, line style) {
	if n := p.referred(reference); n != nil {
		box := append(numbers(n.attributes["viewBox"]), 0, 0, 1)
		zoom := line.toPixels.zoom() * n.number("markerWidth") / box[2]
		s := plain(translation(at.X, at.Y).within(scaling(zoom, zoom)))
		s.opacity = line.opacity
		p.children(n, s)
	}
}

func (p *painter) shape(shape *outline, s style, evenOdd bool) {
	stroke := func() {
		colour, zoom, runs := p.ink(s.get("stroke"), shape), shape.toPixels.zoom(), shape.runs
		if colour == nil {
			return
		}
		if lengths := numbers(s.get("stroke-dasharray")); len(lengths) > 0 && slices.Max(lengths) > 0 {
			for i := range lengths {
				lengths[i] *= zoom
			}
			runs = dashed(runs, lengths)
		}
		p.stroke(runs, zoom*s.number("stroke-width"), colour, s.opacity*s.number("stroke-opacity"))
	}
	under := strings.HasPrefix(s.get("paint-order"), "stroke")
	if under {
		stroke()
	}
	if colour := p.ink(s.get("fill"), shape); colour != nil {
		p.fill(shape.runs, evenOdd, colour, s.opacity*s.number("fill-opacity"))
	}
	if !under {
		stroke()
	}
}

// image draws a picture that the SVG holds, stretched to its box.
func (p *painter) image(n *node, s style) error {
	_, encoded, _ := strings.Cut(n.attributes["href"], ";base64,")
	source, _, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return err
	}
	size := source.Bounds().Size()
	m := s.toPixels.within(matrix{n.number("width") / float64(size.X), 0, 0, n.number("height") / float64(size.Y), n.number("x"), n.number("y")})
	draw.BiLinear.Transform(p.RGBA, f64.Aff3{m[0], m[2], m[4], m[1], m[3], m[5]}, source, source.Bounds(), draw.Over, nil)
	return nil
}
