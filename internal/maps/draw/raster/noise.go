package raster

import "math"

// Noise is a fixed, smooth field of values between -1 and 1, with hills about
// one unit apart and three finer layers on them. Each layer is another field.
func Noise(x, y float64, field uint32) float64 {
	sum, weight := 0.0, 0.5
	for layer := range uint32(4) {
		sum += weight * valueNoise(x, y, 4*field+layer)
		x, y, weight = 1.7*x+1.2*y, 1.7*y-1.2*x, weight*0.5
	}
	return sum
}

func valueNoise(x, y float64, seed uint32) float64 {
	left, top := math.Floor(x), math.Floor(y)
	u, v := ease(x-left), ease(y-top)
	i, j := uint32(int32(left)), uint32(int32(top))
	above := corner(i, j, seed)*(1-u) + corner(i+1, j, seed)*u
	below := corner(i, j+1, seed)*(1-u) + corner(i+1, j+1, seed)*u
	return above*(1-v) + below*v
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

func corner(i, j, seed uint32) float64 {
	h := i*0x9e3779b1 ^ j*0x85ebca77 ^ (seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(int32(h)) / (1 << 31)
}
