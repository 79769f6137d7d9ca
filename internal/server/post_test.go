package server

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/notices"
	"github.com/sortie/sortie/internal/server/pushtest"
)

// post stands in for two push services and a mail server, and opens no connection.
type post struct {
	push, otherPush pushtest.Service

	mu       sync.Mutex
	requests int
	letters  []delivery.Letter
	mailDown bool
}

func newPost() (*post, Config) {
	p := &post{}
	p.push.Origin, p.otherPush.Origin = "https://push.test", "https://other.test"
	return p, Config{Mailer: p, PushTransport: p, PushServices: []string{p.push.Origin, p.otherPush.Origin}, Address: "https://example.org/risk/"}
}

func withPost(t *testing.T, test func(r *rig, p *post)) {
	t.Helper()
	p, config := newPost()
	withServer(t, config, func(r *rig) { test(r, p) })
}

func (p *post) RoundTrip(request *http.Request) (_ *http.Response, err error) {
	defer func() { // a hanging service aborts once its sender has given up
		if cause := recover(); cause == http.ErrAbortHandler {
			err = request.Context().Err()
		} else if cause != nil {
			panic(cause)
		}
	}()
	p.mu.Lock()
	p.requests++
	p.mu.Unlock()
	w := httptest.NewRecorder()
	if request.URL.Host == "push.test" {
		p.push.ServeHTTP(w, request)
	} else {
		p.otherPush.ServeHTTP(w, request)
	}
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func (p *post) Send(_ context.Context, letter delivery.Letter) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mailDown {
		return errors.New("connection refused")
	}
	p.letters = append(p.letters, letter)
	return nil
}

func (p *post) setMailDown(down bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mailDown = down
}

// collect empties the mailbox.
func (p *post) collect() (letters []delivery.Letter) {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	letters, p.letters = p.letters, nil
	return letters
}

// find returns the first group of a pattern in the one letter that has come.
func (p *post) find(r *rig, pattern string) string {
	r.Helper()
	letters := p.collect()
	if len(letters) != 1 || !regexp.MustCompile(pattern).MatchString(letters[0].Body) {
		r.Fatalf("want one letter with %s, got %+v", pattern, letters)
	}
	return regexp.MustCompile(pattern).FindStringSubmatch(letters[0].Body)[1]
}

type keyringAnswer struct {
	notices.Seats
	Contacts notices.Contacts
}

func listed(seats ...seat) (list []notices.Seat) {
	for _, s := range seats {
		list = append(list, notices.Seat{ID: s.ID, Seat: s.Seat, Secret: s.Secret})
	}
	return list
}

// keyring makes one that holds the seats, and returns its key.
func (r *rig) keyring(seats ...seat) string {
	r.Helper()
	key := fetch[struct{ Key string }](r, "/keyrings", "", object{}).Key
	r.sync(key, notices.Edit{Add: listed(seats...)})
	return key
}

func (r *rig) sync(key string, edit notices.Edit) keyringAnswer {
	r.Helper()
	return fetch[keyringAnswer](r, "/keyring", key, edit)
}

func (r *rig) wantKept(key string, want ...seat) {
	r.Helper()
	got := r.sync(key, notices.Edit{}).Seats.Seats
	if len(got) != len(want) || slices.ContainsFunc(listed(want...), func(s notices.Seat) bool { return !slices.Contains(got, s) }) {
		r.Errorf("the keyring has %+v, want %+v", got, listed(want...))
	}
}

func (r *rig) subscribe(service *pushtest.Service, key string) *pushtest.Device {
	r.Helper()
	device := service.Subscribe(fetch[map[string]any](r, "/catalogue", "", nil)["push_key"].(string))
	r.must(r.Call("/keyring/push", key, device.Subscription, nil))
	return device
}

func (r *rig) confirm(p *post, key, address string) {
	r.Helper()
	r.must(r.Call("/keyring/mail", key, object{"address": address}, nil))
	r.must(r.Call("/keyring/mail", key, object{"code": p.find(r, `code is (\d{8})`)}, nil))
}

// endTurn has a seat place its armies and pass.
func (r *rig) endTurn(s seat) {
	r.Helper()
	r.playUntil([]seat{s}, bot.Aggressive(), func(state *hosted.State) bool { return state.Position.Phase == "attack" })
	r.play(s, game.EndTurn())
}

// wantPushed demands that the titles of all that a device has had be these.
func (r *rig) wantPushed(device *pushtest.Device, want ...string) {
	r.Helper()
	synctest.Wait()
	var got []string
	for _, n := range device.Received() {
		got = append(got, n.Title)
	}
	if !slices.Equal(got, want) {
		r.Errorf("the device has had %q, want %q", got, want)
	}
}
