package server

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
)

var four = []string{"human", "human", "human", "human"}

// claimInBlocks gives each seat a run of territories, so that much is out of each one's sight, and ends the set-up.
func (r *rig) claimInBlocks(seats []seat) {
	blocks := []board.Territory{31, 9, 20, 0} // Ann and Cy have the east
	for state := r.state(seats[0]); state.Position.Phase == "claim" && slices.Contains(state.Position.Owners, game.Nobody) && state.Position.Unseen == nil; state = r.state(seats[0]) {
		t := blocks[state.Position.Turn]
		for state.Position.Owners[t] != game.Nobody {
			t = (t + 1) % 42
		}
		r.play(seats[state.Position.Turn], game.Claim(t))
	}
	r.playUntil(seats, bot.Aggressive(), func(s *hosted.State) bool { return s.Position.Phase != "setup" && s.Position.Phase != "claim" })
}

// seedThatHidesBob returns one whose deal puts two territories of seat 1 out of seat 0's sight.
func seedThatHidesBob(t *testing.T, typed wire.Rules) string {
	rules, err := typed.Rules()
	for i := 0; err == nil; i++ {
		var g *game.Game
		if g, err = game.New(game.Config{Rules: rules, Players: 4, Key: game.KeyOf(fmt.Sprint(i))}); err == nil {
			if hidden := slices.DeleteFunc(slices.Collect(g.View(1).Own()), g.View(0).Sees); len(hidden) > 1 {
				return fmt.Sprint(i)
			}
		}
	}
	t.Fatal(err)
	return ""
}

func TestWhatHappensInTheFogChangesNoByte(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]wire.Rules{
		"alone":    {},
		"missions": {"goal": "missions"},
		"capitals": {"goal": "capitals", "teams": "2", "defence-dice": "capitals"},
		"rounds":   {"goal": "share", "teams": "2", "mode": "simultaneous"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			seed := "one key"
			if rules["fog"] = "on"; rules["mode"] == "" {
				rules["setup"] = "claim"
			} else {
				seed = seedThatHidesBob(t, rules)
			}
			request := hosted.CreateRequest{Players: four, Hints: true, Rules: rules}
			wantOnlyBobToKnow(t, [2]string{seed, seed}, request, func(r *rig, seats []seat, variant int) {
				ann, bob := seats[0], seats[1]
				r.claimInBlocks(seats)
				hidden := slices.DeleteFunc(r.state(ann).Position.Unseen, func(t board.Territory) bool { return r.state(bob).Position.Owners[t] != bob.Seat })
				peaceful := bot.Func(func(v *game.View) (game.Action, error) {
					switch {
					case v.ToPlace() > 0 && v.Seat() == bob.Seat:
						return game.Place(hidden[variant], v.ToPlace()), nil
					case v.ToPlace() > 0:
						return game.Place(slices.Collect(v.Own())[0], v.ToPlace()), nil
					case v.Phase() == game.PhaseOrders:
						return game.Seal(), nil
					}
					return game.EndTurn(), nil
				})
				r.playUntil(seats, peaceful, func(s *hosted.State) bool { return s.Position.Round == 3 })
			})
		})
	}
}

// A battle takes steps that a quiet turn does not, so the games may differ in their numbers and in steps that tell nothing.
func TestABattleInTheFogChangesOnlyTheNumbersOfSteps(t *testing.T) {
	t.Parallel()
	var heard [2][]string
	for variant := range heard {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin("one key", hosted.CreateRequest{Players: four, Hints: true, Rules: wire.Rules{"fog": "on", "setup": "claim", "cards": "none"}})
			ann, bob := seats[0], seats[1]
			r.claimInBlocks(seats)
			stream := r.follow(ann, "")
			r.play(ann, r.decide(ann, bot.Aggressive()), game.EndTurn())
			unseen := r.state(ann).Position.Unseen
			targets := slices.DeleteFunc(r.state(bob).You.Targets, func(t hosted.Target) bool {
				return !slices.Contains(unseen, t.From) || !slices.Contains(unseen, t.To)
			})
			if r.play(bob, game.Place(targets[0].From, r.state(bob).You.ToPlace)); variant == 1 {
				r.play(bob, game.AllIn(targets[0].From, targets[0].To))
			}
			r.play(bob, game.EndTurn())
			numbers := regexp.MustCompile(`"version":\d+`)
			for _, name := range []string{"step", "state"} {
				for _, item := range received[json.RawMessage](r, stream, name) {
					heard[variant] = append(heard[variant], numbers.ReplaceAllString(string(item), ""))
				}
			}
			heard[variant] = append(slices.Compact(heard[variant]), r.sentences(ann), r.sentences(seat{ID: ann.ID}))
		})
	}
	if diff := cmp.Diff(heard[0], heard[1]); diff != "" {
		t.Error(diff)
	}
}

