package server

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/wire"
)

type seat = apitest.Seat

var (
	two          = []string{"human", "human"}
	three        = []string{"human", "human", "human"}
	simultaneous = wire.Rules{"mode": "simultaneous"}
)

// rig is a server on a real database, in a bubble where time passes only by sleeping.
type rig struct {
	*testing.T
	apitest.Client
	config Config
	server *Server
	log    sharedBuffer
	games  int
}

// emptyDatabase saves each test the migrations, which wait for the disk.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "sortie-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	s, err := store.Open(dir, 0)
	if err == nil {
		err = s.Close()
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, store.FileName))
})

// fixture returns a copy of a data folder in testdata. Those are never written again.
func fixture(t testing.TB, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func withServer(t *testing.T, config Config, test func(r *rig)) {
	t.Helper()
	empty, err := emptyDatabase()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, config: config}
		r.Client = apitest.Client{Address: "http://localhost/", Transport: r}
		if config.Data == "" {
			r.config.Data = t.TempDir()
			r.must(os.WriteFile(filepath.Join(r.config.Data, store.FileName), empty, 0o600))
		}
		r.config.Log = slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		r.open()
		defer func() { r.must(r.server.Close()) }()
		test(r)
		if log := r.log.String(); strings.Contains(log, "a bot failed") || strings.Contains(log, "fault of the server") {
			t.Errorf("the server logged a fault:\n%s", log)
		}
	})
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// refused demands a refusal of that kind, with those words in its message.
func (r *rig) refused(err error, kind apierror.Kind, words string) {
	r.Helper()
	if !apitest.Refused(err, kind) || !strings.Contains(err.Error(), words) {
		r.Errorf("got %#v, want a refusal %v saying %q", err, kind, words)
	}
}

func (r *rig) open() {
	var err error
	r.server, err = Open(r.config)
	r.must(err)
}

// restart stops the server, does something meanwhile, and starts it again.
func (r *rig) restart(meanwhile func()) {
	r.must(r.server.Close())
	synctest.Wait()
	meanwhile()
	r.open()
	synctest.Wait()
}

func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) sql(statement string, args ...any) {
	db, err := sql.Open("sqlite", filepath.Join(r.config.Data, store.FileName))
	r.must(err)
	defer db.Close()
	_, err = db.Exec(statement, args...)
	r.must(err)
}

func (r *rig) serve(w http.ResponseWriter, request *http.Request) {
	request.RemoteAddr = cmp.Or(request.RemoteAddr, "127.0.0.1:1")
	r.server.ServeHTTP(w, request)
}

func (r *rig) RoundTrip(request *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	r.serve(w, request)
	return w.Result(), nil
}

func fetch[T any](r *rig, path, secret string, body any) (answer T) {
	r.Helper()
	r.must(r.Call(path, secret, body, &answer))
	return answer
}

// hostsSecret is the secret of the host of a rig's nth game.
func hostsSecret(n int) string { return fmt.Sprintf("the-secret-of-the-host-of-game-%d", n) }

// creator returns the first seat of the game that was created with a secret.
func (r *rig) creator(secret string) seat {
	setup, err := hosted.CreateRequest{Players: two}.Setup(secret, hosted.Time{})
	r.must(err)
	return seat{ID: setup.ID, Secret: secret}
}

// lobby creates a game whose key comes from a seed, which no client could do, and seats its host.
func (r *rig) lobby(seed string, request hosted.CreateRequest) seat {
	r.Helper()
	r.games++
	request.Map = cmp.Or(request.Map, "classic")
	secret := hostsSecret(r.games)
	setup, err := request.Setup(secret, r.server.rooms.Now())
	r.must(err)
	setup.Key = game.KeyOf(seed)
	_, err = r.server.rooms.Create(setup, func(c *hosted.Change) error { return c.Open("Ann", secret) })
	r.must(err)
	if setup.Host == game.Nobody {
		secret = ""
	}
	return seat{ID: setup.ID, Seat: setup.Host, Secret: secret}
}

