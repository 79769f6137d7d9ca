package cli

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"

	"github.com/sortie/sortie/internal/text"
)

// listen opens an address or, given none, the first free loopback port from firstPort on.
func listen(addr string, firstPort int) (listener net.Listener, err error) {
	if addr == "" {
		const tries = 20
		for port := firstPort; port < firstPort+tries; port++ {
			if listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); err == nil {
				return listener, nil
			}
		}
		return nil, fmt.Errorf("no port from %d to %d is free; choose one with --addr 127.0.0.1:PORT", firstPort, firstPort+tries-1)
	}
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, fmt.Errorf("--addr must be HOST:PORT, such as 127.0.0.1:%d, or :%[1]d for every network; not %s", defaultPort, text.Quote(addr))
	}
	listener, err = net.Listen("tcp", addr)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, failure.Err)
	}
	return listener, err
}

// greet says where the server can be reached. Scripts read its first line.
func (f *serveFlags) greet(out io.Writer, at *net.TCPAddr) {
	address := func(ip net.IP) string { return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(at.Port)) + "/" }
	local := at.IP
	if local.IsUnspecified() {
		local = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintln(out, "Sortie is ready at", address(local))
	if f.addr == "" && at.Port != defaultPort {
		fmt.Fprintf(out, "The usual port, %d, is taken. A browser lists only the games that it has opened at the same address.\n", defaultPort)
	}
	switch {
	case f.config.PublicURL != nil:
		fmt.Fprintln(out, "Others reach it at", text.Safe(f.publicURL))
	case at.IP.IsLoopback():
		fmt.Fprintf(out, "Only this computer can reach it. To let in friends on your network, add --addr :%d\n", at.Port)
	case at.IP.IsUnspecified():
		own, _ := net.InterfaceAddrs() // without them there is only less to say
		for _, a := range own {
			if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				fmt.Fprintln(out, "Friends on your network can use", address(network.IP), "(open that one yourself before you invite them)")
			}
		}
	}
	fmt.Fprintf(out, "Games are kept in %s. Press Ctrl-C to stop.\n", text.Safe(f.config.Data))
}
