package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
)

func (r *rig) form(players int, rules wire.Rules) rulesForm {
	r.Helper()
	return fetch[rulesForm](r, "/rules", "", object{"players": players, "rules": rules})
}

// shown writes a form as "name=value(allowed values)" for each field.
func (f rulesForm) shown() string {
	var fields []string
	for _, field := range f.Fields {
		var values []string
		for _, v := range field.Values {
			values = append(values, v.Value)
		}
		fields = append(fields, field.Name+"="+field.Value+"("+strings.Join(values, ",")+")")
	}
	return strings.Join(fields, " ")
}

func TestTheFormOffersWhatGoesTogetherAndDropsTheRest(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		form := r.form(3, wire.Rules{"mode": "simultaneous", "combat": "dice", "cards": "fixed", "neutral": "on", "max-rounds": ""})
		for _, want := range []string{"combat=coalition(schmittberger,rognlie,coalition)", "build-every=1()", "max-rounds=none()"} {
			if !strings.Contains(form.shown(), want) {
				r.Errorf("%s lacks %s", form.shown(), want)
			}
		}
		if form.Rules["cards"]+form.Rules["neutral"] != "" || !form.Support || r.form(3, nil).Support {
			r.Errorf("the form is %s", asJSON(form))
		}
	})
}

func TestWhatTheFormShowsIsWhatIsPlayedForEveryOption(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for _, sample := range ruleset.Samples() {
			want, err := sample.Rules.Complete(sample.Players)
			r.must(err)
			form := r.form(sample.Players, wire.FromRules(want))
			ann := fetch[seat](r, "/games", "", hosted.CreateRequest{Players: slices.Repeat([]string{"human"}, sample.Players), Rules: form.Rules})
			if asJSON(ann.State.Rules) != asJSON(wire.FromRules(want)) {
				r.Errorf("%s: the form %s makes a game of %v", sample, form.shown(), ann.State.Rules)
			}
		}
	})
}

func TestTheFormSaysWhatItCannotRead(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		form := r.form(2, wire.Rules{"max-rounds": "0"})
		field := form.Fields[slices.IndexFunc(form.Fields, func(f formField) bool { return f.Name == "max-rounds" })]
		if !strings.HasPrefix(field.Problem, field.Label+" must be a whole number from 1") || field.Value != "0" {
			r.Errorf("the field is %s", asJSON(field))
		}
		r.refused(r.Call("/games", "", hosted.CreateRequest{Players: two, Rules: form.Rules}, nil), apierror.BadRequest, "max-rounds")
		r.refused(r.Call("/rules", "", object{"players": 2, "rules": object{"mood": "x"}}, nil), apierror.BadRequest, "mood")
		for _, players := range []int{-1, 0, 9} {
			r.refused(r.Call("/rules", "", object{"players": players}, nil), apierror.BadRequest, "2 to 8 players")
		}
	})
}

func TestStepsAndReplaysCarryWhatTheRulesSay(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("standings", hosted.CreateRequest{Players: []string{"human", "aggressive", "aggressive"}, Rules: wire.Rules{"max-rounds": "3"}})
		stream := r.follow(seats[0], "?after=0")
		r.playUntil(seats, bot.Aggressive(), func(s *hosted.State) bool { return s.Position.Round == 2 })
		r.play(seats[0], game.Resign())
		final := r.finish(seats[0], 0)

		var want []timeline.Standing
		for s, seat := range final.Seats {
			want = append(want, timeline.Standing{Income: seat.Income, Out: s == 0})
		}
		want[0].Place = 3
		steps, replay := received[hosted.StepView](r, stream, "step"), fetch[timeline.Replay](r, seats[0].Path("/replay"), "", nil)
		replayed, battles := replay.Standings, 0
		for _, step := range replay.Steps {
			if step.Standings != nil {
				replayed = step.Standings
			}
			for _, e := range step.Events {
				var lost [2]int
				for _, roll := range e.Losses {
					lost[0], lost[1] = lost[0]+roll[0], lost[1]+roll[1]
				}
				for side, force := range e.Forces {
					if battles++; len(e.Losses) != len(e.Rolls) || lost[side] != force.Armies-force.Survivors {
						r.Errorf("the losses do not add up in %s", asJSON(e))
					}
				}
			}
		}
		if !slices.Equal(final.Standings, want) || !slices.Equal(steps[len(steps)-1].Standings, want) || !slices.Equal(replayed, want) {
			r.Errorf("want %v; the state has %v, the last step %v and the replay %v", want, final.Standings, steps[len(steps)-1].Standings, replayed)
		}
		if battles == 0 || !slices.Equal(steps[0].Standings, replay.Standings) {
			r.Errorf("%d battles; the stream opens with %v and the replay with %v", battles, steps[0].Standings, replay.Standings)
		}
	})
}

func TestASeatIsToldItsChoicesWhomItMaySupportAndItsCardsBonuses(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("choices", hosted.CreateRequest{Players: two, Rules: wire.Rules{"neutral": "off"}})
		state := r.state(r.playUntil(seats, blitzer, inPhase("occupy")))
		battle := state.Position.Battle
		want := []object{{"type": "occupy", "armies": object{"min": battle.Dice, "max": state.Position.Armies[battle.From] - 1}}}
		got := fetch[struct{ You struct{ Choices []object } }](r, seats[0].Path(""), seats[state.You.Seat].Secret, nil).You.Choices
		if other := r.state(seats[1-state.You.Seat]); asJSON(got) != asJSON(want) || len(other.You.Choices) != 0 {
			r.Errorf("the choices are %v, and the other seat's %v", got, other.You.Choices)
		}
		state = r.state(r.playUntil(seats, blitzer, func(s *hosted.State) bool { return len(s.You.CardBonuses) > 0 }))
		bonus := state.You.CardBonuses[0]
		if bonus.Armies != 2 || state.Position.Owners[board.Classic().Face(bonus.Card).Territory] != state.You.Seat {
			r.Errorf("the bonus is %+v", bonus)
		}

		seats = r.begin("support", hosted.CreateRequest{Players: three, Rules: simultaneous})
		before := r.state(seats[0]).You.MaySupport
		r.play(seats[1], game.Resign())
		if after := r.state(seats[0]).You.MaySupport; !slices.Equal(before, []int{1, 2}) || !slices.Equal(after, []int{2}) {
			r.Errorf("it may support %v, and after a resignation %v", before, after)
		}
	})
}

func TestTheFormSaysWhichWishesItCannotMeetAndWhy(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for _, c := range []struct {
			players   int
			rules     wire.Rules
			what, why string
		}{
			{4, wire.Rules{"goal": "missions", "mode": "simultaneous"}, "Goal: Conquest instead of Missions", "turns"},
			{2, wire.Rules{"goal": "missions"}, "Goal: Conquest instead of Missions", "players"},
			{5, wire.Rules{"teams": "2", "fog": "on"}, "Teams: None instead of 2", "players"},
		} {
			unmet := r.form(c.players, c.rules).Unmet
			r.Log(unmet)
			if len(unmet) != 1 || !strings.HasPrefix(unmet[0], c.what) || !strings.Contains(unmet[0], c.why) {
				r.Errorf("%v for %d players: %q", c.rules, c.players, unmet)
			}
		}
		for _, sample := range ruleset.Samples() {
			if unmet := r.form(sample.Players, wire.FromRules(sample.Rules)).Unmet; unmet != nil {
				r.Errorf("%s can be played, yet: %q", sample, unmet)
			}
		}
	})
}
