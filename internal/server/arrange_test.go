package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/wire"
)

// gather creates a game with a lobby, and fills its seats.
func (r *rig) gather(seed string, request hosted.CreateRequest) []seat {
	r.Helper()
	request.Lobby = true
	seats := []seat{r.lobby(seed, request)}
	for state := r.state(seats[0]); slices.ContainsFunc(state.Seats, func(s hosted.SeatState) bool { return !s.Joined }); state = r.state(seats[0]) {
		name := []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}[len(seats)]
		seats = append(seats, fetch[seat](r, seats[0].Path("/join"), "", object{"invite": state.You.Invite, "name": name}))
	}
	return seats
}

func (r *rig) wantSeats(state *hosted.State, want string) {
	r.Helper()
	if got := namesOf(state); got != want {
		r.Errorf("the seats are %s, want %s", got, want)
	}
}

func TestAFullLobbyWaitsAndItsHostCanFreeTheSeatOfAFriendWhoJoinedTwice(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.gather("twice", hosted.CreateRequest{Players: three})
		ann, bob, twin := seats[0], seats[1], seats[2]
		join := object{"invite": r.state(ann).You.Invite, "name": "Di"}
		r.refused(r.Call(ann.Path("/join"), "", join, nil), apierror.Conflict, "the host can free one")
		r.refused(r.ask(bob, object{"type": "free", "seat": 2}), apierror.Forbidden, "only the host")
		r.wantSeats(r.manage(ann, object{"type": "free", "seat": 2}), "Ann/human, Bob/human, Player 3/human")
		r.refused(r.Call(twin.Path(""), twin.Secret, nil, nil), apierror.Unauthorized, "freed")
		if state := fetch[seat](r, ann.Path("/join"), "", join).State; state.Status != "waiting" {
			r.Fatal("a full table started by itself")
		}
		r.wantSeats(fetch[*hosted.State](r, ann.Path("/start"), ann.Secret, object{}), "Ann/human, Bob/human, Di/human")
		r.refused(r.ask(bob, object{"type": "leave"}), apierror.Conflict, "only in a lobby")
	})
}

func TestPeopleChooseNamesColoursAndSeatsAndTheirStreamsFollowThem(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.gather("moves", hosted.CreateRequest{Players: []string{"human", "human", "easy"}, Rules: simultaneous})
		ann, bob := seats[0], seats[1]
		stream := r.follow(ann, "?after=0")
		r.refused(r.Call(bob.Path("/chat"), bob.Secret, object{"request": "1", "text": "psst", "to": 0}, nil), apierror.Conflict, "wait for the start")
		r.must(r.Call(bob.Path("/chat"), bob.Secret, object{"request": "2", "text": "hello"}, nil))
		r.refused(r.ask(bob, object{"type": "rename", "name": "ANN"}), apierror.Conflict, "called Ann")
		r.refused(r.ask(bob, object{"type": "colour", "colour": 0}), apierror.Conflict, "Ann has that colour")
		r.refused(r.ask(bob, object{"type": "colour", "colour": 8}), apierror.BadRequest, "from 0 to 7")
		r.refused(r.ask(bob, object{"type": "move", "seat": 1, "to": 0}), apierror.Forbidden, "only the host")
		r.manage(bob, object{"type": "rename", "name": "Rob"})
		r.manage(bob, object{"type": "colour", "colour": 2})
		r.wantSeats(r.manage(bob, object{"type": "move", "seat": 1, "to": 2}), "Ann/human, Blue/easy, Rob/human")
		state := r.manage(ann, object{"type": "move", "seat": 0, "to": 2})
		if r.wantSeats(state, "Rob/human, Blue/easy, Ann/human"); state.Host != 2 || state.Seats[0].Colour != 2 || state.Seats[2].Colour != 0 {
			r.Errorf("the lobby is %s", asJSON(state))
		}

		r.must(r.Call(ann.Path("/start"), ann.Secret, object{}, nil))
		from, _ := borderOf(r.state(bob), 0)
		r.play(bob, game.Place(from, 1))
		r.play(ann, game.Seal())
		states := received[hosted.State](r, stream, "state")
		if states[len(states)-1].You.Seat != 2 || strings.Contains(stream.String(), `"orders":[{`) {
			r.Errorf("the stream that Ann opened in seat 0 brought %s", stream.String())
		}
		if said := received[rooms.Chat](r, stream, "chat"); said[0].Name != "Bob" {
			r.Errorf("the message is %+v", said)
		}
	})
}

