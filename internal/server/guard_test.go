package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
)

type headers map[string]string

// with sets a request's headers; "Host" and "Peer" stand for its host and its sender's address.
func (h headers) with(r *http.Request) *http.Request {
	for name, value := range h {
		switch name {
		case "Host":
			r.Host = value
		case "Peer":
			r.RemoteAddr = value
		default:
			r.Header.Set(name, value)
		}
	}
	return r
}

func (r *rig) get(path string, h headers) *http.Response {
	w := httptest.NewRecorder()
	r.serve(w, h.with(httptest.NewRequest("GET", "http://localhost"+path, nil)))
	return w.Result()
}

func (r *rig) createWith(h headers) error {
	request, err := r.Request("/games", "", hosted.CreateRequest{Players: two})
	r.must(err)
	return r.Do(h.with(request), nil)
}

func TestThePageComesCompressedWithAPolicyAndIsRevalidated(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		page := r.get("/", nil)
		if h := page.Header; page.StatusCode != 200 || !strings.HasPrefix(h.Get("Content-Type"), "text/html") || !strings.Contains(h.Get("Content-Security-Policy"), "default-src 'self'") {
			r.Errorf("the page came with %d and %v", page.StatusCode, h)
		}
		if status := r.get("/", headers{"If-None-Match": page.Header.Get("ETag")}).StatusCode; status != http.StatusNotModified {
			r.Errorf("an unchanged page came with %d", status)
		}
		unzipped, err := gzip.NewReader(r.get("/api/v1/maps/classic", headers{"Accept-Encoding": "gzip"}).Body)
		r.must(err)
		if data, _ := io.ReadAll(unzipped); !bytes.Equal(data, fetch[[]byte](r, "/maps/classic", "", nil)) {
			r.Error("the compressed map differs")
		}
		if status := r.get("/healthz", nil).StatusCode; status != 200 {
			r.Errorf("the health check says %d", status)
		}
	})
}

func TestOtherSitesCanChangeNothing(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Loopback: true}, func(r *rig) {
		r.refused(r.createWith(headers{"Origin": "https://other.example"}), apierror.Forbidden, "another site")
		r.refused(r.createWith(headers{"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:81"}), apierror.Forbidden, "another site")
		r.refused(r.createWith(headers{"Host": "other.example", "Origin": "http://other.example", "Sec-Fetch-Site": "same-origin"}), apierror.Forbidden, "--public-url")
		for _, host := range []string{"localhost:7475", "127.0.0.1:7475", "[::1]:7475"} {
			r.must(r.createWith(headers{"Host": host, "Origin": "http://" + host}))
		}
	})
	withServer(t, Config{Loopback: true, PublicURL: &url.URL{Scheme: "https", Host: "risk.example"}}, func(r *rig) {
		r.must(r.createWith(headers{"Host": "risk.example", "Origin": "https://risk.example"}))
		r.must(r.createWith(headers{"Host": "127.0.0.1:7475", "Origin": "https://risk.example"}))
		r.refused(r.createWith(headers{"Host": "risk.example", "Origin": "https://other.example"}), apierror.Forbidden, "another site")
		if fetch[struct{ Loopback bool }](r, "/catalogue", "", nil).Loopback {
			r.Error("behind a proxy the page is told that friends cannot come")
		}
	})
}

func TestOnlyTheHostIsToldItsAddressOnTheNetwork(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Address: "http://192.0.2.1:7475/"}, func(r *rig) {
		for peer, want := range map[string]bool{"127.0.0.1:9": true, "192.0.2.7:9": false} {
			data, _ := io.ReadAll(r.get("/api/v1/catalogue", headers{"Peer": peer}).Body)
			if told := bytes.Contains(data, []byte(`"address":"http://192.0.2.1:7475/"`)); told != want {
				r.Errorf("%s is told: %v", peer, told)
			}
		}
	})
}

