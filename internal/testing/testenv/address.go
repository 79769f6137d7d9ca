package testenv

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
)

// Systems hand out ports from 32768 up, to connections and to listeners on port 0.
const firstPort, ports = 20000, 12000

var (
	portOffset = rand.IntN(ports) // keeps the packages that are tested at once apart
	portsTried atomic.Int32
)

// FreeAddress returns a loopback address for a server that must know it beforehand,
// or come back to it. The system will not give its port to anything else meanwhile.
func FreeAddress(t testing.TB) string {
	t.Helper()
	var err error
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", firstPort+(portOffset+int(portsTried.Add(1)))%ports)
		var listener net.Listener
		if listener, err = net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
	t.Fatalf("no port is free: %v", err)
	return ""
}
