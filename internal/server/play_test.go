package server

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/odds"
	"github.com/sortie/sortie/record"
)

func (r *rig) applyChanges(p *wire.Position, events []timeline.Event) {
	for _, e := range events {
		for _, c := range e.Changes {
			if p.Owners[c[0]] == game.Seat(c[1]) && p.Armies[c[0]] == c[2] {
				r.Errorf("%s lists a change that is none", asJSON(e))
			}
			p.Owners[c[0]], p.Armies[c[0]] = game.Seat(c[1]), c[2]
		}
	}
}

func sameBoard(a, b *wire.Position) bool {
	return slices.Equal(a.Owners, b.Owners) && slices.Equal(a.Armies, b.Armies)
}

func TestEveryKindOfGameIsStreamedStepByStepAndLeavesAVerifiedRecord(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]wire.Rules{
		"dice":          {},
		"claims":        {"setup": "claim", "fortify": "connected", "cards": "fixed"},
		"diceless":      {"combat": "schmittberger", "setup": "deal"},
		"coalition":     {"mode": "simultaneous"},
		"rognlie":       {"mode": "simultaneous", "combat": "rognlie", "build-every": "3"},
		"schmittberger": {"mode": "simultaneous", "combat": "schmittberger"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			withServer(t, Config{}, func(r *rig) {
				rules["max-rounds"] = fmt.Sprint(testenv.Cases(6, 15))
				seats := r.begin(name, hosted.CreateRequest{Players: []string{"random", "human", "aggressive", "random", "easy"}, Rules: rules})
				ann, stream := seats[0], r.follow(seat{ID: seats[0].ID}, "?after=0")
				wary := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)
				r.playUntil(seats, wary, func(s *hosted.State) bool { return s.Position.Round == 2 })
				r.play(ann, game.Resign())
				r.playUntil(seats, nil, nil)
				final := r.state(ann)

				steps := received[hosted.StepView](r, stream, "step")
				if len(steps) != final.Version {
					r.Fatalf("%d steps came, and the version is %d", len(steps), final.Version)
				}
				shown := steps[0].Position
				for i, step := range steps[1:] {
					if r.applyChanges(&shown.Present, step.Events); step.Version != i+2 || !sameBoard(&shown.Present, &step.Position.Present) {
						r.Fatalf("the changes of step %d do not lead to its position: %s", i+2, asJSON(step))
					}
				}

				data := fetch[[]byte](r, ann.Path("/record"), "", nil)
				rec, err := record.Read(bytes.NewReader(data))
				r.must(err)
				r.must(rec.Verify())
				if first := received[hosted.State](r, stream, "state")[0]; first.Key != nil || first.Commitment != rec.Commitment || final.Key.Commitment() != rec.Commitment {
					r.Error("the key's hash must be shown from the start, and the key only at the end")
				}

				replay := fetch[timeline.Replay](r, ann.Path("/replay"), "", nil)
				uploaded := fetch[timeline.Replay](r, "/replays", "", data)
				uploaded.Key, uploaded.Geometry = final.Key, replay.Geometry
				if asJSON(uploaded) != asJSON(replay) {
					r.Error("the game's replay differs from that of its record")
				}
				for _, step := range replay.Steps {
					r.applyChanges(&replay.Start, step.Events)
				}
				last := replay.Series[len(replay.Series)-1]
				if !replay.Verified || !sameBoard(&replay.Start, &final.Position.Present) || last.Step != len(replay.Steps) || last.Armies[2] != final.Seats[2].Armies {
					r.Errorf("the replay does not end as the game did: %+v", last)
				}
			})
		})
	}
}

func TestLuckIsTheLossesOfEachRollAgainstTheirExpectation(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("luck", hosted.CreateRequest{Players: three})
		ann := r.playUntil(seats, bot.Aggressive(), inPhase("attack"))
		state := r.state(ann)
		target := state.You.Targets[slices.IndexFunc(state.You.Targets, func(t hosted.Target) bool {
			return state.Position.Armies[t.From] > 3 && state.Position.Armies[t.To] > 1
		})]
		if want := odds.Lookup(state.Position.Armies[target.From]-1, state.Position.Armies[target.To]).Win; target.Win != want {
			r.Errorf("the target's odds are %v, want %v", target.Win, want)
		}
		r.play(ann, game.Attack(target.From, target.To, 3))
		lost := state.Seats[0].Armies - r.state(ann).Seats[0].Armies
		r.play(seats[1], game.Resign())
		r.play(seats[2], game.Resign())

		data := fetch[[]byte](r, ann.Path("/record"), "", nil)
		luck := fetch[timeline.Replay](r, "/replays", "", data).Luck
		// Of the 7,776 throws of three dice against two, 2,611 cost the attacker one army and 2,275 two.
		mean := (2611 + 2*2275) / 7776.0
		deviation := math.Sqrt((2611+4*2275)/7776.0 - mean*mean)
		attacker, defender := luck[0], luck[state.Position.Owners[target.To]]
		if attacker.Rolls != 1 || attacker.Lost != lost || defender.Lost != 2-lost ||
			math.Abs(attacker.Expected-mean)+math.Abs(defender.Expected-(2-mean))+math.Abs(defender.Deviation-deviation) > 1e-9 {
			r.Errorf("luck is %+v", luck)
		}

		lines := bytes.SplitAfter(data, []byte("\n"))
		if part := fetch[timeline.Replay](r, "/replays", "", bytes.Join(lines[:6], nil)); part.Verified || part.Result.Ending != "unfinished" {
			r.Errorf("half a record counts as %+v", part.Result)
		}
		lines[4] = []byte("{}\n")
		r.refused(r.Call("/replays", "", bytes.Join(lines, nil), nil), apierror.BadRequest, "line 5")
	})
}

