package tournament

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/record"
)

// sitting is one fixture's entrants in their seats.
type sitting struct {
	schedule *Schedule
	series   arena.Schedule
	seated   []int // the entrant that each of the runner's strategies plays for
	runner   *arena.Runner
	started  []bot.Strategy // for this sitting alone
	recorder *recording.Recorder
}

// seat readies a fixture. Call rise when its games are played.
func (r *Referee) seat(f fixture) *sitting {
	s := r.schedule
	t := &sitting{
		schedule: s, seated: slices.Repeat(f.lineup, f.seats/len(f.lineup)),
		series: arena.Schedule{Map: s.boards[f.board], Rules: s.rules[f.rules], Seed: game.KeyOf(s.Seed).Derive("fixture", f.number)},
	}
	strategies := make([]bot.Strategy, f.seats)
	var starting sync.WaitGroup
	for seat, player := range t.seated {
		if s.Listed == nil {
			strategies[seat] = r.strategies[player+seat/len(f.lineup)*len(s.Entrants)]
			continue
		}
		t.started = strategies
		starting.Go(func() {
			var err error
			if strategies[seat], err = r.start(s.Entrants[player]); err != nil {
				strategies[seat] = absentee{err}
			}
		})
	}
	starting.Wait()
	t.runner = arena.NewRunner(strategies...)
	if s.Record {
		t.series.Watch = t.startRecord
	}
	return t
}

func (t *sitting) rise() { closeAll(t.started) }

func (t *sitting) startRecord(_ int, g *game.Game, seating []int) (_ bot.Watcher, err error) {
	names := distinct(t.schedule.Entrants, Entrant.Name)
	var seats []record.Seat
	for _, i := range seating {
		// A command is no part of a record: it differs from worker to worker.
		seat := record.Seat{Name: names[t.seated[i]], Strategy: "program"}
		if spec, err := roster.Parse(t.schedule.Entrants[t.seated[i]].Player); err == nil && spec.Kind == roster.Builtin {
			seat.Strategy = spec.Name
		}
		seats = append(seats, seat)
	}
	t.recorder, err = recording.Start(g, seats)
	return t.recorder, err
}

// play plays one game of one of the fixture's blocks.
func (t *sitting) play(ctx context.Context, block, index int) (Game, error) {
	outcome, err := t.runner.Play(ctx, &t.series, block/t.schedule.fixtures()*len(t.seated)+index)
	if err != nil {
		return Game{}, err
	}
	g := gameOf(outcome, t.seated)
	if t.recorder == nil {
		return g, nil
	}
	data, err := t.recorder.Bytes()
	g.Record = recording.Pack(data)
	return g, err
}

// absentee stands in for a bot that did not start, and forfeits each game for that reason.
type absentee struct{ cause error }

func (a absentee) Start(*game.View, game.Key) error {
	if fault, ok := errors.AsType[*process.Fault](a.cause); ok {
		return fault
	}
	if errors.Is(a.cause, bot.ErrStop) {
		return a.cause
	}
	return &process.Fault{Kind: process.CannotStart, Reason: a.cause.Error()}
}

func (a absentee) Decide(*game.View) (game.Action, error) { return game.Action{}, a.cause }
