package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
)

func namesOf(state *hosted.State) string {
	var names []string
	for _, s := range state.Seats {
		names = append(names, s.Name+"/"+s.Player)
	}
	return strings.Join(names, ", ")
}

func TestFriendsJoinByInvitationAndTheGameStartsWhenAllHaveCome(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		request := hosted.CreateRequest{Players: []string{"human", "Random", "human", "random", "human"}, Name: " Ann ", Seat: new(game.Seat(2)), Secret: strings.Repeat("a", 22)}
		ann := fetch[seat](r, "/games", "", request)
		if again := fetch[seat](r, "/games", "", request); again.ID != ann.ID || again.Seat != 2 {
			r.Errorf("a repeated creation gave %+v", again)
		}
		invite, watching := ann.State.You.Invite, r.follow(seat{ID: ann.ID}, "")
		r.refused(r.try(ann, game.Resign()), apierror.Conflict, "not begun")
		r.refused(r.Call(ann.Path("/join"), "", object{"invite": "guess"}, nil), apierror.Unauthorized, "invitation")
		for wrong, why := range map[string]string{invite[:25]: "cut short", invite + ").": "too long", invite[:25] + "0": "not this game's"} {
			r.refused(r.Call(ann.Path("/join"), "", object{"invite": wrong}, nil), apierror.Unauthorized, why)
		}
		r.refused(r.Call(ann.Path("/join"), "", object{"invite": invite, "seat": 1}, nil), apierror.Conflict, "not free")

		join := object{"invite": invite, "name": "ann", "secret": strings.Repeat("b", 22)}
		bob := fetch[seat](r, ann.Path("/join"), "", join)
		if again := fetch[seat](r, ann.Path("/join"), "", join); again.Seat != 0 || again.State.Status != "waiting" || again.State.You.Invite != "" {
			r.Errorf("a repeated join gave %s", asJSON(again))
		}
		r.refused(r.Call(bob.Path("/start"), bob.Secret, object{}, nil), apierror.Forbidden, "only the host")

		last := fetch[seat](r, ann.Path("/join"), "", object{"invite": invite, "name": "green"})
		if got := namesOf(last.State); last.State.Status != "playing" || got != "ann 2/human, Blue/random, Ann/human, Green bot/random, green/human" {
			r.Errorf("the game is %s among %s", last.State.Status, got)
		}
		r.refused(r.Call(ann.Path("/join"), "", object{"invite": invite}, nil), apierror.Conflict, "you can still watch")
		if steps := received[hosted.StepView](r, watching, "step"); len(steps) == 0 || steps[0].Version != 1 || strings.Contains(watching.String(), invite) {
			r.Errorf("a spectator of the lobby received %s", watching.String())
		}
	})
}

func TestTheHostCanStartWithBotsInTheFreeSeats(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.lobby("start", hosted.CreateRequest{Players: three})
		r.refused(r.Call(ann.Path("/start"), ann.Secret, object{"player": "human"}, nil), apierror.BadRequest, "need a strategy")
		state := fetch[*hosted.State](r, ann.Path("/start"), ann.Secret, []byte{})
		if got := namesOf(state); state.Status != "playing" || got != "Ann/human, Blue/medium, Yellow/medium" || state.Seats[1].Person || !state.You.Hints {
			r.Errorf("the game is %s among %s", state.Status, got)
		}
	})
}

