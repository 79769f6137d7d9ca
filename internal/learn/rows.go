package learn

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/learn/layout"
)

// rows is one game's part of the shared arrays. It writes little beyond what
// has changed, since Python's core must fetch each line that was written.
type rows struct {
	setting  *episode.Setting
	shared   *shared
	number   int // of the game
	observer *layout.Observer
	mask     []byte
	legal    []int32 // the 1s of the mask
	chance   rand.PCG
}

func newRows(l *episode.Setting, s *shared, number int) *rows {
	r := &rows{
		setting: l, shared: s, number: number,
		observer: l.NewObserver(rowOf(s.observations, number, l.ObservationSize())), mask: rowOf(s.masks, number, l.Actions()),
	}
	r.seed(game.NewKey())
	return r
}

func rowOf[T any](table []T, i, width int) []T { return table[i*width:][:width] }

// seed decides the random actions from now on.
func (r *rows) seed(series game.Key) {
	key := series.Derive("random actions", 0)
	r.chance.Seed(binary.LittleEndian.Uint64(key[:]), binary.LittleEndian.Uint64(key[8:]))
}

// publish shows a game as it stands; if one action is all that has changed it, that may be given.
// A game that is over allows only the action that ends, so that no policy gets a mask with nothing to choose.
func (r *rows) publish(e *episode.Episode, only game.Action) {
	v, s, i, mask := e.View(), r.shared, r.number, r.mask
	r.observer.Follow(v, only)
	for _, number := range r.legal {
		mask[number] = 0
	}
	if e.Over() {
		r.legal = append(r.legal[:0], int32(r.setting.End()))
	} else {
		r.legal = r.setting.Legal(v, r.legal[:0])
	}
	for _, number := range r.legal {
		mask[number] = 1
	}
	drawn, _ := bits.Mul64(r.chance.Uint64(), uint64(len(r.legal)))
	s.random[i], s.seats[i] = int64(r.legal[drawn]), int64(v.Seat())
	s.terminated[i], s.truncated[i], s.illegal[i] = e.Terminated, e.Truncated, e.Illegal
	for k, n := 0, r.setting.Learners(); k < n; k++ {
		s.rewards[i*n+k], s.settled[i*n+k] = float64(e.Rewards[k]), e.Settled[k]
	}
}
