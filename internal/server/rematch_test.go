package server

import (
	"testing"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
)

// ended returns the seats of a game of three that is over.
func (r *rig) ended(seed string) (ann, bob, cy seat) {
	seats := r.begin(seed, hosted.CreateRequest{Players: three})
	r.must(r.ask(seats[0], object{"type": "cancel"}))
	return seats[0], seats[1], seats[2]
}

func (r *rig) rematch(s seat) seat {
	r.Helper()
	return fetch[seat](r, s.Path("/rematch"), s.Secret, object{"lobby": true})
}

func TestSomebodyWhoLeavesARematchCanComeBackWhileASeatIsFree(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann, bob, _ := r.ended("back")
		host := r.rematch(ann)
		r.must(r.ask(r.rematch(bob), object{"type": "leave"}))
		r.wantSeats(r.state(host), "Cy/human, Ann/human, Player 3/human")
		r.wantSeats(r.rematch(bob).State, "Cy/human, Ann/human, Bob/human")

		r.manage(host, object{"type": "bot", "seat": 2, "player": "easy"})
		r.refused(r.Call(bob.Path("/rematch"), bob.Secret, object{}, nil), apierror.Conflict, "ask Ann, its host, to free or add one")
		r.must(r.Call(host.Path("/start"), host.Secret, object{}, nil))
		r.refused(r.Call(bob.Path("/rematch"), bob.Secret, object{}, nil), apierror.Conflict, "has begun")
	})
}

func TestARematchThatIsCalledOffMakesWayForAnother(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann, bob, cy := r.ended("off")
		first := r.rematch(ann)
		r.must(r.ask(first, object{"type": "cancel"}))
		second := r.rematch(bob)
		r.must(r.ask(second, object{"type": "leave"})) // the last to leave cancels it too
		third := r.rematch(cy)
		if first.ID == second.ID || second.ID == third.ID || third.State.Status != "waiting" || !third.State.You.Host {
			r.Fatalf("after %s and %s comes %s", first.ID, second.ID, asJSON(third.State))
		}
		r.restart(func() {})
		if told, joined := r.state(ann).Rematch, r.rematch(ann).ID; told != third.ID || joined != third.ID {
			r.Errorf("Ann is told of %s and joins %s, want %s", told, joined, third.ID)
		}
		r.must(r.Call(third.Path("/join"), "", object{"invite": third.State.You.Invite, "secret": bob.Secret}, nil))
	})
}
