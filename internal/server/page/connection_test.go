package page_test

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// behind returns the site as it is seen through a proxy, which first hands each request to meddle.
func (s *site) behind(meddle func(w http.ResponseWriter, r *http.Request, pass http.Handler)) *site {
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address})
	pass.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { meddle(w, r, pass) }))
	s.t.Cleanup(proxy.Close)
	seen := *s
	seen.address = proxy.Listener.Addr().String()
	return &seen
}

func TestAGameIsPlayedBehindAProxyThatHoldsStreamsBack(t *testing.T) {
	s := newSite(t)
	ann, bob := s.pair(s.onHexagon(object{}))
	p := s.behind(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		whole := httptest.NewRecorder()
		pass.ServeHTTP(whole, r)
		for name, values := range whole.Header() {
			w.Header()[name] = values
		}
		w.WriteHeader(whole.Code)
		_, _ = io.Copy(w, whole.Body)
	}).sit(desktop, bob).hurry()
	p.settle()
	s.passTurn(ann)
	s.fetch("api/v1/games/"+ann.ID+"/chat", ann.Secret, object{"request": "hello", "text": "Your go"})
	p.playUntil(inPhase("attack"))
	p.click("Chat")
	if p.sees(".said", "Your go"); p.has(".offline") || strings.Count(p.text(".said"), "Your go") != 1 {
		t.Errorf("the page says %q, with the chat %q", p.text(".offline"), p.text(".said"))
	}
}

func TestAHalfTypedPrivateLineOutlastsTheTabAndAReloadAndStaysPrivate(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(s.onHexagon(object{}))
	p := s.sit(desktop, bob)
	p.click("Chat")
	p.choose("To whom", "Only to Ann")
	p.fill("Message", "Shall we")
	p.click("Log", "Chat")
	p.fill("Message", " make")
	p.do(chromedp.Reload())
	p.click("Chat")
	p.fill("Message", " peace?\r")
	p.sees(".said.private", "Shall we make peace?")
}

func TestLinesSentOnASlowConnectionAllArriveOnceAndInOrder(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(s.onHexagon(object{}))
	answering := make(chan struct{})
	p := s.behind(func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if pass.ServeHTTP(w, r); strings.HasSuffix(r.URL.Path, "/chat") {
			select { // the line is stored, and its answer waits in the proxy's buffer
			case <-answering:
			case <-r.Context().Done():
			}
		}
	}).sit(desktop, bob)
	p.offline = true
	p.click("Chat")
	p.fill("Message", "one\rtwo\rthree\r")
	p.sees(".unsent", "three")
	p.sees(".said", "one")
	p.do(chromedp.Reload())
	close(answering)
	p.click("Chat")
	eventually(t, "each line is there once", func() bool { return p.text(".said p") == "one\ntwo\nthree" && !p.has(".unsent") })
}

func TestThePagesClockStandsWhileTheServerCannotStoreMoves(t *testing.T) {
	s := newSite(t)
	s.stop()
	s.config.MaxBytes = 256 << 10
	s.start()
	ann, _ := s.pair(object{"turn_seconds": 600})
	p := s.sit(desktop, ann)
	p.settle()
	for status := http.StatusOK; status == http.StatusOK; {
		line := asJSON(object{"request": rand.Text(), "text": strings.Repeat("é", 500)})
		request, _ := http.NewRequest(http.MethodPost, s.url("api/v1/games/"+ann.ID+"/chat"), strings.NewReader(line))
		request.Header.Set("Authorization", "Bearer "+ann.Secret)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		status = response.StatusCode
	}
	p.sees(".offline", "The clocks stand still")
	before := p.text(".dock .clock")
	time.Sleep(1500 * time.Millisecond)
	if after := p.text(".dock .clock"); after != before || before == "" {
		t.Errorf("the clock went from %q to %q", before, after)
	}
}
