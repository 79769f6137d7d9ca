package episode

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/layout"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/record"
)

type fataler interface {
	Helper()
	Fatal(...any)
	Context() context.Context
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func spec(t fataler, name string) roster.Spec {
	s, err := roster.Parse(name)
	check(t, err)
	return s
}

func settingOf(t fataler, m *board.Map, rules game.Rules, players int, opponents ...string) *Setting {
	rules.MaxRounds = cmp.Or(rules.MaxRounds, 60)
	l, err := layout.New(layout.Version, m, rules, players)
	check(t, err)
	setting := &Setting{Layout: l, Seat: game.Nobody}
	for i := 0; len(opponents) > 0 && i < players-1; i++ {
		setting.Opponents = append(setting.Opponents, spec(t, opponents[i%len(opponents)]))
	}
	return setting
}

func started(t fataler, setting *Setting, seed string) *Episode {
	e, err := New(t.Context(), setting)
	check(t, err)
	e.Seed(game.KeyOf(seed))
	check(t, e.Reset())
	return e
}

func anyEpisode(t *rapid.T) *Episode {
	players := rapid.IntRange(2, 6).Draw(t, "players")
	m, err := board.Random(rapid.IntRange(12, 20).Draw(t, "size"), 1)
	check(t, err)
	rules := ruleset.Draw(players, func(option string, values []string) string { return rapid.SampledFrom(values).Draw(t, option) })
	rules.MaxRounds = 8
	opponents := rapid.SliceOfN(rapid.SampledFrom([]string{"aggressive", "random", "defensive", "easy"}), 0, 3).Draw(t, "opponents")
	return started(t, settingOf(t, m, rules, players, opponents...), rapid.String().Draw(t, "seed"))
}

// wander takes up to so many legal steps at random, and adds up their rewards.
func wander(t fataler, e *Episode, seed uint64, steps int) (rewards [game.MaxPlayers]int8) {
	chance, mask := rand.New(rand.NewPCG(seed, 0)), make([]byte, e.setting.Actions())
	for ; steps > 0 && !e.Over(); steps-- {
		e.setting.Mask(e.View(), mask)
		number := chance.IntN(len(mask))
		for mask[number] == 0 {
			number = (number + 1) % len(mask)
		}
		if e.Step(int64(number)); e.Illegal || e.Faults != nil {
			t.Fatal("a step failed: ", number, e.Faults)
		}
		for i, reward := range e.Rewards {
			rewards[i] += reward
		}
	}
	return rewards
}

func follow(t fataler, e *Episode, adviser string) {
	for advised := spec(t, adviser); !e.Over(); {
		number, err := e.Advise(t.Context(), advised)
		check(t, err)
		if again, _ := e.Advise(t.Context(), advised); again != number {
			t.Fatal("the advice changed when it was asked for again")
		}
		if e.Step(int64(number)); e.Illegal {
			t.Fatal("the advice was illegal: ", number)
		}
	}
}

func replayed(t fataler, e *Episode) *game.Game {
	var written bytes.Buffer
	check(t, e.Record(t.Context(), &written))
	r, err := record.Read(&written)
	check(t, err)
	g, err := r.Replay(nil)
	check(t, err)
	return g
}

func TestAnEpisodeIsTheGameThatATableWouldPlay(t *testing.T) {
	for _, rules := range []game.Rules{{}, {Fog: true, Teams: 2}, {Setup: game.SetupClaim, Goal: game.GoalCapitals}, {Goal: game.GoalMissions}} {
		for _, seed := range []string{"a", "b", "c"} {
			e := started(t, settingOf(t, board.Classic(), rules, 4, "random", "easy", "defensive"), seed)
			follow(t, e, "aggressive")
			table := bot.Table{}
			for _, seat := range e.Seats() {
				strategy, err := spec(t, strings.Replace(seat.Strategy, Learner, "aggressive", 1)).New(t.Context(), roster.Options{})
				check(t, err)
				table.Players = append(table.Players, bot.NewPlayer(strategy))
			}
			g, err := game.New(e.game.Config())
			check(t, err)
			_, err = table.Play(t.Context(), g)
			if check(t, err); replayed(t, e).Hash() != g.Hash() {
				t.Errorf("%+v, seed %s: the table's game ends otherwise", rules, seed)
			}
		}
	}
}

func TestRewardsAreTheResultOfTheRecordedGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEpisode(t)
		rewards := wander(t, e, 1, 1<<20)
		v := replayed(t, e).Referee()
		result := v.Result()
		for i := range e.setting.Learners() {
			s, want := e.first+game.Seat(i), int8(-1)
			if result.Winners[s] {
				want = 1
			} else if result.Ending != game.Won && result.Places[s] == 1 || result.Ending == game.Capped && sideLives(v, s) {
				want = 0
			}
			if rewards[i] != want || !e.Settled[i] {
				t.Fatalf("seat %d got %d for %+v", s, rewards[i], result)
			}
		}
		if open := slices.Contains(rewards[:e.setting.Learners()], 0); e.Truncated != (open && result.Ending == game.Capped) || e.Terminated == e.Truncated {
			t.Fatalf("%+v for %+v", e.Outcome, result)
		}
	})
}

