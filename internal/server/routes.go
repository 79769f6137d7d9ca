package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/sortie/sortie/internal/page"
	"github.com/sortie/sortie/internal/server/refusal"
	"github.com/sortie/sortie/internal/text"
)

// What a request takes from its address's allowance.
const (
	cheap  = 1
	costly = 20
)

func (s *Server) routes() (http.Handler, error) {
	mux := http.NewServeMux()
	for _, route := range []struct {
		method, path string
		cost         int
		answer       answer
	}{
		{"GET", "/catalogue", cheap, s.catalogue},
		{"GET", "/maps/{map}", costly, s.getMap},
		{"POST", "/maps", costly, s.uploadMap},
		{"POST", "/games", cheap, s.create},
		{"POST", "/games/{id}/join", cheap, s.inRoom(join)},
		{"POST", "/games/{id}/start", cheap, s.inRoom(start)},
		{"GET", "/games/{id}", cheap, s.inRoom(state)},
		{"GET", "/games/{id}/log", costly, s.inRoom(steps)},
		{"POST", "/games/{id}/actions", cheap, s.inRoom(play)},
		{"GET", "/games/{id}/hint", costly, s.inRoom(s.hint)},
		{"POST", "/games/{id}/chat", cheap, s.inRoom(say)},
		{"POST", "/games/{id}/handover", cheap, s.inRoom(handOver)},
		{"POST", "/games/{id}/rematch", cheap, s.inRoom(s.rematch)},
		{"POST", "/summaries", costly, s.summaries},
		{"GET", "/games/{id}/record", costly, s.inRoom(s.record)},
		{"GET", "/games/{id}/replay", costly, s.inRoom(s.replay)},
		{"POST", "/replays", costly, s.replayUpload},
		{"GET", "/odds", cheap, s.odds},
		{"POST", "/battles", cheap, battle},
	} {
		handler := s.api(route.cost, route.answer)
		if route.cost == costly { // these have the long answers
			handler = gzhttp.GzipHandler(handler)
		}
		mux.Handle(route.method+" /api/v1"+route.path, handler)
	}
	mux.HandleFunc("GET /api/v1/games/{id}/stream", s.stream)
	mux.Handle("GET /healthz", s.api(0, s.health))
	mux.Handle("/", s.api(cheap, func(r *http.Request) (any, error) {
		return nil, refusal.NotFound.Because("nothing answers %s", text.Quote(r.Method+" "+r.URL.Path))
	}))
	return s.guard(mux), addPage(mux)
}

func (s *Server) health(*http.Request) (any, error) {
	if !s.hall.Healthy() {
		return nil, refusal.Unavailable.Because("the database cannot be written")
	}
	return map[string]string{"status": "ok"}, nil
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
