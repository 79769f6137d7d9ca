package main

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
)

// served is a real server process.
type served struct {
	apitest.Client
	*exec.Cmd
	log      bytes.Buffer
	replaced chan struct{} // closed once the next has started
}

func serve(t testing.TB, data string, flags ...string) *served {
	t.Helper()
	args := append([]string{"serve", "--addr", "127.0.0.1:0", "--rate", "0", "--data", data}, flags...)
	s := &served{Cmd: exec.Command("sortie", args...), replaced: make(chan struct{})}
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

// await waits for a condition. Its patience is met only when a test fails.
func await(what string, holds func() bool) error {
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting until %s", what)
		}
	}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type object = map[string]any

// caller is [apitest.Client.Call].
type caller func(path, secret string, body, answer any) error

// newKeyring puts a seat on a new keyring, and returns its key. Each of its calls may be repeated.
func newKeyring(call caller, s apitest.Seat) (key string, err error) {
	key = rand.Text()
	if err := call("/keyrings", "", object{"key": key}, nil); err != nil {
		return "", err
	}
	return key, call("/keyring", key, object{"add": []object{{"id": s.ID, "secret": s.Secret}}}, nil)
}

// seatPeople creates a game and fills its seats. Each of its calls may be repeated.
func seatPeople(call caller, request hosted.CreateRequest) ([]apitest.Seat, error) {
	seats := make([]apitest.Seat, 2)
	request.Secret = rand.Text()
	if err := call("/games", "", request, &seats[0]); err != nil {
		return nil, err
	}
	return seats, call(seats[0].Path("/join"), "", map[string]string{"invite": seats[0].State.You.Invite, "secret": rand.Text()}, &seats[1])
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

func TestASecondServerOnAFolderPointsToTheFirst(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	serve(t, data)
	said, err := exec.CommandContext(t.Context(), "sortie", "serve", "--addr", "127.0.0.1:0", "--data", data).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "another server is using this folder; open the address that it printed") {
		t.Errorf("it said %q: %v", said, err)
	}
}