func TestTheHostChangesSeatsAndRulesAndCanLeave(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.gather("rules", hosted.CreateRequest{Players: two})
		ann, bob, first := seats[0], seats[1], r.state(seats[0]).You.Invite
		r.refused(r.ask(ann, object{"type": "rules", "rules": object{"teams": "2"}}), apierror.BadRequest, "teams")
		r.refused(r.ask(ann, object{"type": "remove_seat", "seat": 1}), apierror.Conflict, "at least 2")
		for range 3 {
			r.manage(ann, object{"type": "add_seat"})
		}
		r.manage(ann, object{"type": "bot", "seat": 3, "player": "hard"})
		r.manage(ann, object{"type": "remove_seat", "seat": 2})
		r.manage(ann, object{"type": "rules", "rules": object{"mode": "simultaneous"}})
		r.manage(ann, object{"type": "clock", "turn_seconds": 120})
		if r.manage(ann, object{"type": "leave"}).You != nil {
			r.Error("Ann is still seated")
		}
		r.restart(func() {})
		state := r.state(bob)
		if r.wantSeats(state, "Player 1/human, Bob/human, Green/hard, Player 4/human"); !state.You.Host || state.Rules["mode"] != "simultaneous" || state.TurnSeconds != 120 {
			r.Errorf("the lobby is %s", asJSON(state))
		}
		for _, invite := range []string{first, state.You.Invite} {
			r.must(r.Call(bob.Path("/join"), "", object{"invite": invite}, nil))
		}

		alone := r.lobby("alone", hosted.CreateRequest{Players: two, Lobby: true})
		invite := r.state(alone).You.Invite
		if state := r.manage(alone, object{"type": "leave"}); state.Status != "over" || !state.Cancelled {
			r.Errorf("an empty lobby is %s", asJSON(state))
		}
		r.refused(r.Call(alone.Path("/join"), "", object{"invite": invite}, nil), apierror.Conflict, "cancelled")
		r.refused(r.Call(alone.Path("/start"), alone.Secret, object{}, nil), apierror.Conflict, "cancelled")
		r.refused(r.Call(alone.Path("/replay"), "", nil, nil), apierror.Conflict, "no record")
	})
}

func TestARandomOrderKeepsTeamsTogether(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		firsts := map[string]bool{}
		for seed := range 24 {
			ann := r.gather(fmt.Sprint(seed), hosted.CreateRequest{Players: slices.Repeat(two, 2), Rules: wire.Rules{"teams": "2"}, Shuffle: true})[0]
			state := fetch[*hosted.State](r, ann.Path("/start"), ann.Secret, object{})
			me := state.You.Seat
			if firsts[state.Seats[0].Name] = true; state.Seats[me].Name != "Ann" || state.Seats[me].Colour != 0 || state.Seats[(me+2)%4].Name != "Cy" || !state.You.Host {
				r.Errorf("Ann has seat %d among %s", me, namesOf(state))
			}
		}
		if len(firsts) != 4 {
			r.Errorf("only %v ever began", firsts)
		}
	})
}

func TestARematchKeepsItsSeatsLetsAnybodyStartAndIsSeenFromAfar(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("again", hosted.CreateRequest{Players: three})
		ann, bob, cy := seats[0], seats[1], seats[2]
		r.play(bob, game.Resign())
		r.play(cy, game.Resign())
		again := fetch[seat](r, ann.Path("/rematch"), ann.Secret, object{})
		if brief := fetch[struct{ Games []hosted.Summary }](r, "/summaries", "", object{"games": []object{{"id": bob.ID, "secret": bob.Secret}}}).Games[0]; brief.Rematch != again.ID {
			r.Errorf("Bob, who has left, is told %+v", brief)
		}
		join := object{"invite": again.State.You.Invite, "name": "Cy"}
		r.refused(r.Call(again.Path("/join"), "", join, nil), apierror.Conflict, "kept for the players of the last game")
		join["secret"] = cy.Secret
		r.must(r.Call(again.Path("/join"), "", join, nil))
		r.refused(r.Call(again.Path("/start"), bob.Secret, object{}, nil), apierror.Forbidden, "only the host")
		r.wantSeats(fetch[*hosted.State](r, again.Path("/start"), cy.Secret, object{}), "Cy/human, Ann/human, Bob/medium")
		r.must(r.Call(again.Path("/handover"), bob.Secret, object{"player": "human"}, nil))
	})
}

func TestEverybodyKeepsTheirColourInARematch(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("colours", hosted.CreateRequest{Players: []string{"human", "easy"}})[0]
		r.play(ann, game.Resign())
		again := fetch[seat](r, ann.Path("/rematch"), ann.Secret, object{"wait": true}).State
		r.wantSeats(again, "Blue/easy, Ann/human")
		if again.Seats[0].Colour != 1 || again.Seats[1].Colour != 0 {
			r.Errorf("the seats are %s", asJSON(again.Seats))
		}
	})
}

func TestALobbyTellsWhoIsOnlineWithoutBlinkingAtAReload(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.gather("online", hosted.CreateRequest{Players: two})
		ann, bob := r.follow(seats[0], ""), r.follow(seats[1], "")
		bob.close()
		r.pass(time.Second)
		bob = r.follow(seats[1], "")
		if r.pass(time.Minute); !r.state(seat{ID: seats[0].ID}).Seats[1].Online {
			r.Error("Bob is not online")
		}
		bob.close()
		r.pass(time.Minute)
		var told []bool
		for _, state := range received[hosted.State](r, ann, "state") {
			told = append(told, state.Seats[1].Online)
		}
		if !slices.Equal(told, []bool{false, true, false}) {
			r.Errorf("Ann was told of Bob: %v", told)
		}
	})
}
