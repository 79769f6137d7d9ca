package draw

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// placeSites returns where each territory's cell grows from, in units of the
// usual distance between nearest territories. It keeps to the map's coordinates
// as far as they leave room for cells.
func placeSites(m *board.Map) []plane.Point {
	sites, distinct := make([]plane.Point, m.Size()), map[plane.Point]bool{}
	for t := range sites {
		x, y := m.Point(board.Territory(t))
		sites[t] = plane.Pt(float64(x), float64(y))
		distinct[sites[t]] = true
	}
	if 2*len(distinct) <= len(sites) {
		sites = layOut(m)
	}
	spacing := usualSpacing(sites)
	closeGaps(sites, 4*spacing, func(p *plane.Point) *float64 { return &p.X })
	closeGaps(sites, 4*spacing, func(p *plane.Point) *float64 { return &p.Y })
	size := plane.Bounds(sites).Size()
	spacing = max(spacing, 0.5*math.Sqrt(size.X*size.Y/float64(len(sites))))
	for t := range sites {
		sites[t] = sites[t].Times(1 / spacing)
	}
	swell(sites)
	separate(sites, 0.9)
	return sites
}

// swell lets crowded parts of the map expand. Each crowded site pushes all others
// away, the near ones most, so the map stretches without changing its order.
func swell(sites []plane.Point) {
	for range 12 {
		before := slices.Clone(sites)
		for j, nearest := range nearestDistances(before) {
			if nearest > 0.9 {
				continue
			}
			for i := range sites {
				away := before[i].Minus(before[j])
				sites[i] = sites[i].Plus(away.Times(0.05 * (1 - nearest) / (0.3 + away.Square())))
			}
		}
	}
}

// nearestDistances returns how far each site is from the nearest one elsewhere, or +Inf.
func nearestDistances(sites []plane.Point) []float64 {
	distances := make([]float64, len(sites))
	for i, p := range sites {
		least := math.Inf(1)
		for _, q := range sites {
			if d := p.Minus(q).Square(); d > 0 && d < least {
				least = d
			}
		}
		distances[i] = math.Sqrt(least)
	}
	return distances
}

func usualSpacing(sites []plane.Point) float64 {
	if median := slices.Sorted(slices.Values(nearestDistances(sites)))[len(sites)/2]; !math.IsInf(median, 1) {
		return median
	}
	return 1
}

// closeGaps narrows every empty band across one axis to widest, so that a stray
// coordinate does not shrink the rest of the map to a dot.
func closeGaps(sites []plane.Point, widest float64, axis func(*plane.Point) *float64) {
	values := make([]*float64, len(sites))
	for i := range sites {
		values[i] = axis(&sites[i])
	}
	slices.SortFunc(values, func(a, b *float64) int { return cmp.Compare(*a, *b) })
	was, now := *values[0], 0.0
	for _, v := range values {
		was, now = *v, now+min(*v-was, widest)
		*v = now
	}
}

// separate pushes apart the sites that are closer than least.
func separate(sites []plane.Point, least float64) {
	const goldenAngle = 2.399963
	for i := range sites { // a nudge, so that sites in one spot or one line have a way to go
		sin, cos := math.Sincos(goldenAngle * float64(i))
		sites[i] = sites[i].Plus(plane.Pt(cos, sin).Times(0.02 * least))
	}
	for round, moved := 0, true; moved && round < 60; round++ {
		moved = false
		buckets := map[image.Point][]int{}
		for i := range sites {
			home := image.Pt(int(math.Floor(sites[i].X/least)), int(math.Floor(sites[i].Y/least)))
			for near := range 9 {
				for _, j := range buckets[home.Add(image.Pt(near%3-1, near/3-1))] {
					if short := least - sites[i].Distance(sites[j]); short > 0.02*least {
						sites[i], sites[j] = sites[i].Advanced(sites[j], -short/2), sites[j].Advanced(sites[i], -short/2)
						moved = true
					}
				}
			}
			buckets[home] = append(buckets[home], i)
		}
	}
}

// layOut invents coordinates from the borders alone: it makes each territory's
// distance from its neighbours, and from a few far-flung landmarks, match the
// number of steps between them.
func layOut(m *board.Map) []plane.Point {
	n, borders := m.Size(), eitherWay(m)
	var landmarks []int
	var steps [][]float64
	fromAny := stepsFrom(borders, 0)
	for range min(n, 48) {
		next := slices.Index(fromAny, slices.Max(fromAny))
		landmarks, steps = append(landmarks, next), append(steps, stepsFrom(borders, next))
		for t, d := range steps[len(steps)-1] {
			if len(steps) == 1 || d < fromAny[t] {
				fromAny[t] = d
			}
		}
	}
	sites := make([]plane.Point, n)
	for t := range sites {
		sites[t] = plane.Pt(steps[0][t]-steps[1%len(steps)][t], steps[2%len(steps)][t]-steps[3%len(steps)][t]).Times(0.5)
	}
	separate(sites, 0.3)
	pull := func(a, b int, distance, strength float64) {
		sites[a] = sites[a].Advanced(sites[b], (sites[a].Distance(sites[b])-distance)*min(strength, 0.5))
	}
	for heat := 30.0; heat > 0.03; heat *= 0.9 {
		for t := range sites {
			for i, landmark := range landmarks {
				if d := steps[i][t]; d > 0 {
					pull(t, landmark, d, heat/(d*d))
				}
			}
			for _, other := range borders[t] {
				pull(t, int(other), 1, heat)
			}
		}
	}
	separate(sites, 0.7)
	return sites
}

// eitherWay lists for each territory those that a border joins it to, in whichever direction.
func eitherWay(m *board.Map) [][]board.Territory {
	borders := make([][]board.Territory, m.Size())
	for t := range board.Territory(m.Size()) {
		for _, n := range m.Neighbours(t) {
			borders[t] = append(borders[t], n)
			if !m.Borders(n, t) {
				borders[n] = append(borders[n], t)
			}
		}
	}
	return borders
}

// stepsFrom counts the borders on the way to each territory. What cannot be
// reached counts as a little beyond the furthest that can.
func stepsFrom(borders [][]board.Territory, start int) []float64 {
	steps := slices.Repeat([]float64{-1}, len(borders))
	steps[start] = 0
	furthest := 0.0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		furthest = steps[queue[0]]
		for _, n := range borders[queue[0]] {
			if steps[n] < 0 {
				steps[n], queue = furthest+1, append(queue, int(n))
			}
		}
	}
	for t := range steps {
		if steps[t] < 0 {
			steps[t] = furthest + 2
		}
	}
	return steps
}