func TestEachAddressHasItsOwnRateAndOnlyAProxyMaySpeakForAnother(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Rate: 1, PublicURL: &url.URL{Scheme: "https", Host: "risk.example"}}, func(r *rig) {
		for range burstSeconds {
			r.must(r.createWith(headers{"X-Forwarded-For": "2001:db8::1"}))
		}
		for _, h := range []headers{
			{"X-Forwarded-For": "2001:db8::2"},
			{"X-Forwarded-For": "192.0.2.7, 2001:db8::1"},
			{"X-Forwarded-For": "192.0.2.7", "Peer": "[2001:db8::1]:9"},
		} {
			r.refused(r.createWith(h), apierror.TooMany, "1 a second")
		}
		r.must(r.createWith(headers{"X-Forwarded-For": "192.0.2.7"}))
		r.pass(time.Second)
		r.must(r.createWith(headers{"X-Forwarded-For": "2001:db8::1"}))
	})
}

func TestGamesStreamsAndUploadsAreLimited(t *testing.T) {
	t.Parallel()
	withServer(t, Config{MaxGames: 1, MaxStreams: 2}, func(r *rig) {
		ann := r.begin("limits", hosted.CreateRequest{Players: two, Rules: simultaneous})[0]
		r.refused(r.createWith(nil), apierror.TooMany, "limit of 1 game")

		first, _ := r.follow(ann, ""), r.follow(ann, "")
		r.refused(r.Call(ann.Path("/stream"), "", nil, nil), apierror.TooMany, "too many open streams")
		first.close()
		r.pass(0)
		if len(received[hosted.State](r, r.follow(ann, ""), "state")) != 1 {
			r.Error("a closed stream still holds its place")
		}
	})
	withServer(t, Config{Rate: DefaultRate}, func(r *rig) {
		slow, sender := io.Pipe()
		for range maxTransfersEach {
			go r.serve(httptest.NewRecorder(), headers{"Peer": "127.0.0.1:2"}.with(httptest.NewRequest("POST", "/api/v1/replays", slow)))
		}
		r.pass(0)
		r.refused(r.Call("/replays", "", []byte{}, nil), apierror.TooMany, "too many uploads")
		r.must(sender.Close())

		for range additionsBurst {
			r.must(r.createWith(nil))
		}
		r.refused(r.createWith(nil), apierror.TooMany, "too many new games")
	})
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("bad", hosted.CreateRequest{Players: two})[0]
		people := `{"players":["human","human"],`
		for _, c := range []struct{ path, body, words string }{
			{"/games", `{"players":["human","exec:true"]}`, "runs no programs"},
			{ann.Path("/handover"), `{"player":"exec:true"}`, "runs no programs"},
			{ann.Path("/start"), `{"player":"exec:true"}`, "runs no programs"},
			{"/games", `{"players":["human","expert:effort=1000000"]}`, "effort is at most"},
			{"/games", `{"players":["human","agresive"]}`, `"aggressive"`},
			{"/games", `{"players":["human"]}`, "2 to 8"},
			{"/games", `{"players":"human"}`, `"players" cannot be the string`},
			{"/games", `[]`, "must be a JSON object"},
			{"/games", `{"players":`, "not the JSON expected"},
			{"/games", `{} {}`, "goes on after"},
			{"/games", people + `"colour":1}`, `unknown field "colour"`},
			{"/games", people + `"seat":2}`, "seat 2 is not one for a human"},
			{"/games", people + `"name":"` + strings.Repeat("n", 33) + `"}`, "the most is 32"},
			{"/games", people + `"title":"` + strings.Repeat("t", 81) + `"}`, "the most is 80"},
			{"/games", people + `"secret":"short"}`, "22 to 128"},
			{"/games", people + `"turn_seconds":-1}`, "turn_seconds"},
			{"/games", people + `"rules":{"mod":"turns"}}`, `"mode"`},
			{"/games", people + `"rules":{"mode":"simultaneous","combat":"dice"}}`, "coalition"},
			{"/games", people + `"map":"random:2"}`, "territories"},
			{"/games", people + `"map":"random:1025"}`, "at most 1,024"},
			{ann.Path("/actions"), `{"request":"a","actions":[{"type":"seal"}]}`, `"version" is missing`},
			{ann.Path("/actions"), `{"version":3,"actions":[{"type":"seal"}]}`, `"request" must be`},
			{ann.Path("/actions"), `{"request":"a","version":3,"actions":[]}`, `"actions" must hold`},
			{ann.Path("/actions"), `{"request":"a","version":3,"actions":[{"type":"place"}]}`, `needs "to" and "armies"`},
			{ann.Path("/log?limit=0"), "", "limit must be"},
			{ann.Path("/stream?after=x"), "", "after must be"},
			{"/odds?attackers=3", "", "defenders must be"},
			{"/odds?attackers=3&defenders=1" + strings.Repeat(",1", 50), "", "at most 50"},
			{"/battles", `{"combat":"dice","forces":[{"seat":0,"armies":1}]}`, "dice"},
			{"/battles", `{"combat":"rognlie","forces":[{"seat":0,"armies":1},{"seat":0,"armies":1}]}`, "a seat of its own"},
			{"/summaries", `{"games":[{}` + strings.Repeat(",{}", 100) + `]}`, "at most 100"},
			{"/maps", "{}", "multipart/form-data"},
			{"/replays", "no record\n", "line 1"},
		} {
			var body any
			if c.body != "" {
				body = []byte(c.body)
			}
			r.refused(r.Call(c.path, ann.Secret, body, nil), apierror.BadRequest, c.words)
		}
		r.refused(r.Call("/games", "", make([]byte, maxBody+1), nil), apierror.TooLarge, "256 K")
		r.refused(r.Call("/replays", "", make([]byte, maxUpload+1), nil), apierror.TooLarge, "16 M")
		r.refused(r.Call("/games/unknown", "", nil, nil), apierror.NotFound, "no such game")
		r.refused(r.Call(ann.Path("/actions"), ann.Secret, apitest.NewPlay(3, game.SetLastRound(1)), nil), apierror.Illegal, "referee")
	})
}

