package main

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// served is a real server process.
type served struct {
	apitest.Client
	*exec.Cmd
	log      bytes.Buffer
	replaced chan struct{} // closed once the next has started
}

func serve(t testing.TB, data string) *served {
	t.Helper()
	s := &served{Cmd: exec.Command("sortie", "serve", "--addr", "127.0.0.1:0", "--rate", "0", "--data", data), replaced: make(chan struct{})}
	s.Stderr = &s.log
	out, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	line, _ := bufio.NewReader(out).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "Sortie is ready at ")
	if !ok {
		s.kill()
		t.Fatalf("the server said %q and %q", line, s.log.String())
	}
	s.Client = apitest.Client{Address: address, Transport: &http.Transport{MaxIdleConnsPerHost: 100}}
	return s
}

// kill does nothing to a process that has ended.
func (s *served) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// seatPeople creates a game and fills its seats. Each of its calls may be repeated.
func seatPeople(call func(path, secret string, body, answer any) error, request hosted.CreateRequest) ([]apitest.Seat, error) {
	seats := make([]apitest.Seat, 2)
	request.Secret = rand.Text()
	if err := call("/games", "", request, &seats[0]); err != nil {
		return nil, err
	}
	return seats, call(seats[0].Path("/join"), "", map[string]string{"invite": seats[0].State.You.Invite, "secret": rand.Text()}, &seats[1])
}

// ordeal is a server that keeps being killed, and clients that keep playing.
type ordeal struct {
	server                 atomic.Pointer[served]
	done                   atomic.Bool
	acknowledged, repeated atomic.Int64
}

// call repeats a request, as the page does, until some server answers it.
func (o *ordeal) call(path, secret string, body, answer any) error {
	for {
		s := o.server.Load()
		err := s.Call(path, secret, body, answer)
		if _, refused := errors.AsType[*apierror.Error](err); err == nil || refused || o.done.Load() && s == o.server.Load() {
			return err
		}
		<-s.replaced
		if _, playing := body.(apitest.Play); playing {
			o.repeated.Add(1)
		}
	}
}

// playGame plays two people's seats for a while, and then demands that the
// game's record hold each acknowledged action once, in order, and no other.
func (o *ordeal) playGame(request hosted.CreateRequest) error {
	seats, err := seatPeople(o.call, request)
	if err != nil {
		return err
	}
	var acknowledged [2][]game.Action
	var last apitest.Played
	for n, over := 0, false; !over; n++ {
		s := seats[n%2]
		var state hosted.State
		if err := o.call(s.Path(""), s.Secret, nil, &state); err != nil {
			return err
		}
		if state.Version < last.Version {
			return fmt.Errorf("version %d was acknowledged, and now it is %d", last.Version, state.Version)
		}
		action := game.Resign()
		switch over = state.Status == "over"; {
		case over, state.Position.Seats[s.Seat].Out:
			continue
		case n > 300 || o.done.Load():
		case !state.Seats[s.Seat].MustAct:
			continue
		default:
			if action, err = apitest.Decide(&state, bot.Aggressive()); err != nil {
				return err
			}
		}
		err := o.call(s.Path("/actions"), s.Secret, apitest.NewPlay(state.Version, action), &last)
		if action == game.Resign() && (apitest.Refused(err, apierror.Conflict) || apitest.Refused(err, apierror.Illegal)) {
			continue // a bot was quicker
		} else if err != nil {
			return err
		}
		acknowledged[s.Seat] = append(acknowledged[s.Seat], action)
		o.acknowledged.Add(1)
	}
	return o.checkRecord(seats[0], acknowledged)
}

func (o *ordeal) checkRecord(s apitest.Seat, acknowledged [2][]game.Action) error {
	var data []byte
	if err := o.call(s.Path("/record"), "", nil, &data); err != nil {
		return err
	}
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	for seat, want := range acknowledged {
		var got []game.Action
		for _, e := range r.Entries {
			if int(e.Seat) == seat && e.Action != game.DefendMost(true) {
				got = append(got, e.Action)
			}
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("seat %d had these actions acknowledged:\n%v\nand the record has:\n%v", seat, want, got)
		}
	}
	return r.Verify()
}

func TestNoAcknowledgedActionIsLostOrDoubledWhenTheServerIsKilled(t *testing.T) {
	const kills = 50
	data := t.TempDir()
	var o ordeal
	o.server.Store(serve(t, data))
	var clients sync.WaitGroup
	for i := range 8 {
		request := hosted.CreateRequest{
			Players: []string{"human", "human", "aggressive"}[:2+i%2],
			Rules:   wire.Rules{"mode": []string{"turns", "simultaneous"}[i/2%2]},
		}
		clients.Go(func() {
			for !o.done.Load() {
				if err := o.playGame(request); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for kill := 0; kill < kills && !t.Failed(); kill++ {
		for loaded := o.acknowledged.Load() + 20; o.acknowledged.Load() < loaded && !t.Failed(); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(mathrand.N(20 * time.Millisecond))
		old := o.server.Load()
		if old.kill(); strings.Contains(old.log.String(), "ERROR") || strings.Contains(old.log.String(), "DATA RACE") {
			t.Error(old.log.String())
		}
		o.server.Store(serve(t, data))
		close(old.replaced)
	}
	o.done.Store(true)
	clients.Wait()
	t.Logf("%d kills; %d actions acknowledged, %d of them after a lost reply", kills, o.acknowledged.Load(), o.repeated.Load())
	if o.repeated.Load() == 0 {
		t.Error("no kill interrupted an action")
	}
}

func TestCtrlCEndsTheStreamsAndLeavesOneWholeFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C here")
	}
	data := t.TempDir()
	s := serve(t, data)
	seats, err := seatPeople(s.Call, hosted.CreateRequest{Players: []string{"human", "human"}})
	if err != nil {
		t.Fatal(err)
	}
	stream := s.follow(t, seats[0])
	if err := s.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if events, err := io.ReadAll(stream); err != nil || !bytes.Contains(events, []byte("event: state")) {
		t.Errorf("the stream ended with %v after %q", err, events)
	}
	if err := s.Wait(); err != nil || !strings.Contains(s.log.String(), "every game is saved") {
		t.Errorf("the server ended with %v and %q", err, s.log.String())
	}
	if _, err := os.Stat(data + "/sortie.db-wal"); err == nil {
		t.Error("a journal is left beside the database")
	}
}

func (s *served) follow(t testing.TB, seat apitest.Seat) io.Reader {
	t.Helper()
	request, err := s.Request(seat.Path("/stream"), seat.Secret, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := s.Transport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("opening a stream: %v, %v", response, err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response.Body
}
