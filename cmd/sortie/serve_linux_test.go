package main

import (
	"context"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func TestASuspendedServerChargesNobodyForTheTime(t *testing.T) {
	t.Parallel()
	turn, suspension := testenv.Cases(hosted.LeastSeconds, 8), time.Duration(testenv.Cases(hosted.LeastSeconds+2, 14))*time.Second
	s := serve(t, t.TempDir())
	seats, err := seatPeople(s.Call, hosted.CreateRequest{Players: []string{"human", "human"}, TurnSeconds: turn})
	must(t, err)
	must(t, s.Process.Signal(unix.SIGSTOP))
	time.Sleep(suspension)
	must(t, s.Process.Signal(unix.SIGCONT))
	var state hosted.State
	ann := func() hosted.SeatState {
		state = hosted.State{}
		must(t, s.Call(seats[0].Path(""), "", nil, &state))
		return state.Seats[0]
	}
	if got := ann(); got.Misses != 0 || got.Deadline <= state.Now {
		t.Fatalf("after the suspension the seat is %+v at %d", got, state.Now)
	}
	must(t, await("the clock has run on, and run out", func() bool {
		time.Sleep(200 * time.Millisecond)
		return ann().Misses == 1
	}))
}

// host is a thread with a network of its own, which has no way out. Programs and connections that it starts are in that network.
type host struct {
	thread int
	work   chan func()
}

func newHost(t *testing.T) *host {
	h, made := &host{work: make(chan func())}, make(chan error)
	go func() {
		runtime.LockOSThread() // and never unlocked, so that the thread ends with the goroutine
		h.thread = unix.Gettid()
		made <- unix.Unshare(unix.CLONE_NEWNET)
		for job := range h.work {
			job()
		}
	}()
	t.Cleanup(func() { close(h.work) })
	if <-made != nil {
		testenv.Missing(t, "leave to make network namespaces")
	}
	h.ip(t, "link set lo up")
	return h
}

func (h *host) do(job func()) {
	done := make(chan struct{})
	h.work <- func() {
		defer close(done)
		job()
	}
	<-done
}

func (h *host) ip(t *testing.T, commands ...string) {
	ip := exec.Command(testenv.Program(t, "ip", "/usr/sbin/ip"), "-batch", "-")
	ip.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	var said []byte
	var err error
	if h.do(func() { said, err = ip.CombinedOutput() }); err != nil {
		t.Fatalf("%v: %v: %s", commands, err, said)
	}
}

func (h *host) client(address string) apitest.Client {
	dial := func(_ context.Context, _, to string) (conn net.Conn, err error) {
		at, err := net.ResolveTCPAddr("tcp", to)
		if err == nil {
			h.do(func() { conn, err = net.DialTCP("tcp", nil, at) })
		}
		return conn, err
	}
	return apitest.Client{Address: address, Transport: &http.Transport{DialContext: dial}}
}

func TestAFriendJoinsFromASecondHostAndPlaysToTheEnd(t *testing.T) {
	t.Parallel()
	home, away := newHost(t), newHost(t)
	home.ip(t, "link add home type veth peer name away netns "+strconv.Itoa(away.thread), "address add 192.0.2.1/24 dev home", "link set home up")
	away.ip(t, "address add 192.0.2.2/24 dev away", "link set away up")
	server := exec.Command("sortie", "serve", "--addr", ":7475", "--rate", "0", "--data", t.TempDir())
	var greeting strings.Builder
	var err error
	server.Stdout = &greeting
	home.do(func() { err = server.Start() })
	must(t, err)
	stop := (&served{Cmd: server}).kill
	defer stop()

	const outside = "http://192.0.2.1:7475/"
	ann, bob := home.client("http://127.0.0.1:7475/"), away.client(outside)
	var hosts, friends struct{ Address string }
	must(t, await("the server answers", func() bool { return ann.Call("/catalogue", "", nil, &hosts) == nil }))
	must(t, await("the friend reaches it", func() bool { return bob.Call("/catalogue", "", nil, &friends) == nil }))
	playWholeGame(t, ann, bob)
	stop()
	contained := strings.Contains(greeting.String(), "In a container") // as these tests may be
	if (hosts.Address == outside) == contained || friends.Address != "" {
		t.Errorf("the host is told %q and the friend %q, after the greeting:\n%s", hosts.Address, friends.Address, &greeting)
	}
}
