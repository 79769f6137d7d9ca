// Package baseline plays the speed workload (four aggressive players, classic
// board, quick set-up, escalating cards) with everything hard-wired: one map in
// one machine word, no options, no legality checks, no views, no record. It
// marks how fast a general engine could hope to be. It is a yardstick, not a
// model of style: leave its logic as it is, or the ratios lose their meaning.
package baseline

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
)

const seats, lands, maxRounds = 4, 42, 500

var adjacent = [64]uint64{
	0x2000000006, 0x65, 0x4b, 0x154, 0x308, 0x20c2,
	0x1ae, 0x160, 0xd8, 0xc10, 0x1a00, 0x101600,
	0xc00, 0x14020, 0x3a000, 0x680a4000, 0x66000, 0xdc000,
	0x1b0000, 0x40368000, 0xec0800, 0x40980000, 0x1900000, 0x43700000,
	0x2c00000, 0x1800000, 0xe18000000, 0x34008000, 0x9ac000000, 0xd8008000,
	0xa0a88000, 0x170000000, 0x4090000000, 0x2404000000, 0x2a04000000, 0x3414000000,
	0x2800000000, 0x1e00000001, 0x18100000000, 0x34000000000, 0x2c000000000, 0x18000000000,
}

var continents = [6]struct {
	mask  uint64
	bonus int32
}{{0x1ff, 5}, {0x1e00, 2}, {0xfe000, 5}, {0x3f00000, 3}, {0x3ffc000000, 7}, {0x3c000000000, 2}}

// attackerLoses[a][d] maps each of the 6^5 throws to the attacker's losses.
var attackerLoses [4][3][7776]uint8

type game struct {
	rng            *rand.ChaCha8
	owned          [seats]uint64
	owner          [64]uint8
	armies         [64]int32
	hands          [seats][]uint8
	deck, discard  []uint8
	sets           int32
	bonusTaken     bool
	turns, battles int
	rolls          int
}

func (g *game) below(n int) int {
	hi, _ := bits.Mul64(g.rng.Uint64(), uint64(n))
	return int(hi)
}

func (g *game) shuffle(s []uint8) {
	for i := len(s) - 1; i > 0; i-- {
		j := g.below(i + 1)
		s[i], s[j] = s[j], s[i]
	}
}

func (g *game) setUp() {
	g.deck, g.discard, g.sets, g.owned = g.deck[:0], g.discard[:0], 0, [seats]uint64{}
	for t := range uint8(lands) {
		g.deck = append(g.deck, t)
	}
	g.shuffle(g.deck)
	for i, t := range g.deck {
		g.owner[t], g.armies[t] = uint8(i%seats), 1
		g.owned[i%seats] |= 1 << t
	}
	for p := range seats {
		g.hands[p] = g.hands[p][:0]
		n := bits.OnesCount64(g.owned[p])
		for range 30 - n {
			g.armies[g.deck[p+seats*g.below(n)]]++
		}
	}
	g.deck = append(g.deck, lands, lands+1)
	g.shuffle(g.deck)
}

// trade cashes one set if the hand has one, and returns its worth.
func (g *game) trade(p int) int32 {
	h := g.hands[p]
	for i := range h {
		for j := i + 1; j < len(h); j++ {
			for k := j + 1; k < len(h); k++ {
				set := [3]uint8{h[i], h[j], h[k]}
				if max(h[i], h[j], h[k]) < lands && (h[i]+h[j]+h[k])%3 != 0 {
					continue
				}
				for _, c := range set {
					if !g.bonusTaken && g.owned[p]>>c&1 == 1 {
						g.armies[c] += 2
						g.bonusTaken = true
					}
				}
				g.discard = append(g.discard, set[:]...)
				g.hands[p] = slices.Delete(slices.Delete(slices.Delete(h, k, k+1), j, j+1), i, i+1)
				if g.sets++; g.sets <= 5 {
					return 2 + 2*g.sets
				}
				return 5*g.sets - 15
			}
		}
	}
	return 0
}

func (g *game) place(p int, n int32) {
	best, most := 0, int32(0)
	for m := g.owned[p]; m != 0; m &= m - 1 {
		if t := bits.TrailingZeros64(m) & 63; adjacent[t]&^g.owned[p] != 0 && g.armies[t] > most {
			best, most = t, g.armies[t]
		}
	}
	g.armies[best] += n
}

