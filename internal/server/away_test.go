package server

import (
	"testing"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

// watch says that a seat's person has seen all so far, and lets the bots finish what that allows.
func (r *rig) watch(s seat) *hosted.State {
	r.Helper()
	r.must(r.Call(s.Path("/watched"), s.Secret, object{"version": r.state(s).Version}, nil))
	r.pass(time.Second)
	return r.state(s)
}

func TestAPacedBotPlaysOneTurnForEachThatIsWatched(t *testing.T) {
	t.Parallel()
	for _, rules := range []wire.Rules{nil, simultaneous} {
		withServer(t, Config{}, func(r *rig) {
			ann := r.lobby("paced", hosted.CreateRequest{Players: []string{"human", "defensive", "defensive"}, Rules: rules})
			r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "defensive", "paced": true}, nil))
			r.pass(time.Hour)
			r.restart(func() {})
			state := r.state(ann)
			if !state.Held || state.Position.Round != 2 || !state.Seats[0].MustAct || state.Seats[0].Away != hosted.Watching || state.Position.LastRound != 0 {
				r.Fatalf("with nobody watching, the game is %s", asJSON(state))
			}
			r.refused(r.Call(ann.Path("/watched"), "", object{"version": state.Version}, nil), apierror.Unauthorized, "secret")
			r.watch(ann)
			r.must(r.Call(ann.Path("/watched"), ann.Secret, object{"version": state.Version}, nil)) // a repeat
			if r.pass(time.Hour); r.state(ann).Position.Round != 3 {
				r.Errorf("one watched turn led to round %d", r.state(ann).Position.Round)
			}
			r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "human"}, nil))
			if state = r.state(ann); state.Held || state.You.ToPlace == 0 {
				r.Errorf("the seat did not come back at the start of a turn: %s", asJSON(state))
			}
		})
	}
}

func TestABotGivesTheSeatBackAfterItsNumberOfTurns(t *testing.T) {
	t.Parallel()
	for _, rules := range []wire.Rules{nil, simultaneous} {
		withServer(t, Config{}, func(r *rig) {
			ann := r.lobby("stint", hosted.CreateRequest{Players: []string{"human", "defensive", "defensive"}, Rules: rules})
			r.refused(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "easy", "turns": -1}, nil), apierror.BadRequest, "from 1 to")
			for range 2 { // the second is a repeat, long after
				r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "defensive", "turns": 3, "request": "away"}, nil))
				r.pass(time.Minute)
				if state := r.state(ann); state.Position.Round != 4 || state.Seats[0].Player != "human" || !state.Seats[0].MustAct {
					r.Fatalf("three turns led to %s", asJSON(state))
				}
			}
		})
	}
}

func TestAGameThatWaitsIsNotFinishedByBotsOnceEverybodyHasMissedTwoTurns(t *testing.T) {
	t.Parallel()
	for _, rules := range []wire.Rules{nil, simultaneous, {"setup": "claim"}} {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin("wait", hosted.CreateRequest{Players: []string{"human", "human", "easy"}, Rules: rules, TurnSeconds: 60, Wait: true})
			r.pass(24 * time.Hour)
			state := r.state(seats[0])
			if !state.Held || state.Position.Round > 3 || state.Seats[1].Away != hosted.Absent {
				r.Fatalf("a day later the game is %s", asJSON(state))
			}
			r.must(r.Call(seats[1].Path("/handover"), seats[1].Secret, object{"player": "human"}, nil))
			if state = r.state(seats[1]); state.Held || !state.Seats[1].MustAct {
				r.Errorf("with Bob back the game is %s", asJSON(state))
			}
		})
	}
}

func TestTheBankPaysForTimeBeyondATurnAndOnlyWhileTheGameWaits(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		r.refused(r.Call("/games", "", object{"players": two, "bank_seconds": 60}, nil), apierror.BadRequest, "needs a time for each turn")
		seats := r.begin("bank", hosted.CreateRequest{Players: two, Rules: simultaneous, TurnSeconds: 60, BankSeconds: 300})
		ann, bob := seats[0], seats[1]
		r.wantTimeLeft(ann, 6*time.Minute)
		r.pass(80 * time.Second)
		r.play(ann, game.Seal())
		r.pass(100 * time.Second)
		r.play(bob, game.Seal())
		r.restart(func() {})
		r.wantTimeLeft(ann, (60+280)*time.Second)
		r.wantTimeLeft(bob, (60+180)*time.Second)
		r.pass(241 * time.Second)
		r.play(ann, game.Seal())
		r.wantTold(ann, 1, "ran out of time")
		r.wantTimeLeft(ann, (60+99)*time.Second)
		r.wantTimeLeft(bob, time.Minute)
	})
}
