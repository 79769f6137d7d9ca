package paint

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

var (
	numeral     = regexp.MustCompile(`[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	pathCommand = regexp.MustCompile(`[A-DF-Za-df-z][^A-DF-Za-df-z]*`)
)

func numbers(list string) (values []float64) {
	for _, digits := range numeral.FindAllString(list, -1) {
		v, _ := strconv.ParseFloat(digits, 64) // the pattern admits only numbers
		values = append(values, v)
	}
	return values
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

var operands = map[string]int{"M": 2, "L": 2, "H": 1, "V": 1, "Q": 4, "A": 7, "Z": 0}

// trace adds SVG path data.
func (o *outline) trace(data string) error {
	var at, start plane.Point
	for _, part := range pathCommand.FindAllString(data, -1) {
		command, v := strings.ToUpper(part[:1]), numbers(part[1:])
		n, known := operands[command]
		if !known || n > 0 && len(v)%n != 0 || o.runs == nil && command != "M" {
			return fmt.Errorf("the path command %q is not known", part)
		}
		if command == "Z" {
			o.line(start)
			at = start
			continue
		}
		for ; len(v) > 0; v = v[n:] {
			var origin plane.Point
			if command != part[:1] {
				origin = at
			}
			pair := func(i int) plane.Point { return origin.Plus(plane.Pt(v[i], v[i+1])) }
			from := at
			switch command {
			case "H":
				at.X = origin.X + v[0]
			case "V":
				at.Y = origin.Y + v[0]
			default:
				at = pair(n - 2)
			}
			switch command {
			case "M":
				o.move(at)
				if start = at; len(v) > n {
					command, part = "L", strings.NewReplacer("M", "L", "m", "l").Replace(part[:1])
				}
			case "Q":
				o.bezier(from, pair(0), at)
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
