package board

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

func TestRandomMapsAreConnectedPlanarAndPlayable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkRandom(t, rapid.IntRange(2, 300).Draw(t, "n"), rapid.Uint64().Draw(t, "seed"))
	})
	checkRandom(t, maxTerritories, 1)
}

func checkRandom(t rapid.TB, n int, seed uint64) {
	m, err := Random(n, seed)
	if err != nil || m.Size() != n {
		t.Fatalf("random:%d:%d: %v", n, seed, err)
	}
	checkLabels(t, m)
	all, within := make(graph, n), make(graph, n)
	var borders [][2]Territory
	for a := range Territory(n) {
		for _, b := range m.Neighbours(a) {
			if !m.Borders(b, a) {
				t.Fatalf("the border from %d to %d is one-way", a, b)
			}
			if all[a] = append(all[a], b); m.ContinentOf(a) == m.ContinentOf(b) {
				within[a] = append(within[a], b)
			}
			if a < b {
				borders = append(borders, [2]Territory{a, b})
			}
		}
	}
	if reached := len(all.walk(make([]bool, n), 0)); reached != n {
		t.Fatalf("only %d of %d territories can be reached", reached, n)
	}
	for c := range Continent(m.Continents()) {
		size := len(m.Members(c))
		if size == 0 || len(within.walk(make([]bool, n), m.Members(c)[0])) != size || m.Bonus(c) < 1 || m.Bonus(c) > size {
			t.Fatalf("continent %d, of %d territories and bonus %d, is empty, in pieces or ill paid", c, size, m.Bonus(c))
		}
	}
	side := func(line [2]Territory, p Territory) int64 {
		ax, ay := m.Point(line[0])
		bx, by := m.Point(line[1])
		px, py := m.Point(p)
		return int64((bx-ax)*(py-ay) - (by-ay)*(px-ax))
	}
	for i, p := range borders {
		for _, q := range borders[:i] {
			if side(p, q[0])*side(p, q[1]) < 0 && side(q, p[0])*side(q, p[1]) < 0 {
				t.Fatalf("the borders %v and %v cross", p, q)
			}
		}
	}
}

// Position files name a random map by its size and seed alone, so these may never change.
func TestARandomMapIsTheSameOnEveryMachineAndInEveryVersion(t *testing.T) {
	for name, want := range map[[2]int]string{{42, 1}: "3086129f4834f1ce", {42, 2}: "4f73d6a31951756d", {420, 1}: "e5571fdb5ea44061"} {
		m, err := Random(name[0], uint64(name[1]))
		if err != nil {
			t.Fatal(err)
		}
		spec := m.Spec()
		sum := sha256.Sum256(fmt.Appendf(nil, "{%v %v %v %v}", spec.Name, spec.Continents, spec.Territories, spec.Cards))
		if got := fmt.Sprintf("%x", sum[:8]); got != want {
			t.Errorf("%s has the digest %s, want %s", m.Name(), got, want)
		}
	}
}

func TestARandomMapOfAnImpossibleSizeIsRefused(t *testing.T) {
	for _, n := range []int{-1, 0, 1, maxTerritories + 1} {
		if _, err := Random(n, 1); err == nil {
			t.Errorf("random:%d was made", n)
		}
	}
}

func BenchmarkRandom4096(b *testing.B) {
	for b.Loop() {
		if _, err := Random(maxTerritories, 1); err != nil {
			b.Fatal(err)
		}
	}
}
