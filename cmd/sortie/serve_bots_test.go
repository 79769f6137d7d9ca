package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

func TestAJoinedProgramMeetsAHostedOneAndBothOutliveAKilledServer(t *testing.T) {
	t.Parallel()
	const program = "exec:sortie bot run defensive"
	limits := []string{"--start-limit", "1m", "--move-limit", "1m"}
	data, flags := t.TempDir(), append([]string{"--addr", testenv.FreeAddress(t), "--bot", "mine=" + program, "--bot", "broken=exec:./hush"}, limits...)
	s := serve(t, data, flags...)
	var seat apitest.Seat
	must(t, s.Call("/games", "", object{"players": []string{"mine", "human", "broken", "human"}, "rules": object{"max-rounds": "4"}}, &seat))
	var idler apitest.Seat // the game waits for this seat in its first round
	must(t, s.Call(seat.Path("/join"), "", object{"invite": seat.State.You.Invite}, &idler))

	var printed, said bytes.Buffer
	join := exec.CommandContext(t.Context(), "sortie", append([]string{"bot", "join", s.Address + "#/seat/" + seat.ID + "/" + seat.Secret, program, "--json"}, limits...)...)
	join.Stdout, join.Stderr = &printed, &said
	must(t, join.Start())
	var state hosted.State
	must(t, await("the others have had a turn", func() bool { return s.Call(seat.Path(""), "", nil, &state) == nil && state.Seats[idler.Seat].MustAct }))
	s.kill()
	s = serve(t, data, flags...)
	must(t, s.Call(seat.Path("/handover"), idler.Secret, object{"player": "defensive"}, nil))

	var outcome struct{ Result wire.Result }
	if err := join.Wait(); err != nil || json.Unmarshal(printed.Bytes(), &outcome) != nil || outcome.Result.Rounds != 4 {
		t.Fatalf("%v: %s%s", err, &printed, &said)
	}
	must(t, s.Call(seat.Path(""), "", nil, &state))
	if state.Seats[0].Player != "mine" || state.Seats[2].Player != hosted.Substitute {
		t.Errorf("the seats are %+v", state.Seats)
	}
	for _, path := range []string{"/catalogue", seat.Path(""), seat.Path("/log"), seat.Path("/record"), seat.Path("/replay")} {
		var shown []byte
		if must(t, s.Call(path, "", nil, &shown)); bytes.Contains(shown, []byte("hush")) || bytes.Contains(shown, []byte("bot run")) {
			t.Errorf("%s shows a command", path)
		}
	}
}