func TestActionsSentTogetherAreAppliedTogetherOrNotAtAll(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("batch", hosted.CreateRequest{Players: two})[0]
		before := r.state(ann)
		target := before.You.Targets[0]
		err := r.try(ann, game.Place(target.From, 1), game.Place(target.To, 1))
		if r.refused(err, apierror.Illegal, "is not yours"); *err.(*apierror.Error).Index != 1 {
			r.Errorf("the refusal blames the wrong action: %s", asJSON(err))
		}
		r.refused(r.try(ann, game.Place(target.From, 105), game.Place(target.From, -100)), apierror.Illegal, "more than the income")
		// Were this allowed, whether the move-in is refused would tell how the dice were about to fall.
		r.refused(r.try(ann, game.Place(target.From, before.You.ToPlace), game.Blitz(target.From, target.To, 0), game.Occupy(3)),
			apierror.BadRequest, `"attack" must be the last`)
		if after := r.state(ann); asJSON(after) != asJSON(before) {
			r.Errorf("refused actions changed the state to %s", asJSON(after))
		}
		r.play(ann, game.Place(target.From, 1), game.Place(target.From, before.You.ToPlace-1), game.EndAttack())
		if after := r.state(ann); after.Version != before.Version+3 || len(after.You.Fortify) == 0 {
			r.Errorf("three actions led to %s", asJSON(after))
		}
	})
}

func TestAStreamCatchesUpFromTheLastStepAndMessageSeen(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("catch up", hosted.CreateRequest{Players: two})
		whole := r.follow(seats[1], "?after=0")
		for _, words := range []string{"one", "two", "three"} {
			r.must(r.Call(seats[0].Path("/chat"), seats[0].Secret, object{"request": words, "text": words}, nil))
		}
		r.playUntil(seats, bot.Aggressive(), func(s *hosted.State) bool { return s.Position.Round == 2 })
		steps, late := received[hosted.StepView](r, whole, "step"), r.follow(seats[1], "?after=7&chat=2")
		if got := received[hosted.StepView](r, late, "step"); asJSON(got) != asJSON(steps[7:]) {
			r.Errorf("caught up with %s", asJSON(got))
		}
		if got := received[rooms.Chat](r, late, "chat"); len(got) != 1 || got[0].N != 3 || got[0].Text != "three" {
			r.Errorf("caught up with the messages %+v", got)
		}
		if now := r.follow(seats[1], ""); len(received[hosted.StepView](r, now, "step")) != 0 || received[hosted.State](r, now, "state")[0].Version != len(steps) {
			r.Errorf("a stream from now began with %s", now.String())
		}
		past := fetch[struct{ Steps []hosted.StepView }](r, seats[1].Path("/log?before=9&limit=2"), seats[1].Secret, nil).Steps
		if len(past) != 2 || asJSON(past[0].Events) != asJSON(steps[6].Events) || past[1].Version != 8 {
			r.Errorf("the log gave %s", asJSON(past))
		}
	})
}

func TestHintsArePlayableAndOffBetweenPeopleUnlessAllowed(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for _, request := range []hosted.CreateRequest{{Players: []string{"human", "random"}}, {Players: two, Hints: true, Rules: simultaneous}} {
			ann := r.begin("hint", request)[0]
			hint := fetch[struct {
				Actions wire.Actions
				Reason  string
			}](r, ann.Path("/hint"), ann.Secret, nil)
			if r.play(ann, hint.Actions...); hint.Reason == "" {
				r.Error("the hint gives no reason")
			}
			r.refused(r.Call(ann.Path("/hint"), "", nil, nil), apierror.Unauthorized, "secret")
		}
		ann := r.begin("hint", hosted.CreateRequest{Players: two})[0]
		r.refused(r.Call(ann.Path("/hint"), ann.Secret, nil, nil), apierror.Forbidden, "hints are off")
		bob := r.begin("hint", hosted.CreateRequest{Players: two, Hints: true})[1]
		r.refused(r.Call(bob.Path("/hint"), bob.Secret, nil, nil), apierror.Conflict, "not your turn")
	})
}