func TestOthersMissionsChangeNoByte(t *testing.T) {
	t.Parallel()
	missionsOf := func(seed string) [2]board.Mission {
		g, err := game.New(game.Config{Rules: game.Rules{Goal: game.GoalMissions, Setup: game.SetupClaim}, Players: 3, Key: game.KeyOf(seed)})
		for player := bot.Aggressive(); err == nil && g.Referee().SettingUp(); {
			a, _ := player.Decide(g.View(g.Next()))
			err = g.Apply(g.Next(), a)
		}
		if err != nil {
			t.Fatal(err)
		}
		anns, _ := g.View(0).Mission(0)
		bobs, _ := g.View(1).Mission(1)
		return [2]board.Mission{anns, bobs}
	}
	seeds, first := [2]string{"one key"}, missionsOf("one key")
	for i := 0; seeds[1] == ""; i++ {
		if other := missionsOf(fmt.Sprint(i)); other[0].Equal(first[0]) && !other[1].Equal(first[1]) {
			seeds[1] = fmt.Sprint(i)
		}
	}
	request := hosted.CreateRequest{Players: three, Hints: true, Rules: wire.Rules{"goal": "missions", "setup": "claim"}}
	wantOnlyBobToKnow(t, seeds, request, func(r *rig, seats []seat, _ int) {
		r.playUntil(seats, bot.Aggressive(), inPhase("place"))
		if standings := r.state(seats[0]).Standings; standings[0].Mission == "" || standings[0].Goal.Need == 0 {
			r.Errorf("Ann is not told her mission: %+v", standings)
		}
	})
}

func TestTheOtherTeamsDraftsAndChatChangeNoByte(t *testing.T) {
	t.Parallel()
	request := hosted.CreateRequest{Players: four, Hints: true, Rules: wire.Rules{"mode": "simultaneous", "teams": "2"}}
	wantOnlyBobToKnow(t, [2]string{"one key", "one key"}, request, func(r *rig, seats []seat, variant int) {
		for _, s := range []seat{seats[0], seats[3]}[:1+variant] {
			r.play(s, r.decide(s, bot.Aggressive()))
			r.play(s, r.decide(s, bot.Aggressive()))
			r.must(r.Call(s.Path("/chat"), s.Secret, object{"request": "plan", "text": "together", "team": true}, nil))
		}
	})
}