// begin is lobby with everybody seated. It returns the people's seats.
func (r *rig) begin(seed string, request hosted.CreateRequest) []seat {
	r.Helper()
	seats := []seat{r.lobby(seed, request)}
	for state := r.state(seats[0]); state.Status == "waiting"; state = r.state(seats[0]) {
		name := []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}[len(seats)]
		seats = append(seats, fetch[seat](r, seats[0].Path("/join"), "", object{"invite": state.You.Invite, "name": name}))
	}
	return seats
}

// state returns a seat's state once everything has come to rest.
func (r *rig) state(s seat) *hosted.State {
	r.Helper()
	synctest.Wait()
	return fetch[*hosted.State](r, s.Path(""), s.Secret, nil)
}

func (r *rig) try(s seat, actions ...game.Action) error {
	return r.Call(s.Path("/actions"), s.Secret, apitest.NewPlay(r.state(s).Version, actions...), nil)
}

func (r *rig) play(s seat, actions ...game.Action) {
	r.Helper()
	r.must(r.try(s, actions...))
	synctest.Wait()
}

func (r *rig) decide(s seat, strategy bot.Strategy) game.Action {
	r.Helper()
	a, err := apitest.Decide(r.state(s), strategy)
	r.must(err)
	return a
}

// playUntil has a strategy play the people's seats until a seat that must act is
// in a state that done accepts, and returns that seat. A nil done plays to the end.
func (r *rig) playUntil(seats []seat, strategy bot.Strategy, done func(*hosted.State) bool) seat {
	r.Helper()
	for range 5000 {
		state := r.state(seats[0])
		if state.Status == "over" && done == nil {
			return seats[0]
		}
		if due := slices.IndexFunc(seats, func(s seat) bool { return state.Seats[s.Seat].MustAct }); due >= 0 {
			s := seats[due]
			if due > 0 {
				state = r.state(s)
			}
			if done != nil && done(state) {
				return s
			}
			a, err := apitest.Decide(state, strategy)
			r.must(err)
			r.must(r.Call(s.Path("/actions"), s.Secret, apitest.NewPlay(state.Version, a), nil))
		}
		r.pass(10 * time.Millisecond)
	}
	r.Fatal("the game never came to the state wanted")
	return seat{}
}

func inPhase(phase string) func(*hosted.State) bool {
	return func(s *hosted.State) bool { return s.Position.Phase == phase }
}

// sentences returns the sentences of a seat's log, one a line.
func (r *rig) sentences(s seat) string {
	synctest.Wait()
	var lines strings.Builder
	for _, step := range fetch[struct{ Steps []hosted.StepView }](r, s.Path("/log?limit=2000"), s.Secret, nil).Steps {
		for _, e := range step.Events {
			fmt.Fprintln(&lines, e.Text)
		}
	}
	return lines.String()
}

func (r *rig) wantTold(s seat, times int, words string) {
	r.Helper()
	if log := r.sentences(s); strings.Count(log, words) != times {
		r.Errorf("want %q told %d times in:\n%s", words, times, log)
	}
}

type sharedBuffer struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}

// tap is an open stream. It notes each flush too, since a client could notice an empty one.
type tap struct {
	sharedBuffer
	header http.Header
	close  context.CancelFunc
}

func (t *tap) Header() http.Header { return t.header }
func (t *tap) WriteHeader(int)     {}
func (t *tap) Flush()              { fmt.Fprint(t, ": flushed\n\n") }

func (r *rig) follow(s seat, query string) *tap {
	request, err := r.Request(s.Path("/stream"+query), s.Secret, nil)
	r.must(err)
	ctx, cancel := context.WithCancel(r.Context())
	t := &tap{header: http.Header{}, close: cancel}
	go r.serve(t, request.WithContext(ctx))
	synctest.Wait()
	return t
}

// received returns the events of one name that a stream has brought so far.
func received[T any](r *rig, t *tap, name string) (items []T) {
	synctest.Wait()
	for block := range strings.SplitSeq(t.String(), "\n\n") {
		if data, ok := strings.CutPrefix(block, "event: "+name+"\ndata: "); ok {
			var item T
			r.must(json.Unmarshal([]byte(data), &item))
			items = append(items, item)
		}
	}
	return items
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
