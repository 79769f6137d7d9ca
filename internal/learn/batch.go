package learn

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// batch is the games that step together.
type batch struct {
	setting   *episode.Setting
	episodes  []*episode.Episode
	rows      []*rows
	shared    *shared
	threads   int
	source    *mapsource.Source
	geometry  *draw.Geometry // once a picture has been asked for
	frameSize image.Rectangle
}

var errNotStarted = errors.New("there is no game yet: reset first")

func (b *batch) close() {
	if b == nil {
		return
	}
	var closing sync.WaitGroup
	for _, e := range b.episodes {
		closing.Go(e.Close)
	}
	closing.Wait()
	b.shared.close()
}

// each does the work for every game, and returns one of the errors.
func (b *batch) each(work func(i int) error) (err error) {
	if b.threads == 1 {
		for i := range b.episodes {
			if failure := work(i); failure != nil {
				err = failure
			}
		}
		return err
	}
	var workers sync.WaitGroup
	var taken atomic.Int64
	failures := make([]error, b.threads)
	for w := range b.threads {
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= len(b.episodes); i = int(taken.Add(1)) {
				failures[w] = cmp.Or(failures[w], work(i-1))
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}

// step plays each game's action. A game that was over starts anew instead.
func (b *batch) step() error {
	if slices.ContainsFunc(b.episodes, func(e *episode.Episode) bool { return !e.Started() }) {
		return errNotStarted
	}
	return b.each(func(i int) (err error) {
		e, only := b.episodes[i], game.Action{}
		if e.Over() {
			err = e.Reset()
		} else {
			only = e.Step(b.shared.actions[i])
		}
		b.rows[i].publish(e, only)
		return err
	})
}

func (b *batch) publish(i int) { b.rows[i].publish(b.episodes[i], game.Action{}) }

func (b *batch) hasFaults() bool {
	return slices.ContainsFunc(b.episodes, func(e *episode.Episode) bool { return e.Faults != nil })
}

func (b *batch) takeFaults() (faults []string) {
	for i := 0; b != nil && i < len(b.episodes); i++ {
		faults, b.episodes[i].Faults = append(faults, b.episodes[i].Faults...), nil
	}
	return faults
}

// checkGames makes sure that a request names games that it can be about.
func (b *batch) checkGames(q *request) error {
	if len(q.Games) == 0 {
		return errors.New("the request names no game")
	}
	for _, i := range q.Games {
		switch {
		case i < 0 || i >= len(b.episodes):
			return fmt.Errorf("there is no game %d: they are numbered from 0 to %d", i, len(b.episodes)-1)
		case !b.episodes[i].Started() && q.Do != "reset" && q.Do != "restore":
			return errNotStarted
		}
	}
	return nil
}

// keyOf returns the key of the i-th seed, or a fresh one if there is none.
func keyOf(seeds []string, i int) game.Key {
	if i < len(seeds) && seeds[i] != "" {
		return game.KeyOf(seeds[i])
	}
	return game.NewKey()
}

func (b *batch) reset(games []int, seeds []string) error {
	for k, i := range games {
		if k < len(seeds) && seeds[k] != "" {
			b.episodes[i].Seed(game.KeyOf(seeds[k]))
			b.rows[i].seed(game.KeyOf(seeds[k]))
		}
		if err := b.episodes[i].Reset(); err != nil {
			return err
		}
		b.publish(i)
	}
	return nil
}

func (b *batch) restore(games []int, state []byte) error {
	for _, i := range games {
		if err := b.episodes[i].Restore(state); err != nil {
			return err
		}
		b.publish(i)
	}
	return nil
}

func (b *batch) advise(ctx context.Context, strategy string) ([]int, error) {
	spec, err := builtin(strategy)
	if err != nil {
		return nil, err
	}
	actions := make([]int, len(b.episodes))
	return actions, b.each(func(i int) (err error) {
		if !b.episodes[i].Started() {
			return errNotStarted
		}
		actions[i], err = b.episodes[i].Advise(ctx, spec)
		return err
	})
}

// builtin finds a strategy that can be asked for advice.
func builtin(strategy string) (roster.Spec, error) {
	var names []string
	name, _, _ := strings.Cut(strategy, ":")
	for _, entry := range roster.Catalogue() {
		if entry.Name == text.Fold(name) {
			return roster.ParseName(strategy)
		}
		names = append(names, entry.Name)
	}
	return roster.Spec{}, text.Unknown("built-in strategy", name, names)
}

// observe returns the observation of a seat that need not be the mover.
func (b *batch) observe(i int, seat *int) ([]byte, error) {
	if seat == nil {
		return nil, errors.New("the request names no seat")
	}
	s, err := seatOf(*seat, b.setting.Players)
	if err != nil {
		return nil, err
	}
	return bytesOf(b.setting.Observe(b.episodes[i].ViewOf(s))), nil
}

func (b *batch) record(ctx context.Context, i int) ([]byte, error) {
	var written bytes.Buffer
	err := b.episodes[i].Record(ctx, &written)
	return written.Bytes(), err
}