func TestTeammatesShareDraftsChatAndAForecast(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("one key", hosted.CreateRequest{Players: four, Rules: wire.Rules{"mode": "simultaneous", "teams": "2", "fog": "on"}})
		ann, cy := seats[0], seats[2]
		stream, position := r.follow(ann, ""), r.state(ann).Position
		var from [4]board.Territory
		target := board.Territory(-1)
		for reached := 0; reached&5 != 5 || position.Owners[target]%2 == 0; {
			target, reached = target+1, 0
			for _, next := range board.Classic().Neighbours(target) {
				if owner := position.Owners[next]; owner >= 0 {
					from[owner], reached = next, reached|1<<owner
				}
			}
		}
		var foreseen []hosted.Forecast
		for _, s := range []seat{ann, cy} {
			income := r.state(s).You.ToPlace
			r.play(s, game.Place(from[s.Seat], income), game.Send(from[s.Seat], target, 1+int(s.Seat)))
			states := received[hosted.State](r, stream, "state")
			last := states[len(states)-1]
			if len(last.Position.Seats[s.Seat].Orders) != 2 {
				r.Fatalf("Ann's stream has not brought the draft of seat %d", s.Seat)
			}
			foreseen = append(foreseen, last.You.Forecasts...)
		}
		for _, s := range seats {
			r.play(s, game.Seal())
		}
		position = r.state(ann).Position
		want := hosted.Forecast{To: target, Holder: position.Owners[target], Armies: position.Armies[target], Supporters: []game.Seat{ann.Seat}}
		if len(foreseen) != 2 || foreseen[0].Supporters != nil || asJSON(foreseen[1]) != asJSON(want) {
			r.Errorf("alone and together the forecasts were %+v, and the result is %+v", foreseen, want)
		}

		r.must(r.Call(cy.Path("/chat"), cy.Secret, object{"request": "plan", "text": "again", "team": true}, nil))
		r.refused(r.Call(cy.Path("/chat"), cy.Secret, object{"request": "both", "text": "hm", "team": true, "to": 0}, nil), apierror.BadRequest, "not both")
		r.restart(func() {})
		if heard := received[rooms.Chat](r, r.follow(ann, ""), "chat"); len(heard) != 1 || !heard[0].Team {
			r.Errorf("Ann has heard %+v", heard)
		}
		alone := r.begin("one key", hosted.CreateRequest{Players: two})[0]
		r.refused(r.Call(alone.Path("/chat"), alone.Secret, object{"request": "plan", "text": "hm", "team": true}, nil), apierror.BadRequest, "no teams")
	})
}

func TestAFallenPlayerHasNoPlaceWhileTheTeamLives(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("one key", hosted.CreateRequest{Players: four, Rules: wire.Rules{"teams": "2"}})
		r.play(seats[1], game.Resign())
		if got := r.state(seats[0]).Standings[1]; got != (timeline.Standing{Out: true, Team: 2}) {
			r.Errorf("Bob's standing is %+v", got)
		}
		r.play(seats[3], game.Resign())
		summary := fetch[struct{ Games []hosted.Summary }](r, "/summaries", "", object{"games": []object{{"id": seats[0].ID}}}).Games[0]
		if place := r.state(seats[0]).Standings[1].Place; place != 2 || !slices.Equal(summary.Winners, []game.Seat{0, 2}) {
			r.Errorf("Bob's place is %d, and the winners are %v", place, summary.Winners)
		}
	})
}

func TestEventsAndAReplayTellASeatWhatItSawAndLastSaw(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("one key", hosted.CreateRequest{Players: []string{"human", "aggressive", "aggressive"}, Rules: wire.Rules{"fog": "on", "max-rounds": "6"}})[0]
		stream := r.follow(ann, "?after=0")
		r.playUntil([]seat{ann}, bot.Aggressive(), nil)
		steps := received[hosted.StepView](r, stream, "step")
		last, remembered, told := map[int][3]int{}, 0, ""
		for t, owner := range steps[0].Position.Owners {
			last[t] = [3]int{t, int(owner), steps[0].Position.Armies[t]}
		}
		for _, step := range steps {
			for _, e := range step.Events {
				told += e.Text
				for _, change := range e.Changes {
					if change[1] >= 0 || !slices.Contains(e.Unseen, change[0]) {
						last[change[0]] = change
					}
				}
			}
			var want, got [][3]int
			for _, t := range step.Position.Unseen {
				if last[int(t)][1] >= 0 {
					want = append(want, last[int(t)])
				}
			}
			for _, sighting := range step.Position.LastSeen {
				got = append(got, [3]int(sighting[:3]))
			}
			if remembered += len(got); !slices.Equal(got, want) {
				r.Fatalf("after step %d Ann last saw %v, and her events say %v", step.Version, got, want)
			}
		}
		if remembered == 0 {
			r.Error("nothing went out of sight")
		}

		whole, seen := fetch[timeline.Replay](r, ann.Path("/replay"), "", nil), fetch[timeline.Replay](r, ann.Path("/replay?seat=0"), "", nil)
		var replayed strings.Builder
		for _, step := range seen.Steps {
			for _, e := range step.Events {
				replayed.WriteString(e.Text)
			}
		}
		if replayed.String() != told || !slices.Equal(seen.Start.Unseen, steps[0].Position.Unseen) {
			r.Errorf("the replay of Ann's sight is not what she was told:\n%s\n%s", &replayed, told)
		}
		if len(seen.Steps) != len(whole.Steps) || whole.Start.Unseen != nil || !cmp.Equal(seen.Series, whole.Series) {
			r.Error("the replays do not run side by side")
		}
		r.refused(r.Call(ann.Path("/replay?seat=3"), "", nil, nil), apierror.BadRequest, "no seat 3")
		r.refused(r.Call("/replays?seat=3", "", fetch[[]byte](r, ann.Path("/record"), "", nil), nil), apierror.BadRequest, "no seat 3")
	})
}

