package server

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

// everything returns each byte that a viewer has had from a stream and can get
// by asking, with the key's hash left out.
func (r *rig) everything(s seat, stream *tap) []string {
	state := r.state(s)
	all := stream.String() + r.follow(s, "?after=0").String()
	ask := func(path string, body any) {
		var data []byte
		err := r.Call(path, s.Secret, body, &data)
		all += fmt.Sprintln(string(data), asJSON(err))
	}
	for _, route := range []string{"", "/poll?after=0", "/log?limit=2000", "/hint", "/record", "/replay", "/replay?seat=1", "/rounds/1", "/rounds/2"} {
		ask(s.Path(route), nil)
	}
	ask("/summaries", object{"games": []object{{"id": s.ID, "secret": s.Secret}}})
	for t := board.Territory(0); t < 42; t += board.Territory(testenv.Cases(3, 1)) {
		cards := [3]board.Card{board.Card(t), board.Card(t + 1), board.Card(t + 2)}
		ask(s.Path("/actions"), apitest.NewPlay(state.Version, game.Trade(cards)))
		ask(s.Path("/actions"), apitest.NewPlay(state.Version, game.Send(t, t+1, 1000)))
	}
	ask(s.Path("/watched"), object{"version": state.Version})
	ask(s.Path("/handover"), object{"request": "whisper", "player": "nobody", "paced": true})
	for other := range state.Seats { // each is refused, or tells everybody what the viewer's own state says
		ask(s.Path("/manage"), object{"request": "whisper", "type": "finish", "seat": other, "version": 0})
		ask(s.Path("/manage"), object{"request": "whisper", "type": "agree", "proposal": other})
	}
	ask(s.Path("/manage"), object{"request": "clock", "type": "clock", "turn_seconds": state.TurnSeconds})
	ask(s.Path("/chat"), object{"request": "whisper", "text": "an id that another seat may have used"})
	return strings.Split(strings.ReplaceAll(all, state.Commitment, ""), "\n")
}

// wantOnlyBobToKnow plays two variants of a game. Ann and a spectator must not be
// able to tell them apart; Bob must, or the test would prove nothing.
func wantOnlyBobToKnow(t *testing.T, seeds [2]string, request hosted.CreateRequest, play func(r *rig, seats []seat, variant int)) {
	var heard [2][3][]string
	for variant := range heard {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin(seeds[variant], request)
			viewers := []seat{{ID: seats[0].ID}, seats[0], seats[1]}
			var streams []*tap
			for _, s := range viewers {
				streams = append(streams, r.follow(s, "?after=0"))
			}
			play(r, seats, variant)
			for i, s := range viewers {
				heard[variant][i] = r.everything(s, streams[i])
			}
		})
	}
	for i, name := range []string{"a spectator", "Ann"} {
		if diff := cmp.Diff(heard[0][i], heard[1][i]); diff != "" {
			t.Errorf("%s can tell the games apart:\n%s", name, diff)
		}
	}
	if cmp.Equal(heard[0][2], heard[1][2]) {
		t.Error("the games do not differ even for Bob")
	}
}

func TestGamesThatDifferOnlyInTheKeyAndOthersCardsLookTheSame(t *testing.T) {
	t.Parallel()
	request := hosted.CreateRequest{Players: three, Hints: true, Rules: wire.Rules{"setup": "claim", "combat": "rognlie"}}
	wantOnlyBobToKnow(t, [2]string{"one key", "another"}, request, func(r *rig, seats []seat, _ int) {
		annNeverAttacks := bot.Func(func(v *game.View) (game.Action, error) {
			if v.Seat() == 0 && v.Phase() == game.PhaseAttack {
				return game.EndTurn(), nil
			}
			return hoarder.Decide(v)
		})
		r.playUntil(seats, annNeverAttacks, func(s *hosted.State) bool { return s.You.Seat == 0 && s.Seats[1].Cards == 1 })
	})
}

func TestGamesThatDifferOnlyInOthersDraftsAndWhispersLookTheSame(t *testing.T) {
	t.Parallel()
	request := hosted.CreateRequest{Players: three, Hints: true, Rules: simultaneous, TurnSeconds: 61} // off the beat of the streams' heartbeats
	wantOnlyBobToKnow(t, [2]string{"one key", "one key"}, request, func(r *rig, seats []seat, variant int) {
		ann, bob, cy := seats[0], seats[1], seats[2]
		r.pass(61 * time.Second) // so that everybody has a miss, which drafting must not be seen to clear
		r.play(ann, r.decide(ann, bot.Aggressive()))
		from, to := borderOf(r.state(bob), bob.Seat)
		for range 3 {
			if r.pass(15 * time.Second); variant == 1 {
				r.play(bob, game.Place(from, 1))
				r.play(cy, game.ClearOrders(), r.decide(cy, bot.Aggressive()))
			}
		}
		if variant == 1 {
			r.must(r.Call(bob.Path("/chat"), bob.Secret, object{"request": "whisper", "text": "against Ann?", "to": 2}, nil))
		}
		r.pass(time.Second)
		r.must(r.Call(bob.Path("/chat"), bob.Secret, object{"request": "aloud", "text": "good luck"}, nil))
		r.pass(time.Second)
		r.play(cy, game.Seal())
		if r.pass(time.Second); variant == 1 {
			r.play(bob, game.Send(from, to, 3))
		}
	})
}

func TestSecretsAreNeitherStoredNorLoggedAndOpenOnlyTheirOwnSeat(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann, stranger := fetch[seat](r, "/games", "", hosted.CreateRequest{Players: two}), fetch[seat](r, "/games", "", hosted.CreateRequest{Players: two})
		invite := ann.State.You.Invite
		bob := fetch[seat](r, ann.Path("/join"), "", object{"invite": invite})
		action := r.decide(ann, bot.Aggressive())
		r.refused(r.try(bob, action), apierror.Illegal, "not your turn")
		r.refused(r.try(seat{ID: ann.ID}, action), apierror.Unauthorized, "needs a seat's secret")
		for _, secret := range []string{stranger.Secret, invite, string(hosted.DigestOf(ann.Secret))} {
			for _, route := range []string{"", "/log", "/stream", "/poll", "/hint"} {
				r.refused(r.Call(ann.Path(route), secret, nil, nil), apierror.Unauthorized, "opens no seat")
			}
		}
		r.refused(r.Call("/"+ann.Secret+"?secret="+ann.Secret, "", nil, nil), apierror.NotFound, "nothing answers")
		r.refused(r.Call(ann.Path("/record"), ann.Secret, nil, nil), apierror.Conflict, "not over")
		r.play(ann, action)

		kept := r.log.String()
		files, err := filepath.Glob(filepath.Join(r.config.Data, "sortie.db*"))
		r.must(err)
		r.restart(func() {
			for _, file := range files {
				data, _ := os.ReadFile(file) // the journal goes when the server stops
				kept += string(data)
			}
		})
		if !strings.Contains(kept, string(hosted.DigestOf(ann.Secret))) || !strings.Contains(kept, "/actions") {
			r.Fatal("the database or the log was not read")
		}
		for _, secret := range []string{ann.Secret, bob.Secret, invite} {
			if strings.Contains(kept, secret) {
				r.Errorf("%s was stored or logged", secret)
			}
		}
	})
}
