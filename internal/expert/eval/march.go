package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

const (
	grain = 8        // lanes count eighths of an army
	far   = -1 << 29 // in a lane: no way there
)

// lanes holds a number of armies for each of a group of four players.
type lanes [4]int32

var nowhere = lanes{far, far, far, far}

// post is one territory, to the marches of a group.
type post struct {
	own           lanes // the spare armies, in the owner's lane
	arrive, leave lanes // the most that can come against it, and go on from it
	toll          int32
}

// newTour lists the visits of three sweeps over a map: forth, back and forth.
// They find every road of three steps, and most longer ones. A visit is a
// territory, the number of its incoming borders, and where each comes from.
func newTour(in [][]board.Territory) (tour []int32) {
	t, step := 0, 1
	for range 3 {
		for ; 0 <= t && t < len(in); t += step {
			tour = append(tour, int32(t), int32(len(in[t])))
			for _, from := range in[t] {
				tour = append(tour, int32(from))
			}
		}
		t, step = t-step, -step
	}
	return tour
}

// march works out, for a group of players at once, the most armies now on the
// board that each could bring against every territory, paying the tolls on the way.
func (j *Judge) march(group int) {
	posts, first := j.posts[group], uint8(4*group)
	for t := range posts {
		g, p := &j.ground[t], &posts[t]
		if p.own, p.leave, p.toll = nowhere, nowhere, g.toll; g.rank-first < 4 {
			p.own[g.rank&3], p.leave[g.rank&3] = g.spare, g.spare
		}
		if j.Rules.Advance == game.AdvanceTrench {
			p.toll += grain * 8 // a step takes a turn, in which the way can be barred
		}
	}
	sweep(j.tour, posts)
}

func sweepPortably(tour []int32, posts []post) {
	for len(tour) > 0 {
		p, roads := &posts[tour[0]], tour[2:2+tour[1]]
		tour = tour[2+len(roads):]
		var a, b, c, d int32 = far, far, far, far
		for _, from := range roads {
			l := &posts[from].leave
			a, b, c, d = max(a, l[0]), max(b, l[1]), max(c, l[2]), max(d, l[3])
		}
		p.arrive, p.leave = lanes{a, b, c, d}, lanes{a - p.toll, b - p.toll, c - p.toll, d - p.toll}
		for lane, spare := range p.own {
			if spare > far {
				p.arrive[lane], p.leave[lane] = far, spare
			}
		}
	}
}

// arrival returns the armies that the player of a rank can bring against t.
func (j *Judge) arrival(rank int, t board.Territory) int32 {
	return j.posts[rank>>2&1][t].arrive[rank&3]
}

// bestArrivals sets, for each rank, the most armies that it can bring against any of some territories.
func (j *Judge) bestArrivals(best *[2 * len(lanes{})]int32, territories []board.Territory) {
	for group := 0; 4*group < len(j.players); group++ {
		var a, b, c, d int32 = far, far, far, far
		posts := j.posts[group&1]
		for _, t := range territories {
			l := &posts[t].arrive
			a, b, c, d = max(a, l[0]), max(b, l[1]), max(c, l[2]), max(d, l[3])
		}
		in := (*lanes)(best[4*(group&1):])
		in[0], in[1], in[2], in[3] = a, b, c, d
	}
}