func TestASlowDefenceInTheFogLeavesTheBankAsItWas(t *testing.T) {
	t.Parallel()
	for fog, drawn := range map[string]int64{"off": 30_000, "on": 0} {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin("defend", hosted.CreateRequest{Players: two, TurnSeconds: 60, BankSeconds: 60, Rules: wire.Rules{"neutral": "off", "fog": fog}})
			ann, bob := r.playUntil(seats, bot.Aggressive(), inPhase("attack")), seats[1]
			r.play(bob, game.DefendMost(false))
			targets := r.state(ann).You.Targets
			target := targets[slices.IndexFunc(targets, func(t hosted.Target) bool { return t.Chooses })]
			r.play(ann, game.Attack(target.From, target.To, 1))
			r.pass(90 * time.Second)
			r.play(bob, game.Defend(1))
			if bank := r.state(ann).Seats[1].Bank; bank != 60_000-drawn {
				r.Errorf("with fog %s, %d ms are left in the bank", fog, bank)
			}
		})
	}
}

func TestAMissedDefenceInTheFogShowsToNoBystanderAndHoldsUpATurnOnce(t *testing.T) {
	t.Parallel()
	for _, hurried := range []bool{false, true} {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin("fog", hosted.CreateRequest{Players: slices.Repeat(two, 3), Rules: wire.Rules{"fog": "on"}, TurnSeconds: 60})
			for _, s := range seats {
				r.play(s, game.DefendMost(false))
			}
			attacker := r.playUntil(seats, bot.Aggressive(), inPhase("attack"))
			board := r.state(attacker)
			strength := func(t hosted.Target) int { return min(t.Spare, board.Position.Armies[t.To]-1) }
			target := slices.MaxFunc(board.You.Targets, func(a, b hosted.Target) int { return strength(a) - strength(b) })
			defender, roll := board.Position.Owners[target.To], game.Attack(target.From, target.To, 1)
			if r.play(attacker, roll); strength(target) < 2 || r.state(attacker).Position.Phase != "defend" {
				r.Fatalf("%+v is no battle of two rolls with a choice", target)
			}
			if hurried {
				r.manage(attacker, object{"type": "finish", "seat": defender, "version": r.state(attacker).Version})
			} else {
				r.pass(61 * time.Second)
				r.wantTold(attacker, 1, "for the rest of this turn")
			}
			for _, s := range seats {
				if r.state(s).Position.Seats[defender].DefendsMost {
					r.Errorf("seat %d can tell that seat %d has missed a defence", s.Seat, defender)
				}
			}
			r.restart(func() {})
			if r.play(attacker, roll); r.state(attacker).Position.Phase == "defend" {
				r.Fatal("the turn waits again for the same defender")
			}
			// A later attacker would learn of the miss if it were answered at once.
			r.play(attacker, game.EndTurn())
			r.playUntil(seats, oneRoll{defender}, inPhase("defend"))
		})
	}
}

// oneRoll attacks a seat by single rolls, wherever it has a choice of dice, and nobody else.
type oneRoll struct{ defender game.Seat }

func (o oneRoll) Decide(v *game.View) (game.Action, error) {
	if v.Phase() != game.PhaseAttack {
		return bot.Aggressive().Decide(v)
	}
	for from := range v.Sources() {
		for to := range v.Targets(from) {
			if v.Owner(to) == o.defender && v.Armies(to) > 1 {
				return game.Attack(from, to, 1), nil
			}
		}
	}
	return game.EndTurn(), nil
}
