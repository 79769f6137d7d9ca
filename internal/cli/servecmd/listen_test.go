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
