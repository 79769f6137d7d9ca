package server

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func (r *rig) timeLeft(s seat) time.Duration {
	state := r.state(s)
	return time.Duration(state.Seats[s.Seat].Deadline-state.Now) * time.Millisecond
}

func (r *rig) wantTimeLeft(s seat, want time.Duration) {
	r.Helper()
	if got := r.timeLeft(s); got != want {
		r.Errorf("seat %d has %v left, want %v", s.Seat, got, want)
	}
}

// hoarder is aggressive, but trades only when it must.
var hoarder = bot.Func(func(v *game.View) (game.Action, error) {
	a, err := bot.Aggressive().Decide(v)
	if a.Kind() == game.KindTrade && v.Phase() == game.PhasePlace {
		return game.Place(slices.Collect(v.Own())[0], v.ToPlace()), nil
	}
	return a, err
})

// blitzer is a hoarder that takes one territory a turn, and chooses its move-in.
var blitzer = bot.Func(func(v *game.View) (game.Action, error) {
	a, err := hoarder.Decide(v)
	switch {
	case a.Kind() != game.KindAllIn:
		return a, err
	case v.Conquered():
		return game.EndTurn(), nil
	}
	return game.Blitz(a.From(), a.To(), 0), nil
})

func TestAStandInFinishesTheTurnFromAnyPhaseAndTheCardIsStillDrawn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		when  func(*hosted.State) bool
		cards int // gained
	}{
		"before placing":    {inPhase("place"), 0},
		"after a conquest":  {func(s *hosted.State) bool { return s.Position.Phase == "attack" && s.Position.Conquered }, 1},
		"during a move-in":  {inPhase("occupy"), 1},
		"in a forced trade": {inPhase("trade"), -3},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, Config{}, func(r *rig) {
				seats := r.begin("late", hosted.CreateRequest{Players: two, TurnSeconds: 60})
				late := r.playUntil(seats, blitzer, c.when)
				before, stream := r.state(late), r.follow(seat{ID: late.ID}, "")
				r.pass(r.timeLeft(late) - time.Millisecond)
				r.wantTold(late, 0, "ran out of time")
				r.pass(time.Millisecond)
				if steps := received[hosted.StepView](r, stream, "step"); len(steps) == 0 || steps[0].Events[0].Type != "missed" {
					r.Errorf("nobody asked, and the spectator was told %s", asJSON(steps))
				}
				after, next := r.state(late).Seats[late.Seat], seats[1-late.Seat]
				if was := before.Seats[late.Seat]; after.MustAct || after.Misses != 1 || after.Cards != was.Cards+c.cards || after.Territories != was.Territories {
					r.Errorf("the seat went from %+v to %+v", was, after)
				}
				r.wantTimeLeft(next, time.Minute)
			})
		})
	}
}

func TestEachSetUpMoveHasItsOwnTime(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("claims", hosted.CreateRequest{Players: three, TurnSeconds: 60, Rules: wire.Rules{"setup": "claim"}})
		r.pass(time.Minute)
		r.wantTold(seats[0], 1, "Ann claims")
		r.pass(50 * time.Second)
		r.play(seats[1], r.decide(seats[1], bot.Aggressive()))
		r.play(seats[2], r.decide(seats[2], bot.Aggressive()))
		r.play(seats[0], r.decide(seats[0], bot.Aggressive()))
		r.wantTimeLeft(seats[1], time.Minute)
	})
}

func TestTheAttackersClockStopsWhileTheDefenderChoosesDice(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("defend", hosted.CreateRequest{Players: two, TurnSeconds: 60, Rules: wire.Rules{"neutral": "off"}})
		ann, bob := r.playUntil(seats, bot.Aggressive(), inPhase("attack")), seats[1]
		r.play(bob, game.DefendMost(false))
		r.pass(40*time.Second - (time.Minute - r.timeLeft(ann)))
		state := r.state(ann)
		for _, target := range state.You.Targets {
			if state.Position.Armies[target.To] > 1 {
				r.play(ann, game.Attack(target.From, target.To, 1))
				break
			}
		}
		r.wantTimeLeft(bob, time.Minute)
		r.pass(time.Minute)
		r.wantTold(ann, 1, "Bob did not choose in time")
		r.wantTimeLeft(ann, 20*time.Second)
		if state := r.state(bob); !state.Position.Seats[1].DefendsMost || state.Seats[1].Misses != 0 {
			r.Errorf("the late defender is left as %+v", state.Seats[1])
		}
	})
}

func TestALateDraftIsSealedAsItStandsWithTheRestDeployed(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("draft", hosted.CreateRequest{Players: two, TurnSeconds: 60, Rules: simultaneous})
		ann, bob := seats[0], seats[1]
		before := r.state(ann)
		from, to := borderOf(before, 0)
		r.play(ann, game.Place(from, 1), game.Send(from, to, 1))
		r.play(bob, game.Seal())
		r.pass(30 * time.Second)
		r.play(bob, game.Unseal())
		r.wantTimeLeft(bob, 30*time.Second)
		r.pass(30 * time.Second)
		r.wantTold(ann, 1, "Ann sends")
		r.wantTold(ann, 0, "Bob sends")
		placed := 0
		for _, step := range fetch[struct{ Steps []hosted.StepView }](r, ann.Path("/log"), "", nil).Steps {
			for _, e := range step.Events {
				if e.Type == "place" && *e.Seat == 0 {
					placed += e.Amount
				}
			}
		}
		if placed != before.You.ToPlace {
			r.Errorf("%d of %d armies were deployed", placed, before.You.ToPlace)
		}
	})
}

