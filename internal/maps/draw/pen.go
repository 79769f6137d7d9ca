package draw

import (
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// tenth rounds to the precision of all that is drawn.
func tenth(v float64) float64 { return math.Round(v*10) / 10 }

// pen writes compact SVG path data from points in pixels of the grid.
type pen struct {
	scale float64
	data  []byte
	at    plane.Point
}

func (p *pen) String() string { return string(p.data) }

func (p *pen) place(q plane.Point) plane.Point {
	return plane.Pt(tenth(q.X*p.scale), tenth(q.Y*p.scale))
}

func (p *pen) write(q plane.Point) {
	for _, v := range [2]float64{tenth(q.X), tenth(q.Y)} {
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

func (p *pen) move(to plane.Point) {
	p.data, p.at = append(p.data, 'M'), p.place(to)
	p.write(p.at)
}

func (p *pen) line(points []plane.Point) {
	p.move(points[0])
	p.data = append(p.data, 'l')
	for _, q := range points[1:] {
		q = p.place(q)
		p.write(q.Minus(p.at))
		p.at = q
	}
}

func (p *pen) ring(points []plane.Point) {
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
type curve struct{ from, control, to plane.Point }

// bent returns a curve that bows sideways by a share of its length.
func bent(from, to plane.Point, bend float64) curve {
	return curve{from, from.Towards(to, 0.5).Plus(to.Minus(from).Turned().Times(bend)), to}
}

func (c curve) at(t float64) plane.Point {
	return c.from.Towards(c.control, t).Towards(c.control.Towards(c.to, t), t)
}
