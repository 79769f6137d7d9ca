//go:build release

package compat_test

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/server/apitest"
)

// The types here are the release's JSON. They are not the server's own types,
// so that they cannot change along with it.

type object = map[string]any

// seat is what a seat's link holds. With no secret it is a spectator's.
type seat struct {
	ID, Secret string
	Seat       int
}

type state struct {
	Status, Commitment, Map, Rematch string
	Version                          int
	Position                         position
	You                              struct{ Invite string }
	Seats                            []seatState
}

type position struct {
	Phase string
	Seats []struct{ Out bool }
}

type seatState struct {
	Player   string
	MustAct  bool `json:"must_act"`
	Deadline int64
	Misses   int
}

// server is a running "sortie serve".
type server struct {
	t      *testing.T
	name   string
	client apitest.Client
	stop   func()
}

func (s sortie) serve(t *testing.T, data string) *server {
	t.Helper()
	var log bytes.Buffer
	cmd := s.command(t, data, "serve", "--addr", "127.0.0.1:0", "--data", data, "--rate", "0")
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop := sync.OnceFunc(func() {
		cmd.Process.Signal(os.Interrupt)
		if cmd.Wait(); t.Failed() {
			t.Logf("the %s server's log:\n%s", s.name, ending(log.String()))
		}
	})
	t.Cleanup(stop)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	address, ready := strings.CutPrefix(strings.TrimSpace(line), "Sortie is ready at ")
	if !ready {
		t.Fatalf("the %s server printed %q", s.name, line)
	}
	return &server{t, s.name, apitest.Client{Address: strings.TrimSuffix(address, "/") + "/", Transport: &http.Transport{}}, stop}
}

// call makes a request that must succeed: a GET if body is nil.
func (s *server) call(path, secret string, body any) string {
	s.t.Helper()
	var answer []byte
	if err := s.client.Call(path, secret, body, &answer); err != nil {
		s.t.Fatalf("the %s server, at %s: %v", s.name, path, err)
	}
	return string(answer)
}

// ask calls a route below a seat's game.
func (s *server) ask(who seat, route string, body any) string {
	s.t.Helper()
	return s.call("/games/"+who.ID+route, who.Secret, body)
}

func (s *server) state(who seat) state {
	s.t.Helper()
	return decode[state](s.t, s.ask(who, "", nil))
}

func (s *server) await(who seat, what string, reached func(state) bool) state {
	s.t.Helper()
	for start := time.Now(); time.Since(start) < 2*time.Minute; time.Sleep(10 * time.Millisecond) {
		if now := s.state(who); reached(now) {
			return now
		}
	}
	s.t.Fatalf("the %s server never came to %s: %+v", s.name, what, s.state(who))
	return state{}
}

// settle waits until no bot has a move to make.
func (s *server) settle(who seat) state {
	s.t.Helper()
	return s.await(who, "a person's move", func(now state) bool {
		return !slices.ContainsFunc(now.Seats, func(s seatState) bool { return s.MustAct && s.Player != "human" })
	})
}

// table is a game's people, the host first, and its invitation.
type table struct {
	people []seat
	invite string
}

// create makes a game with hints, and has so many guests join it.
func (s *server) create(guests int, settings object) *table {
	s.t.Helper()
	settings["name"], settings["hints"] = "Ann", true
	host := decode[seat](s.t, s.call("/games", "", settings))
	game := &table{[]seat{host}, s.state(host).You.Invite}
	for range guests {
		s.join(game)
	}
	return game
}

func (s *server) join(game *table) {
	s.t.Helper()
	guest := s.ask(seat{ID: game.people[0].ID}, "/join", object{"invite": game.invite, "name": fmt.Sprint("Guést ", len(game.people))})
	game.people = append(game.people, decode[seat](s.t, guest))
}

// act plays actions, and returns the request that it made.
func (s *server) act(who seat, actions ...object) (request object) {
	s.t.Helper()
	request = object{"request": rand.Text(), "version": s.state(who).Version, "actions": actions}
	s.ask(who, "/actions", request)
	return request
}

// advice returns the hint's actions. In a simultaneous round they replace the draft, and do not seal it.
func (s *server) advice(who seat) []object {
	s.t.Helper()
	actions := decode[struct{ Actions []object }](s.t, s.ask(who, "/hint", nil)).Actions
	if s.state(who).Position.Phase == "orders" {
		actions = slices.DeleteFunc(actions, func(a object) bool { return a["type"] == "seal" })
		actions = slices.Insert(actions, 0, object{"type": "clear_orders"})
	}
	return actions
}

// play has the people make so many moves, unless the game ends first.
func (s *server) play(game *table, moves int) {
	s.t.Helper()
	for range moves {
		now := s.settle(game.people[0])
		next := slices.IndexFunc(game.people, func(who seat) bool { return now.Seats[who.Seat].MustAct })
		if next < 0 {
			return
		}
		actions := s.advice(game.people[next])
		if now.Position.Phase == "orders" {
			actions = append(actions, object{"type": "seal"})
		}
		s.act(game.people[next], actions...)
	}
}

// chat returns, as a JSON list, the messages that a seat's stream begins with.
func (s *server) chat(who seat) string {
	s.t.Helper()
	request, err := s.client.Request("/games/"+who.ID+"/stream", who.Secret, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	response, err := s.client.Transport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var messages []string
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		switch lines.Text() {
		case "event: state":
			return "[" + strings.Join(messages, ",") + "]"
		case "event: chat":
			lines.Scan()
			messages = append(messages, strings.TrimPrefix(lines.Text(), "data: "))
		}
	}
	s.t.Fatalf("the %s server's stream ended with no state: %s", s.name, response.Status)
	return ""
}

// upload stores a map, and returns its id.
func (s *server) upload(name, content string) string {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", name) // a buffer cannot fail
	file.Write([]byte(content))
	form.Close()
	var board json.RawMessage
	request, err := s.client.Request("/maps", "", body.Bytes())
	if err == nil {
		request.Header.Set("Content-Type", form.FormDataContentType())
		err = s.client.Do(request, &board)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return decode[struct{ ID string }](s.t, string(board)).ID
}