func TestSupportersFightForTheirAllyAndTheBattleIsExplained(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("support", hosted.CreateRequest{Players: three, Rules: simultaneous})
		owners, m := r.state(seats[0]).Position.Owners, board.Classic()
		for target := range board.Territory(m.Size()) {
			around := m.Spec().Territories[target].Neighbours
			ann := slices.IndexFunc(around, func(t board.Territory) bool { return owners[t] == 0 })
			bob := slices.IndexFunc(around, func(t board.Territory) bool { return owners[t] == 1 })
			if owners[target] == 2 && ann >= 0 && bob >= 0 {
				r.play(seats[0], game.Place(around[ann], 4), game.Send(around[ann], target, 4), game.Seal())
				r.play(seats[1], game.Place(around[bob], 4), game.Support(around[bob], target, 4, 0), game.Seal())
				r.play(seats[2], game.Seal())
				r.wantTold(seat{ID: seats[0].ID}, 1, "in support of Ann")
				r.wantTold(seats[2], 1, "Battle in "+m.Label(target))
				r.wantTold(seats[2], 1, "Ann takes "+m.Label(target))
				return
			}
		}
		r.Fatal("no territory of Cy's borders both the others")
	})
}

func TestGamesOfBotsAloneWaitForThoseWithPeopleAndAreCapped(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		idle := []string{"defensive:ratio=1000,margin=1000000", "defensive:ratio=1000,margin=1000000"}
		var watched []seat
		for range 4 {
			watched = append(watched, r.lobby("bots", hosted.CreateRequest{Players: idle}))
		}
		ann := r.begin("person", hosted.CreateRequest{Players: []string{"aggressive", "human"}})[0]
		if !r.state(ann).Seats[1].MustAct || r.state(watched[3]).Position.Round != 1 {
			r.Error("the person's opponent did not move ahead of the games of bots")
		}
		r.pass(30 * time.Millisecond)
		if first, last := r.state(watched[0]), r.state(watched[3]); first.Status == "over" || last.Position.Round == 1 {
			r.Errorf("the games of bots did not take turns: rounds %d and %d", first.Position.Round, last.Position.Round)
		}
		r.pass(time.Minute)
		if result := r.state(watched[3]).Result; result == nil || result.Ending != "capped" || result.Rounds != 500 {
			r.Errorf("a game without attacks ended as %+v", result)
		}
	})
}

func TestTheCalculatorGivesExactOddsAndDicelessResults(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		type answer struct {
			Win      float64
			Percent  string
			Path     []float64
			Outcomes []struct{ Chance float64 }
		}
		if got := fetch[answer](r, "/odds?attackers=100&defenders=1", "", nil); math.Abs(got.Outcomes[0].Chance-95.0/144) > 1e-12 || got.Percent == "100%" {
			r.Errorf("100 against 1: %+v", got)
		}
		if got := fetch[answer](r, "/odds?attackers=2&defenders=1,1", "", nil); len(got.Path) != 2 || math.Abs(got.Win-125.0/216*15/36) > 1e-12 {
			r.Errorf("2 against 1 and 1: %+v", got)
		}
		fought := fetch[[]byte](r, "/battles", "", object{"combat": "coalition", "forces": []object{
			{"seat": 5, "armies": 4}, {"seat": 1, "armies": 3, "defender": true}, {"seat": 2, "armies": 1, "for": 5},
		}})
		if got := strings.TrimSpace(string(fought)); !strings.HasSuffix(got, `"holder":5,"survivors":[3,0,1]}`) || !strings.Contains(got, "Seat 5 (4, with 1 from Seat 2) beats") {
			r.Errorf("4 with a supporter against 3: %s", got)
		}
	})
}

func TestARefusedRequestIdCanBeUsedAgain(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("again", hosted.CreateRequest{Players: two})[0]
		play := apitest.NewPlay(r.state(ann).Version, game.EndTurn())
		r.refused(r.Call(ann.Path("/actions"), ann.Secret, play, nil), apierror.Illegal, "not now")
		play.Actions[0] = r.decide(ann, bot.Aggressive())
		r.must(r.Call(ann.Path("/actions"), ann.Secret, play, nil))
		play.Actions[0] = game.EndTurn()
		r.refused(r.Call(ann.Path("/actions"), ann.Secret, play, nil), apierror.BadRequest, "used for something else")
	})
}