func (g *game) bestAttack(p int) (from, to int, advantage int32) {
	for m := g.owned[p]; m != 0; m &= m - 1 {
		t := bits.TrailingZeros64(m) & 63
		if g.armies[t]-1 <= advantage {
			continue
		}
		for e := adjacent[t] &^ g.owned[p]; e != 0; e &= e - 1 {
			if u := bits.TrailingZeros64(e) & 63; g.armies[t]-g.armies[u] > advantage {
				from, to, advantage = t, u, g.armies[t]-g.armies[u]
			}
		}
	}
	return from, to, advantage
}

func (g *game) allIn(from, to int) (won bool) {
	a, d := g.armies[from]-1, g.armies[to]
	for g.battles++; a > 0 && d > 0; g.rolls++ {
		na, nd := min(a, 3), min(d, 2)
		lost := int32(attackerLoses[na][nd][g.below(7776)])
		a, d = a-lost, d-(min(na, nd)-lost)
	}
	g.armies[from], g.armies[to] = 1, a+d
	return d == 0
}

func (g *game) fortify(p int) {
	var front uint64
	from, most := -1, int32(1)
	for m := g.owned[p]; m != 0; m &= m - 1 {
		if t := bits.TrailingZeros64(m) & 63; adjacent[t]&^g.owned[p] != 0 {
			front |= 1 << t
		} else if g.armies[t] > most {
			from, most = t, g.armies[t]
		}
	}
	if from < 0 {
		return
	}
	for adjacent[from]&front == 0 {
		for m := front; m != 0; m &= m - 1 {
			front |= adjacent[bits.TrailingZeros64(m)&63] & g.owned[p]
		}
	}
	g.armies[bits.TrailingZeros64(adjacent[from]&front)&63] += most - 1
	g.armies[from] = 1
}

func (g *game) turn(p int) (over bool) {
	g.turns++
	g.bonusTaken = false
	income := max(3, int32(bits.OnesCount64(g.owned[p]))/3)
	for _, c := range continents {
		if g.owned[p]&c.mask == c.mask {
			income += c.bonus
		}
	}
	for n := g.trade(p); n > 0; n = g.trade(p) {
		income += n
	}
	g.place(p, income)
	conquered := false
	for from, to, advantage := g.bestAttack(p); advantage > 0; from, to, advantage = g.bestAttack(p) {
		if !g.allIn(from, to) {
			continue
		}
		loser := g.owner[to]
		conquered, g.owner[to] = true, uint8(p)
		g.owned[loser] &^= 1 << to
		if g.owned[p] |= 1 << to; g.owned[p] == 1<<lands-1 {
			return true
		}
		if g.owned[loser] == 0 {
			g.hands[p], g.hands[loser] = append(g.hands[p], g.hands[loser]...), g.hands[loser][:0]
			if len(g.hands[p]) >= 6 {
				for len(g.hands[p]) > 4 {
					g.place(p, g.trade(p))
				}
			}
		}
	}
	g.fortify(p)
	if conquered {
		if len(g.deck) == 0 {
			g.deck, g.discard = g.discard, g.deck
			g.shuffle(g.deck)
		}
		g.hands[p], g.deck = append(g.hands[p], g.deck[len(g.deck)-1]), g.deck[:len(g.deck)-1]
	}
	return false
}

// play returns the winning seat, or seats when the round cap is reached.
func (g *game) play() int {
	g.setUp()
	for i := range maxRounds * seats {
		if p := i % seats; g.owned[p] != 0 && g.turn(p) {
			return p
		}
	}
	return seats
}

func fillThrows() {
	for na := 1; na <= 3; na++ {
		for nd := 1; nd <= 2; nd++ {
			for throw := range 7776 {
				dice := [5]int{throw % 6, throw / 6 % 6, throw / 36 % 6, throw / 216 % 6, throw / 1296}
				a, d := dice[:na], dice[3:3+nd]
				slices.Sort(a)
				slices.Sort(d)
				for i := 1; i <= min(na, nd); i++ {
					if a[na-i] <= d[nd-i] {
						attackerLoses[na][nd][throw]++
					}
				}
			}
		}
	}
}

var throwsFilled sync.Once

// Tally sums up the games played so far.
type Tally struct {
	Turns, Battles, Rolls int
	Wins                  [seats + 1]int // by seat, and last the capped games
}

// New returns a function that plays so many more games, the same ones in every process.
func New() func(games int) Tally {
	throwsFilled.Do(fillThrows)
	g := game{rng: rand.NewChaCha8([32]byte{1})}
	var wins [seats + 1]int
	return func(games int) Tally {
		for range games {
			wins[g.play()]++
		}
		return Tally{g.turns, g.battles, g.rolls, wins}
	}
}
