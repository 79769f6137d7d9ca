package paint

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point       { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point      { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point    { return point{p.x * k, p.y * k} }
func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }
func (p point) towards(q point, share float64) point {
	return p.plus(q.minus(p).times(share))
}

// matrix is a transform, in the order of SVG's matrix(a b c d e f).
type matrix [6]float64

func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }
func scaling(x, y float64) matrix     { return matrix{x, 0, 0, y, 0, 0} }

func (m matrix) apply(p point) point {
	return point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}
}

// within returns the transform that applies inner first, and then m.
func (m matrix) within(inner matrix) matrix {
	origin := m.apply(point{inner[4], inner[5]})
	return matrix{m[0]*inner[0] + m[2]*inner[1], m[1]*inner[0] + m[3]*inner[1], m[0]*inner[2] + m[2]*inner[3], m[1]*inner[2] + m[3]*inner[3], origin.x, origin.y}
}

func (m matrix) inverse() matrix {
	d := m[0]*m[3] - m[1]*m[2]
	return matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d, 0, 0}.within(translation(-m[4], -m[5]))
}

// zoom is how much m enlarges a length.
func (m matrix) zoom() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

var (
	numeral     = regexp.MustCompile(`[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	transformOp = regexp.MustCompile(`(\w+)\(([^)]*)\)`)
	pathCommand = regexp.MustCompile(`[A-DF-Za-df-z][^A-DF-Za-df-z]*`)
)

func numbers(list string) (values []float64) {
	for _, digits := range numeral.FindAllString(list, -1) {
		v, _ := strconv.ParseFloat(digits, 64) // the pattern admits only numbers
		values = append(values, v)
	}
	return values
}

func parseTransform(list string) (matrix, error) {
	m := scaling(1, 1)
	for _, op := range transformOp.FindAllStringSubmatch(list, -1) {
		given := numbers(op[2])
		v := append(given, 0, 0, 0)
		switch op[1] {
		case "translate":
			m = m.within(translation(v[0], v[1]))
		case "scale":
			m = m.within(scaling(v[0], v[max(len(given)-1, 0)]))
		case "rotate":
			sin, cos := math.Sincos(v[0] * math.Pi / 180)
			m = m.within(matrix{cos, sin, -sin, cos, v[1], v[2]}).within(translation(-v[1], -v[2]))
		default:
			return m, fmt.Errorf("the transform %s is not known", op[1])
		}
	}
	return m, nil
}

// outline is a path as straight lines, in pixels: one list of points for each stroke of the pen.
type outline struct {
	toPixels matrix
	runs     [][]point
}

func (o *outline) move(p point) { o.runs = append(o.runs, []point{o.toPixels.apply(p)}) }

func (o *outline) line(p point) {
	last := len(o.runs) - 1
	o.runs[last] = append(o.runs[last], o.toPixels.apply(p))
}

// steps is how many lines make a curve of some length look smooth.
func (o *outline) steps(length float64) int {
	return int(min(2+2*math.Sqrt(length*o.toPixels.zoom()), 64))
}

// bezier adds a curve of any degree, from its first point, where the pen is.
func (o *outline) bezier(points ...point) {
	n := o.steps(points[0].distance(points[1]) + points[1].distance(points[len(points)-1]))
	for step := 1; step <= n; step++ {
		var room [4]point
		for p := room[:copy(room[:], points)]; len(p) > 1; p = p[:len(p)-1] {
			for i := range len(p) - 1 {
				p[i] = p[i].towards(p[i+1], float64(step)/float64(n))
			}
		}
		o.line(room[0])
	}
}

// arc adds a part of a circle, as SVG's flags choose it.
func (o *outline) arc(from, to point, radius float64, large, clockwise bool) {
	half := from.distance(to) / 2
	if half == 0 {
		return
	}
	radius = max(radius, half)
	aside := math.Sqrt(radius*radius-half*half) / (2 * half)
	if large == clockwise {
		aside = -aside
	}
	centre := from.towards(to, 0.5).plus(point{from.y - to.y, to.x - from.x}.times(aside))
	start := math.Atan2(from.y-centre.y, from.x-centre.x)
	sweep := math.Mod(math.Atan2(to.y-centre.y, to.x-centre.x)-start+4*math.Pi, 2*math.Pi)
	if !clockwise {
		sweep -= 2 * math.Pi
	}
	n := 2 * o.steps(radius*math.Abs(sweep))
	for step := 1; step <= n; step++ {
		sin, cos := math.Sincos(start + sweep*float64(step)/float64(n))
		o.line(centre.plus(point{cos, sin}.times(radius)))
	}
}

var operands = map[string]int{"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "T": 2, "C": 6, "S": 4, "A": 7, "Z": 0}

// trace adds SVG path data.
func (o *outline) trace(data string) error {
	var at, start, control point // control is the last curve's, which a smooth one mirrors
	for _, part := range pathCommand.FindAllString(data, -1) {
		command, v := strings.ToUpper(part[:1]), numbers(part[1:])
		n, known := operands[command]
		if !known || n > 0 && len(v)%n != 0 || o.runs == nil && command != "M" {
			return fmt.Errorf("the path command %q is not known", part)
		}
		if command == "Z" {
			o.line(start)
			at, control = start, start
			continue
		}
		for ; len(v) > 0; v = v[n:] {
			var origin point
			if command != part[:1] {
				origin = at
			}
			pair := func(i int) point { return origin.plus(point{v[i], v[i+1]}) }
			from, mirrored := at, control.towards(at, 2)
			switch command {
			case "H":
				at.x = origin.x + v[0]
			case "V":
				at.y = origin.y + v[0]
			default:
				at = pair(n - 2)
			}
			switch control = at; command {
			case "M":
				o.move(at)
				if start = at; len(v) > n {
					command, part = "L", strings.NewReplacer("M", "L", "m", "l").Replace(part[:1])
				}
			case "Q":
				control = pair(0)
				o.bezier(from, control, at)
			case "T":
				control = mirrored
				o.bezier(from, control, at)
			case "C":
				control = pair(2)
				o.bezier(from, pair(0), control, at)
			case "S":
				control = pair(0)
				o.bezier(from, mirrored, control, at)
			case "A":
				o.arc(from, at, v[0], v[3] != 0, v[4] != 0)
			default:
				o.line(at)
			}
		}
	}
	return nil
}

// dashed cuts lines into dashes and gaps of the lengths given in turn.
func dashed(runs [][]point, lengths []float64) (dashes [][]point) {
	for _, run := range runs {
		turn, left := 0, lengths[0]
		dash := []point{run[0]}
		for i, to := range run[1:] {
			from := run[i]
			for from.distance(to) > left {
				from = from.towards(to, left/from.distance(to))
				if turn%2 == 0 {
					dashes = append(dashes, append(dash, from))
				}
				turn++
				dash, left = []point{from}, lengths[turn%len(lengths)]
			}
			dash, left = append(dash, to), left-from.distance(to)
		}
		if turn%2 == 0 {
			dashes = append(dashes, dash)
		}
	}
	return dashes
}
