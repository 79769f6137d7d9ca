package servecmd

import (
	"net"
	"strings"
	"testing"
	"testing/fstest"
)

func TestATakenPortIsPassedOverUnlessItWasAskedFor(t *testing.T) {
	taken, err := listen("127.0.0.1:0", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if _, err := listen(taken.Addr().String(), 0); err == nil || !strings.Contains(err.Error(), "cannot listen on "+taken.Addr().String()) {
		t.Errorf("asking for a taken port gave %v", err)
	}
	port := taken.Addr().(*net.TCPAddr).Port
	next, err := listen("", port)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
	if at := next.Addr().(*net.TCPAddr); at.Port <= port || !at.IP.IsLoopback() {
		t.Errorf("with port %d taken, it listens on %v", port, at)
	}
}

func TestThePublicURLMayHaveAPlainPath(t *testing.T) {
	for typed, want := range map[string]string{
		"https://risk.example.org":       "https://risk.example.org/",
		"https://example.org:443/a/risk": "https://example.org/a/risk/",
		"http://example.org:8080/risk/":  "http://example.org:8080/risk/",
		"example.org/risk":               "must be like",
		"https://example.org/api":        "cannot have the path",
		"https://example.org/a/../b":     "cannot have the path",
		"https://example.org//risk":      "cannot have the path",
		"https://example.org/my games":   "cannot have the path",
	} {
		if u, err := readPublicURL(typed); err == nil && u.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and %v, want %s", typed, u, err, want)
		}
	}
}

func TestAContainerDoesNotGiveOutItsInnerAddress(t *testing.T) {
	unset := func(string) string { return "" }
	if inContainer(fstest.MapFS{}, unset) || !inContainer(fstest.MapFS{"run/.containerenv": {}}, unset) {
		t.Error("a container is not told from a computer")
	}
	f, everywhere := serveFlags{contained: inContainer(fstest.MapFS{".dockerenv": {}}, unset)}, &net.TCPAddr{IP: net.IPv6unspecified, Port: 7475}
	f.config.Address = f.addressForOthers(everywhere)
	var said strings.Builder
	if f.greet(&said, everywhere); f.config.Address != "" || !strings.Contains(said.String(), "--public-url") {
		t.Errorf("it gives out %q, and says:\n%s", f.config.Address, &said)
	}
}
