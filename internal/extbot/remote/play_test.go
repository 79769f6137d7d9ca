package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// host is a real server behind a proxy, which a test can make misbehave.
type host struct {
	apitest.Client
	web  *httptest.Server
	data string

	mu     sync.Mutex
	server *server.Server
	proxy  func(w http.ResponseWriter, r *http.Request, next http.Handler)
}

func startHost(t *testing.T) *host {
	h := &host{data: t.TempDir()}
	h.open()
	h.web = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		next, proxy := h.server, h.proxy
		if h.mu.Unlock(); proxy == nil {
			next.ServeHTTP(w, r)
		} else {
			proxy(w, r, next)
		}
	}))
	h.Client = apitest.Client{Address: h.web.URL + "/", Transport: http.DefaultTransport}
	t.Cleanup(func() {
		h.server.Close()
		h.web.Close()
	})
	return h
}

func (h *host) open() {
	h.server = must(server.Open(server.Config{Data: h.data, NewKey: func() game.Key { return game.KeyOf("remote") }}))
}

func (h *host) restart() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.web.CloseClientConnections()
	must(0, h.server.Close())
	h.open()
}

func (h *host) create(request hosted.CreateRequest) (seat apitest.Seat, link Link) {
	must(0, h.Call("/games", "", request, &seat))
	return seat, must(ParseLink(fmt.Sprintf("%s#/seat/%s/%s", h.Address, seat.ID, seat.Secret)))
}

// witness is a strategy that notes what it does and sees.
type witness struct {
	bot.Strategy
	before func(decisions int) error
	did    []game.Action
	turns  int
	over   bool
}

func (w *witness) Decide(v *game.View) (game.Action, error) {
	if w.before != nil {
		if err := w.before(len(w.did)); err != nil {
			return game.Action{}, err
		}
	}
	action, err := w.Strategy.Decide(v)
	w.did = append(w.did, action)
	return action, err
}

func (w *witness) Observe(_ *game.View, e game.Event) {
	if w.over = e.Kind == game.EventOver; e.Kind == game.EventTurn {
		w.turns++
	}
}

func play(t *testing.T, link Link, strategy bot.Strategy) (o Outcome, said string, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var mu sync.Mutex
	o, err = Player{Strategy: strategy, Name: "Robbie", Log: func(line string) {
		mu.Lock()
		defer mu.Unlock()
		said += line + "\n"
	}}.Play(ctx, link)
	return o, said, err
}

// wantPlayedOnce demands that the record holds just what the strategy decided.
func (h *host) wantPlayedOnce(t *testing.T, seat apitest.Seat, w *witness) {
	t.Helper()
	var data []byte
	must(0, h.Call(seat.Path("/record"), "", nil, &data))
	var recorded []game.Action
	for _, entry := range must(record.Read(bytes.NewReader(data))).Entries {
		if entry.Seat == seat.Seat && entry.Action != (game.Action{}) && entry.Action.Kind() != game.KindDefendMost {
			recorded = append(recorded, entry.Action)
		}
	}
	if len(w.did) == 0 || !slices.Equal(recorded, w.did) || !w.over {
		t.Errorf("it decided %d actions and the record has %d; it was told of the end: %v", len(w.did), len(recorded), w.over)
	}
}

func TestABotPlaysItsSeatToTheEndUnderEveryOption(t *testing.T) {
	t.Parallel()
	h := startHost(t)
	for i, sample := range ruleset.Samples() {
		sample.Rules.MaxRounds = 2
		players := slices.Repeat([]string{"aggressive"}, sample.Players)
		players[1] = "human"
		_, link := h.create(hosted.CreateRequest{Players: players, Rules: wire.FromRules(sample.Rules), Map: "random:18:1"})
		o, said, err := play(t, link, []bot.Strategy{bot.Random(), expert.New(20)}[i%2])
		if err != nil || o.Seat != 1 || o.Result == nil || strings.Contains(said, "not used") {
			t.Errorf("%v: %+v, %v\n%s", sample, o, err, said)
		}
	}
}

func TestTwoBotsMeetByAnInvitation(t *testing.T) {
	t.Parallel()
	h := startHost(t)
	seat, link := h.create(hosted.CreateRequest{Players: []string{"human", "human", "random"}, Rules: wire.Rules{"mode": "simultaneous", "max-rounds": "5"}})
	first, second := &witness{Strategy: bot.Aggressive()}, &witness{Strategy: bot.Aggressive()}
	var both sync.WaitGroup
	both.Go(func() {
		if _, _, err := play(t, link, first); err != nil {
			t.Error(err)
		}
	})
	o, said, err := play(t, must(ParseLink(h.Address+"#/join/"+seat.ID+"/"+seat.State.You.Invite)), second)
	if both.Wait(); err != nil || o.Names[1] != "Robbie" || !strings.Contains(said, "#/seat/"+seat.ID) {
		t.Fatalf("%+v, %v\n%s", o, err, said)
	}
	h.wantPlayedOnce(t, seat, first)
	h.wantPlayedOnce(t, apitest.Seat{ID: seat.ID, Seat: 1}, second)
}

