package eval

import "math"

// Mul returns a*b, rounded. Some CPUs would otherwise fuse the product with a
// sum that follows it, and so play another game.
func Mul(a, b float32) float32 { return float32(a * b) }

// Sqrt returns the square root, which every CPU rounds alike.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// log2 is within 0.002 of the binary logarithm of a positive x. Unlike
// math.Log2, it is the same on every CPU.
func log2(x float32) float32 {
	bits := math.Float32bits(x)
	m := math.Float32frombits(bits&(1<<23-1)|127<<23) - 1
	return float32(int32(bits>>23)-127) + m + Mul(m*(1-m), 0.4228-Mul(0.1565, m))
}

// exp2 is within 0.03% of 2 to the power of an x up to 0.
func exp2(x float32) float32 {
	x = max(x, -60) + 64
	whole := uint32(x)
	m := x - float32(whole)
	return Mul(math.Float32frombits((whole+127-64)<<23), 1+m-Mul(m*(1-m), 0.3045+Mul(0.0782, m)))
}

// likely turns the armies to spare in a fight against so many into a chance.
// Its tails are long, so that more is always a little better.
func likely(margin, against float32) float32 {
	return 0.5 + Mul(0.5, margin/Sqrt(Mul(margin, margin)+against+against+2))
}

// squash maps a positive ratio to the range from 0 to 1.
func squash(x float32) float32 { return x / (1 + x) }
