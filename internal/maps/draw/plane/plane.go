// Package plane has the points and upright rectangles in which maps are made, drawn and painted.
package plane

import "math"

// Point is a place, or the way from one place to another.
type Point struct{ X, Y float64 }

// Pt returns a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Plus returns p moved by q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns the way from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by k.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Square returns p's length, squared.
func (p Point) Square() float64 { return p.Dot(p) }

// Length returns how far p is from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Square()) }

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return p.Minus(q).Length() }

// Turned returns p turned by a right angle, from the X axis towards the Y axis.
func (p Point) Turned() Point { return Point{-p.Y, p.X} }

// Unit returns p with the length 1, unless it has none.
func (p Point) Unit() Point { return p.Times(1 / max(p.Length(), 1e-9)) }

// Towards returns p moved a share of the way to q.
func (p Point) Towards(q Point, share float64) Point { return p.Plus(q.Minus(p).Times(share)) }

// Advanced returns p moved a distance in the direction of q.
func (p Point) Advanced(q Point, distance float64) Point {
	return p.Plus(q.Minus(p).Unit().Times(distance))
}

// Along returns how far, from 0 to 1, the point nearest to p lies on the way from a to b.
func (p Point) Along(a, b Point) float64 {
	way := b.Minus(a)
	switch ahead, whole := p.Minus(a).Dot(way), way.Square(); {
	case ahead <= 0:
		return 0
	case ahead >= whole:
		return 1
	default:
		return ahead / whole
	}
}

// Box is an upright rectangle.
type Box struct{ Low, High Point }

// BoxAround returns a box of w by h.
func BoxAround(centre Point, w, h float64) Box { return Box{centre, centre}.Padded(w/2, h/2) }

// EmptyBox returns a box that holds nothing: its Low is beyond its High.
func EmptyBox() Box { return Box{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}} }

// Bounds returns the least box that holds all the points of some lists.
func Bounds(lists ...[]Point) Box {
	b := EmptyBox()
	for _, points := range lists {
		for _, p := range points {
			b = b.With(p)
		}
	}
	return b
}

// With returns b widened to hold p.
func (b Box) With(p Point) Box {
	return Box{Point{min(b.Low.X, p.X), min(b.Low.Y, p.Y)}, Point{max(b.High.X, p.X), max(b.High.Y, p.Y)}}
}

// Size returns b's width and height.
func (b Box) Size() Point { return b.High.Minus(b.Low) }

// Centre returns b's middle.
func (b Box) Centre() Point { return b.Low.Towards(b.High, 0.5) }

// Padded returns b with a margin of x on the left and right, and of y above and below.
func (b Box) Padded(x, y float64) Box { return Box{b.Low.Minus(Point{x, y}), b.High.Plus(Point{x, y})} }

// Overlap returns the area that two boxes share.
func (b Box) Overlap(c Box) float64 {
	if b.High.X <= c.Low.X || c.High.X <= b.Low.X || b.High.Y <= c.Low.Y || c.High.Y <= b.Low.Y {
		return 0
	}
	return (min(b.High.X, c.High.X) - max(b.Low.X, c.Low.X)) * (min(b.High.Y, c.High.Y) - max(b.Low.Y, c.Low.Y))
}
