package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

// workshop makes stand-ins for a host's program, and knows what became of them.
type workshop struct {
	before func(context.Context) error // each decision

	mu             sync.Mutex
	begun, running int
	told           []game.EventKind // to the last one begun
}

type standIn struct {
	bot.Strategy
	*workshop
	ctx context.Context
}

func (w *workshop) config() Config {
	return Config{Programs: hosted.Programs{{Name: "mine", Start: func(ctx context.Context) (bot.Strategy, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.begun, w.running, w.told = w.begun+1, w.running+1, nil
		return standIn{bot.Aggressive(), w, ctx}, nil
	}}}}
}

func (s standIn) Decide(v *game.View) (game.Action, error) {
	if s.before != nil {
		if err := s.before(s.ctx); err != nil {
			return game.Action{}, err
		}
	}
	return s.Strategy.Decide(v)
}

func (s standIn) Observe(_ *game.View, e game.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.told = append(s.told, e.Kind)
}

func (s standIn) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running--
	return nil
}

func (w *workshop) want(r *rig, begun, running int) {
	r.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.begun != begun || w.running != running {
		r.Errorf("%d programs were started and %d are running, want %d and %d", w.begun, w.running, begun, running)
	}
}

func against(r *rig, player string, rules wire.Rules) []seat {
	return r.begin("programs", hosted.CreateRequest{Players: []string{"human", player, "defensive"}, Rules: rules, Programs: r.config.Programs})
}

func inRound(round int) func(*hosted.State) bool {
	return func(s *hosted.State) bool { return s.Position.Round >= round }
}

func TestAHostsProgramPlaysAWholeGameThroughARestartAndIsToldAllOfIt(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"turns", "simultaneous"} {
		w := new(workshop)
		withServer(t, w.config(), func(r *rig) {
			seats := against(r, "Mine", wire.Rules{"mode": mode, "max-rounds": "4"})
			r.playUntil(seats, bot.Defensive(2, 2), inRound(3))
			w.want(r, 1, 1)
			before := slices.Clone(w.told)
			r.restart(func() { w.want(r, 1, 0) })
			r.playUntil(seats, bot.Defensive(2, 2), nil)
			w.want(r, 2, 0)
			if player := r.state(seats[0]).Seats[1].Player; player != "mine" || len(before) == 0 ||
				!slices.Equal(w.told[:len(before)], before) || w.told[len(w.told)-1] != game.EventOver {
				t.Errorf("%s has the seat; it was told %v, and after the restart %v", player, before, w.told)
			}
		})
	}
}

func TestOnlyTheHostNamesAProgram(t *testing.T) {
	t.Parallel()
	withServer(t, new(workshop).config(), func(r *rig) {
		if catalogue := asJSON(fetch[object](r, "/catalogue", "", nil)); !strings.Contains(catalogue, `"name":"mine"`) {
			t.Errorf("the catalogue is %s", catalogue)
		}
		ann := fetch[seat](r, "/games", "", object{"players": []string{"human", "mine"}})
		r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "mine", "turns": 1}, nil))
		for player, words := range map[string]string{"exec:true": "runs no programs", "yours": "unknown strategy", ".": "unknown strategy", t.TempDir(): "unknown strategy"} {
			r.refused(r.Call("/games", "", object{"players": []string{"human", player}}, nil), apierror.BadRequest, words)
		}
		r.refused(r.Call("/games", "", object{"players": two, "Programs": []object{}}, nil), apierror.BadRequest, "Programs")
	})
}

func TestAProgramThatFailsOrIsGoneGivesWayToABuiltInBot(t *testing.T) {
	t.Parallel()
	for words, fault := range map[string]error{
		"has failed (crash)":        &process.Fault{Kind: process.Crash, Reason: "in /home/host", Stderr: []string{"/home/host/bot.py"}},
		"has failed":                errors.New("/home/host"),
		"is no longer offered here": nil,
	} {
		withServer(t, (&workshop{before: func(context.Context) error { return fault }}).config(), func(r *rig) {
			seats := against(r, "mine", wire.Rules{"max-rounds": "3"})
			if fault == nil {
				r.restart(func() { r.config.Programs = nil })
			}
			ann := r.playUntil(seats, bot.Defensive(2, 2), nil)
			r.wantTold(ann, 1, "The bot mine "+words+", so another (medium) plays on for ")
			shown := r.sentences(ann) + asJSON(r.state(ann)) + string(fetch[[]byte](r, ann.Path("/record"), "", nil))
			if strings.Contains(shown, "/home") || strings.Contains(r.log.String(), "/home/host") != (fault != nil) {
				t.Errorf("the table is shown:\n%s\nand the host:\n%s", shown, &r.log)
			}
			if again := fetch[seat](r, ann.Path("/rematch"), ann.Secret, object{}); again.State.Seats[2].Player != "mine" {
				t.Errorf("the rematch has %+v", again.State.Seats)
			}
		})
	}
}

func TestASlowProgramHoldsUpNeitherOtherBotsNorTheServersEnd(t *testing.T) {
	t.Parallel()
	w := &workshop{before: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }}
	withServer(t, w.config(), func(r *rig) {
		stuck := against(r, "mine", simultaneous)[0]
		r.playUntil(against(r, "aggressive", wire.Rules{"max-rounds": "2"}), bot.Aggressive(), nil)
		r.restart(func() { w.want(r, 1, 0) })
		if player := r.state(stuck).Seats[1].Player; player != "mine" {
			t.Errorf("the restart gave its seat to %s", player)
		}
	})
}

func TestProgramsThatAreIdleOrTooManyAreEnded(t *testing.T) {
	t.Parallel()
	w := new(workshop)
	withServer(t, w.config(), func(r *rig) {
		var first []seat
		for i := range 20 {
			if seats := against(r, "mine", simultaneous); r.state(seats[0]) != nil && i == 0 {
				first = seats
			}
		}
		w.want(r, 20, 16)
		r.pass(10 * time.Minute)
		w.want(r, 20, 0)
		r.playUntil(first, bot.Aggressive(), inRound(2))
		w.want(r, 21, 1)
	})
}
