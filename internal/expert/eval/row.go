package eval

import "math"

// Width is the number of units in a [Row].
const Width = 32

// Row holds a number for each of a group of units.
type Row [Width]float32

// NoFloor is the floor that raises no sum.
const NoFloor = -math.MaxFloat32

// Add adds each of the first rows times its factor, in order, and then raises
// any sum that is below the floor. Nearly all of a network's work is done here.
func (r *Row) Add(factors []float32, rows []Row, floor float32) {
	addRows(r, factors, rows[:len(factors)], floor)
}

// addRowsPortably is [Row.Add] on any CPU. Eight sums at a time stay in registers.
func addRowsPortably(r *Row, factors []float32, rows []Row, floor float32) {
	for h := 0; h <= Width-8; h += 8 {
		s := (*[8]float32)(r[h:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for i, x := range factors {
			w := (*[8]float32)(rows[i][h:])
			s0, s1, s2, s3 = s0+Mul(x, w[0]), s1+Mul(x, w[1]), s2+Mul(x, w[2]), s3+Mul(x, w[3])
			s4, s5, s6, s7 = s4+Mul(x, w[4]), s5+Mul(x, w[5]), s6+Mul(x, w[6]), s7+Mul(x, w[7])
		}
		*s = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
	}
	for h, sum := range r {
		if sum <= floor {
			r[h] = floor
		}
	}
}
