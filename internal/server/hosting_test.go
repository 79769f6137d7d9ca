package server

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

const day = 24 * time.Hour

func (r *rig) say(s seat, text string) error {
	return r.Call(s.Path("/chat"), s.Secret, object{"request": rand.Text(), "text": text}, nil)
}

// fill chats until the database is full, and returns the most bytes that its files held together.
func (r *rig) fill(s seat) (most int64) {
	r.Helper()
	var err error
	for err == nil {
		err = r.say(s, strings.Repeat("é", hosted.MaxChat))
		files, _ := filepath.Glob(filepath.Join(r.config.Data, "sortie.db*"))
		var size int64
		for _, file := range files {
			info, err := os.Stat(file)
			r.must(err)
			size += info.Size()
		}
		most = max(most, size)
	}
	r.refused(err, apierror.Unavailable, "disk may be full")
	return most
}

func TestAFullDatabaseKeepsTheClocksStoppedUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	const limit = 1 << 20
	withServer(t, Config{MaxBytes: limit}, func(r *rig) {
		chatty := r.begin("chatty", hosted.CreateRequest{Players: two})[0]
		ann := r.begin("full", hosted.CreateRequest{Players: two, TurnSeconds: 120})[0]
		stream := r.follow(ann, "")
		lastState := func() hosted.State {
			states := received[hosted.State](r, stream, "state")
			return states[len(states)-1]
		}
		if size := r.fill(chatty); size > limit || size < limit*3/4 {
			r.Errorf("the files grew to %d bytes", size)
		}
		r.pass(10 * time.Minute)
		r.refused(r.say(ann, "!"), apierror.Unavailable, "nothing was changed")
		if status := r.get("/healthz", nil).StatusCode; status != 503 || !lastState().ClocksStopped {
			r.Errorf("the health check says %d, and the page is told %v of stopped clocks", status, lastState().ClocksStopped)
		}
		r.wantTimeLeft(ann, 2*time.Minute)

		r.sql("DELETE FROM changes WHERE game = ?", chatty.ID)
		r.pass(5 * time.Second)
		state := lastState()
		if left := state.Seats[0].Deadline - state.Now; state.ClocksStopped || left != 120_000 || r.get("/healthz", nil).StatusCode != 200 {
			r.Errorf("with room again the page is told of %d ms left, and stopped clocks: %v", left, state.ClocksStopped)
		}
		r.play(ann, r.decide(ann, bot.Aggressive()))
		r.wantTold(ann, 0, "ran out of time")
	})
}

func TestADatabaseThatIsStillFullAfterARestartRunsNoClock(t *testing.T) {
	t.Parallel()
	withServer(t, Config{MaxBytes: 256 << 10}, func(r *rig) {
		ann := r.begin("full", hosted.CreateRequest{Players: two, TurnSeconds: 120})[0]
		r.fill(ann)
		r.restart(func() {})
		r.pass(time.Minute)
		r.wantTimeLeft(ann, 2*time.Minute)
	})
}

func TestOnlyGamesInWhichNothingHappensExpire(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Expiry: day, MaxGames: 6}, func(r *rig) {
		begin := func(seconds int) seat {
			return r.begin("expiry", hosted.CreateRequest{Players: two, TurnSeconds: seconds})[0]
		}
		finished, abandoned, waiting := begin(0), begin(0), r.lobby("expiry", hosted.CreateRequest{Players: two})
		slow, timed, watched := begin(0), begin(7*24*3600), begin(0)
		r.play(finished, game.Resign())
		r.follow(watched, "")
		r.pass(day / 2)
		r.must(r.say(slow, "still thinking"))
		r.state(finished)
		r.pass(day/2 + 2*time.Hour)
		for range 2 {
			for _, s := range []seat{finished, abandoned, waiting} {
				r.refused(r.Call(s.Path(""), s.Secret, nil, nil), apierror.NotFound, "no such game")
			}
			for _, s := range []seat{slow, timed, watched} {
				r.state(s)
			}
			r.must(r.createWith(nil))
			r.restart(func() { r.config.Expiry = 0 })
		}
	})
}

func TestAPublicPathIsAnsweredWhetherOrNotTheProxyTakesItOff(t *testing.T) {
	t.Parallel()
	withServer(t, Config{PublicURL: &url.URL{Scheme: "https", Host: "example.org", Path: "/games/risk/"}}, func(r *rig) {
		for path, want := range map[string]int{
			"/games/risk/": 200, "/games/risk/app.js": 200, "/games/risk/api/v1/catalogue": 200, "/games/risk/healthz": 200,
			"/": 200, "/api/v1/catalogue": 200, "/games/risky/": 404, "/games/risk": 307,
		} {
			if got := r.get(path, nil).StatusCode; got != want {
				r.Errorf("%s answers %d, want %d", path, got, want)
			}
		}
	})
}

func TestAPageBehindABareProxyIsToldOfThePublicURL(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Loopback: true}, func(r *rig) {
		r.refused(r.createWith(headers{"Host": "127.0.0.1:7475", "Origin": "http://risk.example"}), apierror.Forbidden, "--public-url")
	})
}

func TestAPollWaitsForNewsAndEndsWithAFreshState(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("poll", hosted.CreateRequest{Players: two})
		ann, bob := seats[0], seats[1]
		poll := func(query string, want string, after time.Duration) {
			r.Helper()
			began := time.Now()
			data, _ := io.ReadAll(r.get("/api/v1"+bob.Path("/poll?after="+query), headers{"Authorization": "Bearer " + bob.Secret}).Body)
			var answer struct {
				Events []struct {
					Event string
					Data  struct{ Now int64 }
				}
			}
			r.must(json.Unmarshal(data, &answer))
			var got []string
			for _, e := range answer.Events {
				got = append(got, e.Event)
			}
			if strings.Join(got, " ") != want || time.Since(began) != after || answer.Events[len(got)-1].Data.Now != time.Now().UnixMilli() {
				r.Errorf("%s brought %v after %v, want %s after %v", query, got, time.Since(began), want, after)
			}
		}
		poll("3", "state", 0)
		poll("2&wait=9", "step state", 0)
		poll("3&wait=9", "state", 9*time.Second)
		action := r.decide(ann, bot.Aggressive())
		time.AfterFunc(time.Second, func() {
			_ = r.Call(ann.Path("/actions"), ann.Secret, object{"request": "a", "version": 3, "actions": wire.Actions{action}}, nil)
		})
		poll("3&wait=9", "step state", time.Second)
		time.AfterFunc(time.Second, func() { _ = r.say(ann, "hello") })
		poll("4&wait=9", "chat state", time.Second)
		r.refused(r.Call(bob.Path("/poll?wait=21"), bob.Secret, nil, nil), apierror.BadRequest, "wait must be")
	})
}
