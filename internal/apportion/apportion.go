// Package apportion shares out armies by the Sainte-Laguë method.
package apportion

import "math/bits"

// Share divides survivors, at most the sum of what the members sent, in
// proportion to that, and writes each member's part to shares. The leader, unless
// it is -1, gets the first survivor and wins ties; other ties go to the larger
// sender, then the earlier. Its time does not grow with the armies.
func Share(survivors int, sent func(int) int, leader int, shares []int) {
	total, members := 0, 0
	for i := range shares {
		total += sent(i)
		members += min(sent(i), 1)
	}
	// The method gives each member at least its rounded-down part of this many,
	// which leaves under two armies a member to hand out singly.
	certain := max(0, survivors-members)
	for i := range shares {
		hi, lo := bits.Mul64(uint64(sent(i)), uint64(certain))
		part, _ := bits.Div64(hi, lo, uint64(max(total, 1)))
		shares[i] = int(part)
		if i == leader {
			shares[i] = max(shares[i], 1)
		}
		survivors -= shares[i]
	}
	for range survivors {
		best := 0
		for i := 1; i < len(shares); i++ {
			order := compareProducts(uint64(sent(i)), divisor(shares[best]), uint64(sent(best)), divisor(shares[i]))
			if order > 0 || order == 0 && best != leader && (i == leader || sent(i) > sent(best)) {
				best = i
			}
		}
		shares[best]++
	}
}

// divisor is what the method divides by, for a member that has so many already.
func divisor(share int) uint64 { return 2*uint64(share) + 1 }

// compareProducts has the sign of a×b − c×d, without overflow.
func compareProducts(a, b, c, d uint64) int {
	leftHi, leftLo := bits.Mul64(a, b)
	rightHi, rightLo := bits.Mul64(c, d)
	lo, borrow := bits.Sub64(leftLo, rightLo, 0)
	if hi, negative := bits.Sub64(leftHi, rightHi, borrow); negative != 0 {
		return -1
	} else if hi|lo != 0 {
		return 1
	}
	return 0
}
