package paint

import (
	"fmt"
	"math"
	"regexp"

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

var transformOp = regexp.MustCompile(`(\w+)\(([^)]*)\)`)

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
