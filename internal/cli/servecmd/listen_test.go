package servecmd

import (
	"net"
	"strings"
	"testing"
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
