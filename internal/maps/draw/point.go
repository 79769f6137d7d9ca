package draw

import (
	"math"
	"strconv"
	"strings"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point               { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point              { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point            { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64              { return p.x*q.x + p.y*q.y }
func (p point) length() float64                  { return math.Sqrt(p.dot(p)) }
func (p point) distance(q point) float64         { return p.minus(q).length() }
func (p point) towards(q point, t float64) point { return p.plus(q.minus(p).times(t)) }
func (p point) turned() point                    { return point{-p.y, p.x} }
func (p point) unit() point                      { return p.times(1 / max(p.length(), 1e-9)) }

// advanced returns p moved a given distance in the direction of q.
func (p point) advanced(q point, distance float64) point {
	return p.plus(q.minus(p).unit().times(distance))
}

// along returns how far, from 0 to 1, the point nearest to p lies on the way from a to b.
func (p point) along(a, b point) float64 {
	way := b.minus(a)
	switch ahead, whole := p.minus(a).dot(way), way.dot(way); {
	case ahead <= 0:
		return 0
	case ahead >= whole:
		return 1
	default:
		return ahead / whole
	}
}

// box is an upright rectangle.
type box struct{ low, high point }

func boxAround(centre point, w, h float64) box {
	return box{centre, centre}.padded(w/2, h/2)
}

func bounds(points []point) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b = box{point{min(b.low.x, p.x), min(b.low.y, p.y)}, point{max(b.high.x, p.x), max(b.high.y, p.y)}}
	}
	return b
}

func (b box) size() point { return b.high.minus(b.low) }

func (b box) padded(x, y float64) box { return box{b.low.minus(point{x, y}), b.high.plus(point{x, y})} }

// overlap returns the area that two boxes share.
func (b box) overlap(c box) float64 {
	if b.high.x <= c.low.x || c.high.x <= b.low.x || b.high.y <= c.low.y || c.high.y <= b.low.y {
		return 0
	}
	return (min(b.high.x, c.high.x) - max(b.low.x, c.low.x)) * (min(b.high.y, c.high.y) - max(b.low.y, c.low.y))
}

// tenth rounds to the precision of all that is drawn.
func tenth(v float64) float64 { return math.Round(v*10) / 10 }

// pen writes compact SVG path data from points in pixels of the grid.
type pen struct {
	scale float64
	data  []byte
	at    point
}

func (p *pen) String() string { return string(p.data) }

func (p *pen) place(q point) point { return point{tenth(q.x * p.scale), tenth(q.y * p.scale)} }

func (p *pen) write(q point) {
	for _, v := range [2]float64{tenth(q.x), tenth(q.y)} {
		if afterNumber := p.data[len(p.data)-1] <= '9'; v < 0 {
			p.data = append(p.data, '-')
		} else if afterNumber {
			p.data = append(p.data, ' ')
		}
		digits := strconv.FormatFloat(math.Abs(v), 'f', -1, 64)
		if v != 0 {
			digits = strings.TrimPrefix(digits, "0")
		}
		p.data = append(p.data, digits...)
	}
}

func (p *pen) move(to point) {
	p.data, p.at = append(p.data, 'M'), p.place(to)
	p.write(p.at)
}

func (p *pen) line(points []point) {
	p.move(points[0])
	p.data = append(p.data, 'l')
	for _, q := range points[1:] {
		q = p.place(q)
		p.write(q.minus(p.at))
		p.at = q
	}
}

func (p *pen) ring(points []point) {
	p.line(points)
	p.data = append(p.data, 'z')
}

func (p *pen) curve(c curve) {
	p.move(c.from)
	p.data = append(p.data, 'Q')
	p.write(p.place(c.control))
	p.write(p.place(c.to))
}

// curve is a quadratic Bézier curve.
type curve struct{ from, control, to point }

// bent returns a curve that bows sideways by a share of its length.
func bent(from, to point, bend float64) curve {
	return curve{from, from.towards(to, 0.5).plus(to.minus(from).turned().times(bend)), to}
}

func (c curve) at(t float64) point {
	return c.from.towards(c.control, t).towards(c.control.towards(c.to, t), t)
}
