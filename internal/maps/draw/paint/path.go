package paint

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// matrix is a transform, in the order of SVG's matrix(a b c d e f).
type matrix [6]float64

func translation(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }
func scaling(x, y float64) matrix     { return matrix{x, 0, 0, y, 0, 0} }

func (m matrix) apply(p plane.Point) plane.Point {
	return plane.Pt(m[0]*p.X+m[2]*p.Y+m[4], m[1]*p.X+m[3]*p.Y+m[5])
}

// within returns the transform that applies inner first, and then m.
func (m matrix) within(inner matrix) matrix {
	origin := m.apply(plane.Pt(inner[4], inner[5]))
	return matrix{m[0]*inner[0] + m[2]*inner[1], m[1]*inner[0] + m[3]*inner[1], m[0]*inner[2] + m[2]*inner[3], m[1]*inner[2] + m[3]*inner[3], origin.X, origin.Y}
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
	runs     [][]plane.Point
}

func (o *outline) move(p plane.Point) { o.runs = append(o.runs, []plane.Point{o.toPixels.apply(p)}) }

func (o *outline) line(p plane.Point) {
	last := len(o.runs) - 1
	o.runs[last] = append(o.runs[last], o.toPixels.apply(p))
}

// steps is how many lines make a curve of some length look smooth.
func (o *outline) steps(length float64) int {
	return int(min(2+2*math.Sqrt(length*o.toPixels.zoom()), 64))
}

// bezier adds a curve of any degree, from its first point, where the pen is.
func (o *outline) bezier(points ...plane.Point) {
	n := o.steps(points[0].Distance(points[1]) + points[1].Distance(points[len(points)-1]))
	for step := 1; step <= n; step++ {
		var room [4]plane.Point
		for p := room[:copy(room[:], points)]; len(p) > 1; p = p[:len(p)-1] {
			for i := range len(p) - 1 {
				p[i] = p[i].Towards(p[i+1], float64(step)/float64(n))
			}
		}
		o.line(room[0])
	}
}

// arc adds a part of a circle, as SVG's flags choose it.
func (o *outline) arc(from, to plane.Point, radius float64, large, clockwise bool) {
	half := from.Distance(to) / 2
	if half == 0 {
		return
	}
	radius = max(radius, half)
	aside := math.Sqrt(radius*radius-half*half) / (2 * half)
	if large == clockwise {
		aside = -aside
	}
	centre := from.Towards(to, 0.5).Plus(plane.Pt(from.Y-to.Y, to.X-from.X).Times(aside))
	start := math.Atan2(from.Y-centre.Y, from.X-centre.X)
	sweep := math.Mod(math.Atan2(to.Y-centre.Y, to.X-centre.X)-start+4*math.Pi, 2*math.Pi)
	if !clockwise {
		sweep -= 2 * math.Pi
	}
	n := 2 * o.steps(radius*math.Abs(sweep))
	for step := 1; step <= n; step++ {
		sin, cos := math.Sincos(start + sweep*float64(step)/float64(n))
		o.line(centre.Plus(plane.Pt(cos, sin).Times(radius)))
	}
}

var operands = map[string]int{"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "T": 2, "C": 6, "S": 4, "A": 7, "Z": 0}

// trace adds SVG path data.
func (o *outline) trace(data string) error {
	var at, start, control plane.Point // control is the last curve's, which a smooth one mirrors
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
			var origin plane.Point
			if command != part[:1] {
				origin = at
			}
			pair := func(i int) plane.Point { return origin.Plus(plane.Pt(v[i], v[i+1])) }
			from, mirrored := at, control.Towards(at, 2)
			switch command {
			case "H":
				at.X = origin.X + v[0]
			case "V":
				at.Y = origin.Y + v[0]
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
func dashed(runs [][]plane.Point, lengths []float64) (dashes [][]plane.Point) {
	for _, run := range runs {
		turn, left := 0, lengths[0]
		dash := []plane.Point{run[0]}
		for i, to := range run[1:] {
			from := run[i]
			for from.Distance(to) > left {
				from = from.Towards(to, left/from.Distance(to))
				if turn%2 == 0 {
					dashes = append(dashes, append(dash, from))
				}
				turn++
				dash, left = []plane.Point{from}, lengths[turn%len(lengths)]
			}
			dash, left = append(dash, to), left-from.Distance(to)
		}
		if turn%2 == 0 {
			dashes = append(dashes, dash)
		}
	}
	return dashes
}