func sideLives(v *game.View, s game.Seat) (lives bool) {
	for mate := range game.Seat(v.Players()) {
		lives = lives || v.Allied(s, mate) && v.Alive(mate)
	}
	return lives
}

func TestAdviceIsLegalAndChangesNoGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEpisode(t)
		twin := started(t, e.setting, "")
		check(t, twin.Restore(e.State()))
		adviser := rapid.SampledFrom([]string{"aggressive", "random", "defensive", "easy"}).Draw(t, "adviser")
		for step := range uint64(20) {
			_, err := e.Advise(t.Context(), spec(t, adviser))
			check(t, err)
			wander(t, e, step, 1)
			wander(t, twin, step, 1)
		}
		if !bytes.Equal(e.State(), twin.State()) {
			t.Fatal("asking has changed the game")
		}
		follow(t, e, adviser)
	})
}

func TestFollowingMediumBeatsThreeAggressivePlayers(t *testing.T) {
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		e, wins := started(t, settingOf(t, board.Classic(), game.Rules{Mode: mode, MaxRounds: 200}, 4, "aggressive"), "1"), 0
		for range 10 {
			follow(t, e, "medium")
			wins += int(max(e.Rewards[0], 0))
			check(t, e.Reset())
		}
		if wins < 6 {
			t.Errorf("in mode %d it wins %d of 10", mode, wins)
		}
	}
}

func TestAnIllegalActionResignsTheSeatAndNothingElse(t *testing.T) {
	for _, number := range []int64{-1, 794, 795, 1 << 40} {
		e := started(t, settingOf(t, board.Classic(), game.Rules{Teams: 2}, 4, "aggressive"), "1")
		moves := len(e.history.Moves)
		if e.Step(number); !e.Illegal || !e.Terminated || e.Truncated || e.Rewards[0] != -1 {
			t.Errorf("action %d gives %+v", number, e.Outcome)
		}
		if played := e.history.Moves[moves:]; len(played) != 1 || played[0].Action != game.Resign() || replayed(t, e).Next() != game.Nobody {
			t.Errorf("action %d has played %v", number, played)
		}
	}
	e := started(t, settingOf(t, board.Classic(), game.Rules{}, 3), "1")
	if e.Step(-1); e.Over() || e.Rewards[0] != -1 || e.mover != 1 {
		t.Errorf("in self-play the others do not play on: %+v", e.Outcome)
	}
}

func TestALearnerAlwaysGetsToMove(t *testing.T) {
	m, err := board.Random(4, 1)
	check(t, err)
	setting := settingOf(t, m, game.Rules{}, 4, "aggressive")
	setting.Seat = 3
	e := started(t, setting, "1")
	for range 100 {
		if check(t, e.Reset()); e.Over() || !e.View().MustAct(3) {
			t.Fatal("a game begins with nothing to decide")
		}
	}
	if e.dealt <= 101 {
		t.Error("no game was decided before the learner's move, so this map tests nothing")
	}
}