func FuzzAnyBodyGetsAnAnswerOrARefusalOfTheClients(f *testing.F) {
	routes := []string{"/rules", "/games", "/battles", "/summaries", "/join", "/start", "/actions", "/chat", "/handover"}
	for route, body := range []string{
		`{"players":2,"rules":{"mode":"simultaneous","combat":"dice","max-rounds":"x"}}`,
		`{"players":["human","defensive:ratio=3","human"],"seat":2,"rules":{"setup":"claim"},"turn_seconds":9}`,
		`{"combat":"coalition","forces":[{"seat":0,"armies":4},{"seat":1,"armies":3,"defender":true},{"seat":2,"armies":1,"for":0}]}`,
		`{"games":[{"id":"a","secret":"b"}]}`, `{"invite":"a","seat":1}`, `{"player":"easy"}`,
		`{"request":"a","version":3,"actions":[{"type":"place","to":1,"armies":1},{"type":"trade","cards":[1,2,3]},{"type":"attack","from":1,"to":2,"dice":1}]}`,
		`{"request":"a","text":"hello","to":1}`, `{"player":"human"}`,
	} {
		f.Add(uint8(route), []byte(body))
	}
	f.Fuzz(func(t *testing.T, route uint8, body []byte) {
		withServer(t, Config{}, func(r *rig) {
			ann, n := r.begin("fuzz", hosted.CreateRequest{Players: two})[0], int(route)%len(routes)
			path := routes[n]
			if n >= 4 {
				path = ann.Path(path)
			}
			var answer []byte
			err := r.Call(path, ann.Secret, append([]byte{}, body...), &answer)
			if refused, ok := err.(*apierror.Error); err == nil && !json.Valid(answer) || err != nil && (!ok || refused.Status >= 500) {
				t.Errorf("%s answered %q, %v", path, answer, err)
			}
		})
	})
}
