package search

// generator is SplitMix64: a small, fast stream that is the same on every CPU.
type generator uint64

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (g *generator) next() uint64 {
	*g += 0x9e3779b97f4a7c15
	return scramble(uint64(*g))
}

// below returns a number from 0 to n-1.
func (g *generator) below(n int) int { return int(g.next() >> 32 * uint64(n) >> 32) }

// unit returns a number from 0 up to 1.
func (g *generator) unit() float32 { return mul(float32(g.next()>>40), 1.0/(1<<24)) }

// blur returns the error that the style adds to one judgement.
func (s *search) blur() float32 {
	if s.style.Blur == 0 {
		return 0
	}
	return mul(s.style.Blur, s.random.unit()-s.random.unit())
}