func TestNoMoveOrEventIsLostOrDoubledByLostAnswersAndRestarts(t *testing.T) {
	t.Parallel()
	try := func(t *testing.T, streams bool) {
		h, posts := startHost(t), 0
		seat, link := h.create(hosted.CreateRequest{Players: []string{"human", "defensive", "defensive"}, Rules: wire.Rules{"max-rounds": "4"}})
		h.proxy = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			moving := strings.HasSuffix(r.URL.Path, "/actions")
			if h.mu.Lock(); moving {
				posts++
			}
			n := posts
			switch h.mu.Unlock(); {
			case !streams && strings.HasSuffix(r.URL.Path, "/stream"):
				<-r.Context().Done()
				panic(http.ErrAbortHandler)
			case moving && n%7 == 2: // it is played, and the answer is lost
				next.ServeHTTP(httptest.NewRecorder(), r)
				panic(http.ErrAbortHandler)
			case moving && n%7 == 5:
				io.Copy(io.Discard, r.Body)
				http.Error(w, "<html>", http.StatusBadGateway)
			default:
				next.ServeHTTP(w, r)
			}
		}
		w := &witness{Strategy: bot.Aggressive(), before: func(decisions int) error {
			if decisions == 3 || decisions == 9 {
				h.restart()
			}
			return nil
		}}
		o, said, err := play(t, link, w)
		if err != nil || !strings.Contains(said, "The server is back") || w.turns != o.Result.Turns-1 { // the first began before it came
			t.Fatalf("it saw %d turns begin of %+v: %v\n%s", w.turns, o.Result, err, said)
		}
		h.wantPlayedOnce(t, seat, w)
	}
	var both sync.WaitGroup // they mostly wait
	for name, streams := range map[string]bool{"by a stream": true, "by polling": false} {
		both.Go(func() { t.Run(name, func(t *testing.T) { try(t, streams) }) })
	}
	both.Wait()
}

func TestAFailedBotLeavesTheSeatToTheNextWhichTakesItBack(t *testing.T) {
	t.Parallel()
	h := startHost(t)
	seat, link := h.create(hosted.CreateRequest{Players: []string{"random", "human"}, Rules: wire.Rules{"max-rounds": "3"}, Wait: true})
	if _, _, err := play(t, link, &witness{before: func(int) error { return errors.New("oops") }}); !errors.Is(err, ErrStrategy) {
		t.Fatal(err)
	}
	must(0, h.Call(seat.Path("/handover"), seat.Secret, hosted.HandoverRequest{Player: "defensive", Paced: true}, nil))
	if o, said, err := play(t, link, bot.Aggressive()); err != nil || o.Result == nil || !strings.Contains(said, "Taking the seat back") {
		t.Errorf("%v\n%s", err, said)
	}
	link.Secret = "not-the-secret"
	if _, _, err := play(t, link, bot.Aggressive()); err == nil || !strings.Contains(err.Error(), "opens no seat") || !strings.Contains(err.Error(), "the whole link") {
		t.Errorf("with a wrong secret: %v", err)
	}
}

func TestASeatsLinkWorksWithPunctuationOnItsEnd(t *testing.T) {
	t.Parallel()
	_, link := startHost(t).create(hosted.CreateRequest{Players: []string{"human", "random"}, Rules: wire.Rules{"max-rounds": "1"}})
	link.Secret += ")."
	if o, said, err := play(t, link, bot.Aggressive()); err != nil || o.Result == nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func FuzzParseLink(f *testing.F) {
	for typed, want := range map[string]Link{
		"http://h:1/#/seat/g/hush":                       {"http://h:1/", "g", "hush", ""},
		" <https://h/risk/index.html?x#/seat/g/hush/>\n": {"https://h/risk/", "g", "hush", ""},
		"h:1#/join/g/hush":                               {"http://h:1/", "g", "", "hush"},
		"http://h/#/claim/g/2/hush":                      {"http://h/", "g", "", "hush"},
		"http://h/#/join/g/hush).":                       {"http://h/", "g", "", "hush"},
		"http://h/#/join/g/hush.”*":                      {"http://h/", "g", "", "hush"},
		"http://h/#/seat/g/hush.":                        {"http://h/", "g", "hush.", ""},
		"http://h/#/seat/g/hush”.":                       {"http://h/", "g", "hush", ""},
		"“http://h/%23/join/g/hush”,":                    {"http://h/", "g", "", "hush"},
		"[http://h/#/join/g/hush]":                       {"http://h/", "g", "", "hush"},
		"http://h/?#/seat/g/hush":                        {"http://h/", "g", "hush", ""},
		"http://h/#/join/g/).":                           {},
		"http://h/#/game/g/0":                            {},
		"http://h/#/seat/hush":                           {},
		"http://h/#/mine/hush":                           {},
		"ftp://h/#/seat/g/hush":                          {},
		"":                                               {},
	} {
		if got, err := ParseLink(typed); got != want || (err == nil) != (want != Link{}) || err != nil && strings.Contains(err.Error(), "hush") {
			f.Errorf("%q is %+v: %v", typed, got, err)
		}
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if link, err := ParseLink(typed); err == nil && (link.Game == "" || (link.Secret == "") == (link.Invite == "") || !strings.HasSuffix(link.Server, "/")) {
			t.Errorf("%q is %+v", typed, link)
		}
	})
}
