package server

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
)

func TestSixSealsAtTheDeadlineMakeOneResolutionThatUsesJustTheAcknowledged(t *testing.T) {
	t.Parallel()
	for _, early := range []int{0, 3, 5, 6} { // so many send a millisecond before the deadline, and the others on it
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin(fmt.Sprint(early), hosted.CreateRequest{Players: slices.Repeat([]string{"human"}, 6), Rules: simultaneous, TurnSeconds: 60})
			state := r.state(seats[0])
			answers := make([]error, len(seats))
			var senders sync.WaitGroup
			for i, s := range seats {
				from, to := borderOf(state, s.Seat)
				play := apitest.NewPlay(state.Version, game.Place(from, 1), game.Send(from, to, 1), game.Seal())
				senders.Go(func() {
					if time.Sleep(time.Minute - time.Millisecond); i >= early {
						time.Sleep(time.Millisecond)
					}
					answers[i] = r.Call(s.Path("/actions"), s.Secret, play, nil)
				})
			}
			senders.Wait()
			r.wantTold(seats[0], 1, "Round 2 begins")
			r.wantTold(seats[0], 0, "Round 3 begins")
			for i, err := range answers {
				if i < early {
					r.must(err)
					r.wantTold(seats[0], 1, state.Seats[i].Name+" sends")
				} else {
					r.refused(err, apierror.Stale, "too late")
					r.wantTold(seats[0], 0, state.Seats[i].Name+" sends")
				}
			}
		})
	}
}

// borderOf returns one of a seat's territories and a neighbour.
func borderOf(state *hosted.State, s game.Seat) (from, to board.Territory) {
	from = board.Territory(slices.Index(state.Position.Owners, s))
	return from, board.Classic().Spec().Territories[from].Neighbours[0]
}

func TestADoubleClickOrARetryRollsOnce(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.playUntil(r.begin("click", hosted.CreateRequest{Players: two}), bot.Aggressive(), inPhase("attack"))
		state, attack := r.state(ann), r.decide(ann, bot.Aggressive())
		play := apitest.NewPlay(state.Version, game.Attack(attack.From(), attack.To(), 1))
		answers := make([][]byte, 8)
		var clicks sync.WaitGroup
		for i := range answers {
			clicks.Go(func() {
				if err := r.Call(ann.Path("/actions"), ann.Secret, play, &answers[i]); err != nil {
					r.Error(err)
				}
			})
		}
		clicks.Wait()
		r.restart(func() {})
		retry := fetch[[]byte](r, ann.Path("/actions"), ann.Secret, play)
		for _, answer := range answers {
			if string(answer) != string(retry) {
				r.Errorf("one request got the answers\n%s%s", answer, retry)
			}
		}
		play.Request = "a click from another device"
		r.refused(r.Call(ann.Path("/actions"), ann.Secret, play, nil), apierror.Stale, "moved on")
		r.wantTold(ann, 1, "Ann attacks")
	})
}

func TestAnotherSeatsStandingAnswerOrSealMakesNoRequestStale(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for action, request := range map[game.Action]hosted.CreateRequest{game.DefendMost(false): {Players: two}, game.Seal(): {Players: two, Rules: simultaneous}} {
			seats := r.begin("fresh", request)
			play := apitest.NewPlay(r.state(seats[0]).Version, r.decide(seats[0], bot.Aggressive()))
			r.play(seats[1], action)
			r.must(r.Call(seats[0].Path("/actions"), seats[0].Secret, play, nil))
		}
	})
}

func TestPeopleMayReopenOrdersAndSwapWithBotsWhileBotsThink(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("busy", hosted.CreateRequest{Players: []string{"human", "human", "random", "defensive"}, Rules: simultaneous})
		stream := r.follow(seats[0], "?after=0")
		var people sync.WaitGroup
		for _, s := range seats {
			people.Go(func() {
				for i := range 60 {
					var state hosted.State
					err := r.Call(s.Path("/handover"), s.Secret, object{"player": []string{"human", "human", "defensive"}[i%3]}, &state)
					if err == nil {
						err = r.Call(s.Path("/actions"), s.Secret, apitest.NewPlay(state.Version, []game.Action{game.Seal(), game.Unseal()}[i%2]), nil)
					}
					if err != nil && !apitest.Refused(err, apierror.Stale) && !apitest.Refused(err, apierror.Illegal) && !apitest.Refused(err, apierror.Conflict) {
						r.Error(err)
					}
				}
				_ = r.Call(s.Path("/handover"), s.Secret, object{"player": "human"}, nil) // refused if the seat is out
			})
		}
		people.Wait()
		r.pass(time.Second)
		live, steps := r.state(seats[0]), received[hosted.StepView](r, stream, "step")
		r.restart(func() {})
		if stored := r.state(seats[0]); asJSON(stored) != asJSON(live) || len(steps) != live.Version || strings.Contains(r.log.String(), "ERROR") {
			r.Errorf("%d steps were streamed; the state was\n%s\nand is stored as\n%s\n%s", len(steps), asJSON(live), asJSON(stored), r.log.String())
		}
	})
}
