package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/page"
	"github.com/sortie/sortie/internal/text"
)

// weight is how much a route asks of the server.
type weight int

const (
	cheap  weight = iota
	costly        // takes more of an address's allowance, and its answer is compressed
	bulky         // is costly, and holds megabytes for as long as its client takes
)

// handler returns all that the server answers.
func (s *Server) handler() (http.Handler, error) {
	mux := http.NewServeMux()
	for pattern, handler := range s.routes() {
		mux.Handle(pattern, handler)
	}
	mux.HandleFunc("GET /%23/", restoreFragment)
	mux.Handle("/", s.api(cheap, func(r *http.Request) (any, error) {
		return nil, apierror.NotFound.Because("nothing answers %s", text.Quote(r.Method+" "+r.URL.Path))
	}))
	return s.guard(s.belowPublicPath(mux)), addPage(mux)
}

// routes returns the API's handlers by their patterns, which api/http.txt records.
func (s *Server) routes() map[string]http.Handler {
	routes := map[string]http.Handler{
		"GET /api/v1/games/{id}/stream": s.holding(&s.streams, "open streams", http.HandlerFunc(s.stream)),
		"GET /api/v1/games/{id}/poll":   s.holding(&s.streams, "open streams", gzhttp.GzipHandler(s.api(costly, s.poll))),
		"GET /api/v1/mail/stop/{token}": http.HandlerFunc(s.offerToStopMail),
		"GET /healthz":                  s.api(cheap, s.health),
	}
	for _, route := range []struct {
		method, path string
		weight       weight
		answer       answer
	}{
		{"GET", "/catalogue", cheap, s.catalogue},
		{"POST", "/rules", cheap, answerRulesForm},
		{"GET", "/maps/{map}", costly, s.getMap},
		{"GET", "/maps/{map}/thumbnail", cheap, thumbnail},
		{"GET", "/pictures/{id}", bulky, s.picture},
		{"POST", "/maps", bulky, s.uploadMap},
		{"POST", "/games", cheap, s.create},
		{"POST", "/games/{id}/join", cheap, s.inRoom(join)},
		{"POST", "/games/{id}/start", cheap, s.inRoom(start)},
		{"GET", "/games/{id}", cheap, s.inRoom(state)},
		{"GET", "/games/{id}/log", costly, s.inRoom(steps)},
		{"POST", "/games/{id}/actions", cheap, s.inRoom(play)},
		{"GET", "/games/{id}/hint", costly, s.inRoom(s.hint)},
		{"POST", "/games/{id}/chat", cheap, s.inRoom(say)},
		{"POST", "/games/{id}/handover", cheap, s.inRoom(handOver)},
		{"POST", "/games/{id}/watched", cheap, s.inRoom(watched)},
		{"POST", "/games/{id}/manage", cheap, s.inRoom(manage)},
		{"POST", "/games/{id}/rematch", cheap, s.inRoom(s.rematch)},
		{"POST", "/summaries", costly, s.summaries},
		{"GET", "/games/{id}/record", bulky, s.inRoom(s.record)},
		{"GET", "/games/{id}/replay", bulky, s.inRoom(s.replay)},
		{"GET", "/games/{id}/rounds/{round}", bulky, s.inRoom(s.round)},
		{"POST", "/replays", bulky, s.replayUpload},
		{"GET", "/games/{id}/position", bulky, s.inRoom(s.gameMoment)},
		{"POST", "/replays/position", bulky, s.recordMoment},
		{"POST", "/positions", costly, s.look},
		{"POST", "/positions/read", costly, s.readPosition},
		{"POST", "/positions/advice", costly, s.advise},
		{"POST", "/games/{id}/review", bulky, s.inRoom(s.reviewGame)},
		{"POST", "/reviews", bulky, s.reviewUpload},
		{"GET", "/reviews/{review}", costly, s.review},
		{"POST", "/keyrings", cheap, s.createKeyring},
		{"POST", "/keyring", costly, onKeyring(s, syncKeyring)},
		{"POST", "/keyring/push", costly, onKeyring(s, setPush)},
		{"POST", "/keyring/mail", costly, onKeyring(s, s.setMail)},
		{"POST", "/keyring/delete", cheap, onKeyring(s, deleteKeyring)},
		{"POST", "/mail/recover", cheap, s.mailRecovery},
		{"POST", "/mail/recover/{token}", costly, s.recoverKeyring},
		{"POST", "/mail/stop/{token}", cheap, s.stopMail},
		{"GET", "/league", costly, s.inLeague(s.leagueOverview)},
		{"GET", "/league/entrants/{name}", cheap, s.inLeague(s.leagueEntrant)},
		{"GET", "/league/games", cheap, s.inLeague(s.leagueGames)},
		{"GET", "/league/games/{number}/record", bulky, s.inLeague(s.leagueRecord)},
		{"GET", "/odds", cheap, s.odds},
		{"POST", "/battles", cheap, battle},
	} {
		handler := s.api(route.weight, route.answer)
		if route.weight >= costly {
			handler = gzhttp.GzipHandler(handler)
		}
		if route.weight == bulky {
			handler = s.holding(&s.transfers, "uploads and replays under way", handler)
		}
		routes[route.method+" /api/v1"+route.path] = handler
	}
	return routes
}

func (s *Server) health(*http.Request) (any, error) {
	if !s.rooms.Healthy() {
		return nil, apierror.Unavailable.Because("the database cannot be written")
	}
	return map[string]string{"status": "ok"}, nil
}

// restoreFragment leads a link whose # a mail program has escaped back to the page.
// The address is relative, since a proxy may serve the page below a path.
func restoreFragment(w http.ResponseWriter, r *http.Request) {
	_, route, _ := strings.Cut(r.URL.EscapedPath(), "%23")
	w.Header().Set("Location", strings.Repeat("../", strings.Count(route, "/"))+"#"+route)
	w.WriteHeader(http.StatusFound)
}

// addPage serves the page's files. Browsers ask each time whether one has changed.
func addPage(mux *http.ServeMux) error {
	return fs.WalkDir(page.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(page.Files, name)
		tag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(data))
		handler := gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache")
			w.Header().Set("ETag", tag)
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		}))
		mux.Handle("GET /"+name, handler)
		if name == "index.html" {
			mux.Handle("GET /{$}", handler)
		}
		return err
	})
}
