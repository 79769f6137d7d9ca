package page_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

// passive is a bot that all but never attacks, so that a test's player cannot be knocked out.
const passive = "defensive:margin=1000000"

// endlessPace makes the showing of others' moves last until it is skipped.
const endlessPace = 1000

// site is a real server on loopback, with a database of its own.
type site struct {
	t       *testing.T
	program string // the browser
	data    string
	address string
	stop    func()
	// remembered is what the browsers opened next have in their storage, by name. A nil value is nothing.
	remembered object
	config     server.Config
}

// newSite is newSiteFor Chromium.
func newSite(t *testing.T) *site {
	return newSiteFor(t, "chromium", "chromium-browser", "google-chrome")
}

// newSiteFor skips the test unless one of the browsers is installed. It also lets the test run
// beside others, with which it shares nothing. The test's name decides its deals and dice.
func newSiteFor(t *testing.T, browsers ...string) *site {
	program := testenv.Program(t, browsers...)
	t.Parallel()
	s := &site{t: t, program: program, data: t.TempDir(), address: testenv.FreeAddress(t)}
	var games atomic.Int32
	s.config.NewKey = func() game.Key { return game.KeyOf(t.Name()).Derive("game", int(games.Add(1))) }
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// start serves the site, always at the same address.
func (s *site) start() {
	s.t.Helper()
	var listener net.Listener
	eventually(s.t, "the address is free", func() bool {
		listener, _ = net.Listen("tcp", s.address)
		return listener != nil
	})
	s.config.Data, s.config.Loopback = s.data, true
	handler, err := server.Open(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- handler.Serve(ctx, listener) }()
	s.stop = func() {
		s.stop = func() {}
		cancel()
		if err := <-served; err != nil {
			s.t.Error(err)
		}
		_ = handler.Close()
		http.DefaultClient.CloseIdleConnections()
	}
}

func (s *site) url(path string) string { return "http://" + s.address + "/" + path }

// fetch posts a body as JSON, or with nil makes a GET, and returns the answer.
func (s *site) fetch(path, secret string, body any) []byte {
	s.t.Helper()
	method, sent := http.MethodGet, []byte(nil)
	if body != nil {
		method, sent = http.MethodPost, []byte(asJSON(body))
	}
	request, _ := http.NewRequest(method, s.url(path), bytes.NewReader(sent))
	request.Header.Set("Content-Type", "application/json")
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: %s: %s %v", path, response.Status, answer, err)
	}
	return answer
}

func ask[T any](s *site, path, secret string, body any) (answer T) {
	s.t.Helper()
	if err := json.Unmarshal(s.fetch("api/v1/"+path, secret, body), &answer); err != nil {
		s.t.Fatal(err)
	}
	return answer
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

type object = map[string]any

type seat struct {
	ID     string
	Seat   int
	Secret string
}

type target struct {
	From, To int
	Win      float64
}

// state is the server's word on a game, against which the page is checked.
type state struct {
	Status, Map     string
	Version         int
	Commitment, Key string
	Position        wire.Position
	Result          wire.Result
	Seats           []struct {
		Name, Player string
		MustAct      bool `json:"must_act"`
	}
	You struct {
		Seat    int
		Invite  string
		ToPlace int `json:"to_place"`
		Sets    []struct {
			Pays  int
			Cards []int
		}
		Targets []target
		Fortify []struct {
			From int
			To   []int
		}
	}
}

func (s *site) create(game object) seat { return ask[seat](s, "games", "", game) }

func (s *site) state(of seat) state { return ask[state](s, "games/"+of.ID, of.Secret, nil) }

// events returns a game's events of one type.
func (s *site) events(of seat, kind string) (found []wire.Event) {
	type log struct {
		Steps []struct{ Events []wire.Event }
	}
	for _, step := range ask[log](s, "games/"+of.ID+"/log?limit=2000", "", nil).Steps {
		for _, event := range step.Events {
			if event.Type == kind {
				found = append(found, event)
			}
		}
	}
	return found
}