func TestARematchKeepsThePeopleAndMovesTheSeatsOn(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("rematch", hosted.CreateRequest{Players: []string{"human", "human", "human", "easy"}, TurnSeconds: 60, Hints: true})
		ann, bob, cy := seats[0], seats[1], seats[2]
		r.refused(r.Call(ann.Path("/rematch"), ann.Secret, object{}, nil), apierror.Conflict, "not over")
		r.play(ann, game.Resign())
		r.play(cy, game.Resign())
		r.play(bob, game.Resign())
		r.refused(r.Call(ann.Path("/rematch"), "", object{}, nil), apierror.Unauthorized, "secret")
		r.refused(r.Call(ann.Path("/hint"), ann.Secret, nil, nil), apierror.Conflict, "over")

		watching := r.follow(ann, "")
		bobAgain := fetch[seat](r, bob.Path("/rematch"), bob.Secret, object{})
		if states := received[hosted.State](r, watching, "state"); states[len(states)-1].Rematch != bobAgain.ID {
			r.Error("the others were not told of the rematch")
		}
		r.refused(r.Call(ann.Path("/rematch"), ann.Secret, object{"lobby": "yes"}, nil), apierror.BadRequest, `"lobby"`)
		// The first release read no body here, so its clients may send any.
		annAgain := fetch[seat](r, ann.Path("/rematch"), ann.Secret, object{"request": "again"})
		state := annAgain.State
		if annAgain.ID != bobAgain.ID || annAgain.Seat != 1 || state.Status != "waiting" || state.TurnSeconds != 60 || state.Commitment == r.state(ann).Commitment {
			r.Errorf("the rematch is %s", asJSON(state))
		}

		state = fetch[*hosted.State](r, bobAgain.Path("/start"), bob.Secret, object{"player": "random"})
		if got := namesOf(state); got != "Orange/easy, Ann/human, Bob/human, Cy/random" {
			r.Errorf("the rematch is among %s", got)
		}
		if state = fetch[*hosted.State](r, bobAgain.Path("/handover"), cy.Secret, object{"player": "human"}); state.Seats[3].Player != "human" {
			r.Error("a latecomer could not take the seat that was held")
		}
	})
}

func TestChatGoesToEverybodyOrToOneSeat(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("chat", hosted.CreateRequest{Players: []string{"human", "human", "human", "random"}})
		ann := seats[0]
		say := func(secret string, body object) error { return r.Call(ann.Path("/chat"), secret, body, nil) }
		r.must(say(ann.Secret, object{"request": "1", "text": "a truce?", "to": 1}))
		for range 2 {
			r.must(say(ann.Secret, object{"request": "2", "text": "<b>hello</b>\n\nevent: state\x1b"}))
		}
		r.refused(say("", object{"request": "3", "text": "hi"}), apierror.Unauthorized, "secret")
		r.refused(say(ann.Secret, object{"request": "3", "text": " "}), apierror.BadRequest, "empty")
		r.refused(say(ann.Secret, object{"request": "3", "text": strings.Repeat("é", 501)}), apierror.BadRequest, "the most is 500")
		for _, to := range []int{-1, 0, 3, 4} {
			r.refused(say(ann.Secret, object{"request": "3", "text": "hi", "to": to}), apierror.BadRequest, "another person")
		}
		hello := "<b>hello</b> event: state\uFFFD"
		for i, s := range append(seats, seat{ID: ann.ID}) {
			var got []string
			for n, message := range received[rooms.Chat](r, r.follow(s, ""), "chat") {
				if got = append(got, message.Text); message.N != n+1 {
					r.Errorf("message %d is numbered %d", n+1, message.N)
				}
			}
			if want := []string{"a truce?", hello}[i/2:]; !slices.Equal(got, want) {
				r.Errorf("viewer %d reads %q, want %q", i, got, want)
			}
		}
	})
}

func TestSummariesSayWhoseTurnItIs(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("mine", hosted.CreateRequest{Players: two, Title: "Friday", TurnSeconds: 60})
		id := seats[0].ID
		answer := fetch[struct {
			Now   int64
			Games []hosted.Summary
		}](r, "/summaries", "", object{"games": []object{
			{"id": id, "secret": seats[0].Secret}, {"id": id, "secret": seats[1].Secret}, {"id": id}, {"id": id, "secret": "wrong"}, {"id": "unknown"},
		}})
		g := answer.Games
		if !g[0].YourTurn || g[0].Deadline != answer.Now+60_000 || g[1].YourTurn || g[1].Seat != 1 || g[2].Title != "Friday" || g[3].Status != "missing" || g[4].Status != "missing" {
			r.Errorf("the summaries are %s", asJSON(g))
		}
	})
}
