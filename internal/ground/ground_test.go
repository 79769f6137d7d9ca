package ground

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
)

const own, rival Set = 1, 2

// anySide draws a board of one zone or several, perhaps with one-way borders and empty territories.
func anySide(t *rapid.T) (*board.Map, *Side) {
	m, err := board.Random(rapid.SampledFrom([]int{9, 42, 64, 65, 140}).Draw(t, "size"), rapid.Uint64Range(0, 9).Draw(t, "map"))
	if err == nil && rapid.Bool().Draw(t, "one-way") {
		spec := m.Spec()
		for i := 0; i < m.Size(); i += 5 {
			spec.Territories[i].Neighbours = spec.Territories[i].Neighbours[1:]
		}
		m, err = board.New(spec)
	}
	if err != nil {
		t.Fatal(err)
	}
	l := ChartOf(m).NewLand()
	sets := rapid.SampledFrom([][]Set{{own, rival}, {own, own, own, own, own, own, rival}, {own, own, rival, Vacant}}).Draw(t, "sets")
	for territory := range board.Territory(m.Size()) {
		z, place := l.At(territory)
		set := rapid.SampledFrom(sets).Draw(t, "set")
		if z.Flip(set, 1<<place); set != Vacant {
			z.SetArmies(place, rapid.IntRange(1, 4).Draw(t, "armies"))
		}
	}
	return m, new(NewSide(l, own, own, nil))
}

func targetsOf(m *board.Map, s *Side, from board.Territory) []board.Territory {
	return slices.DeleteFunc(slices.Clone(m.Neighbours(from)), func(to board.Territory) bool { return !s.Hostile(to) })
}

func TestAnswersAreThoseOfTheMapsOwnLists(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, s := anySide(t)
		l := s.Land()
		for from := range board.Territory(m.Size()) {
			z, place := l.At(from)
			targets, weakest, fewest, below := targetsOf(m, s, from), board.None, math.MaxInt, 0
			for _, to := range targets {
				if l.Armies(to) < fewest {
					weakest, fewest = to, l.Armies(to)
				}
				if l.Armies(to) < 3 {
					below++
				}
			}
			if border := s.Borders(z, 1<<place) != 0; border != (len(targets) > 0) || border != s.IsBorder(from) {
				t.Fatalf("%d has the targets %v, and is taken for a border: %v", from, targets, border)
			}
			if to, armies := s.Weakest(z, place); to != weakest || armies != fewest {
				t.Fatalf("the weakest target of %d is %d, not %d", from, weakest, to)
			}
			if to, _, n := s.Survey(z, place, 3); to != weakest || n != below || s.CountTargets(z, place, 0, 3) != below {
				t.Fatalf("%d has %d small targets and the weakest is %d, not %d and %d", from, below, weakest, n, to)
			}
			around := slices.Concat(m.Neighbours(from), m.Incoming(from), []board.Territory{from})
			seen := slices.ContainsFunc(around, func(near board.Territory) bool { return l.Has(own, near) })
			if seen != (l.OutOfSight(z, 1<<place, own) == 0) {
				t.Fatalf("that %d is in sight is %v", from, seen)
			}
		}
	})
}

func TestContinentsPayWhenTheyAreWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, s := anySide(t)
		var want, yielded int64
		for c := range board.Continent(m.Continents()) {
			if !slices.ContainsFunc(m.Members(c), s.Hostile) {
				want += int64(m.Bonus(c))
			}
		}
		for c := range ChartOf(m).Whole(s.Land(), own) {
			yielded += int64(c.Bonus)
		}
		if got := ChartOf(m).Bonus(s.Land(), own); got != want || yielded != want {
			t.Fatalf("the continents pay %d, not %d or %d", want, got, yielded)
		}
	})
}

func TestStepsTowardsABorderAreTheShortest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, s := anySide(t)
		distances := make([]int, m.Size()) // to a hostile territory
		for range m.Size() {
			for from := range s.Land().Members(own) {
				nearest := m.Size()
				for _, to := range m.Neighbours(from) {
					nearest = min(nearest, distances[to])
				}
				distances[from] = nearest + 1
			}
		}
		for from := range s.Land().Members(own) {
			z, place := s.Land().At(from)
			if s.IsBorder(from) || z.topology.irregular != 0 {
				continue
			}
			var want uint64
			for _, to := range m.Neighbours(from) {
				if distances[to] < distances[from] && distances[from] < m.Size() {
					want |= 1 << (to & 63)
				}
			}
			if got := s.TowardsBorder(z, place); got != want {
				t.Fatalf("from %d the steps are %b, not %b", from, want, got)
			}
		}
	})
}