func TestAGameThatStartsDaysAfterItsCreationGivesTheFirstTurnItsFullTime(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.lobby("patience", hosted.CreateRequest{Players: two, TurnSeconds: 3600})
		r.pass(5 * 24 * time.Hour)
		r.must(r.Call(ann.Path("/join"), "", object{"invite": r.state(ann).You.Invite}, nil))
		r.wantTimeLeft(ann, time.Hour)
	})
}

func TestAPlayerWhoIsOutIsNeverWaitedFor(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for _, rules := range []wire.Rules{{}, simultaneous} {
			seats := r.begin("out", hosted.CreateRequest{Players: []string{"human", "human", "human", "human"}, TurnSeconds: 60, Rules: rules})
			out := playUntilOneIsOut(r, seats)
			before := r.state(out)
			if before.Status == "over" {
				r.Fatal("all were put out at once")
			}
			for _, s := range seats {
				if !before.Position.Seats[s.Seat].Out {
					r.must(r.Call(s.Path("/handover"), s.Secret, object{"player": "aggressive"}, nil))
				}
			}
			r.pass(30 * time.Second)
			if after := r.state(out); after.Status != "over" || before.Seats[out.Seat].MustAct || before.Seats[out.Seat].Deadline != 0 {
				r.Errorf("the game waits for %+v", after.Seats)
			}
		}
	})
}

// playUntilOneIsOut has a bot attack for Ann while the others do as little as they can.
func playUntilOneIsOut(r *rig, seats []seat) seat {
	r.must(r.Call(seats[0].Path("/handover"), seats[0].Secret, object{"player": "aggressive"}, nil))
	for range 100 {
		for _, s := range seats[1:] {
			switch state := r.state(s); {
			case state.Position.Seats[s.Seat].Out:
				return s
			case !state.Seats[s.Seat].MustAct:
			case state.Position.Phase == "orders":
				r.play(s, game.Seal())
			default:
				own := slices.Index(state.Position.Owners, s.Seat)
				r.play(s, game.Place(board.Territory(own), state.You.ToPlace), game.EndTurn())
			}
		}
	}
	r.Fatal("nobody was put out")
	return seat{}
}

func TestAfterTwoMissesABotPlaysUntilThePersonReturnsAndAllAreTold(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("away", hosted.CreateRequest{Players: two, TurnSeconds: 60})
		ann, bob, spectator := seats[0], seats[1], seat{ID: seats[0].ID}
		bobsTurn := func() {
			for r.state(bob).Seats[1].MustAct && r.state(bob).Position.Phase == "place" {
				r.play(bob, r.decide(bob, blitzer))
			}
			r.play(bob, game.EndTurn())
		}
		r.pass(time.Minute)
		bobsTurn()
		r.wantTold(spectator, 0, "now plays for Ann")
		r.pass(time.Minute)
		r.wantTold(spectator, 1, "A bot (medium) now plays for Ann.")
		bobsTurn()
		if state := r.state(bob); !state.Seats[1].MustAct || state.Position.Round != 3 {
			r.Errorf("the bot did not play Ann's turn at once: %+v", state.Seats)
		}
		r.refused(r.try(ann, game.EndTurn()), apierror.Conflict, "take it back first")

		for _, player := range []string{"hard", "human", "human"} {
			r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": player}, nil))
		}
		r.wantTold(bob, 1, "A bot (hard) now plays for Ann.")
		r.wantTold(bob, 1, "Ann takes the seat back")
		bobsTurn()
		if r.wantTimeLeft(ann, time.Minute); r.state(ann).Seats[0].Misses != 0 {
			r.Error("the old misses still count")
		}

		r.play(bob, game.Resign())
		rec, err := record.Read(bytes.NewReader(fetch[[]byte](r, ann.Path("/record"), "", nil)))
		r.must(err)
		handovers := ""
		for _, e := range rec.Entries {
			handovers += e.Strategy
		}
		if handovers != "mediumhardhuman" {
			r.Errorf("the record has the handovers %q", handovers)
		}
	})
}

func TestAGameIsCappedOnlyWhileNoPersonPlays(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		idle := "defensive:ratio=1000,margin=1000000"
		ann := r.begin("round cap", hosted.CreateRequest{Players: []string{"human", idle}})[0]
		if away := fetch[*hosted.State](r, ann.Path("/handover"), ann.Secret, object{"player": idle}); away.Position.LastRound != 500 {
			r.Errorf("without a person the last round is %d", away.Position.LastRound)
		}
		if back := fetch[*hosted.State](r, ann.Path("/handover"), ann.Secret, object{"player": "human"}); back.Position.LastRound != 0 {
			r.Errorf("with a person the last round is %d", back.Position.LastRound)
		}
	})
}
