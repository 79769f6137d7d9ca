package servecmd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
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
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with --addr", addr, failure.Err)
	}
	return listener, err
}

func addressOf(ip net.IP, port int) string {
	return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(port)) + "/"
}

// inContainer looks for the marks that Docker, Podman, systemd and Kubernetes leave.
func inContainer(root fs.FS, getenv func(string) string) bool {
	for _, mark := range []string{".dockerenv", "run/.containerenv"} {
		if _, err := fs.Stat(root, mark); err == nil {
			return true
		}
	}
	return getenv("container") != "" || getenv("KUBERNETES_SERVICE_HOST") != ""
}

// addressForOthers returns the URL for other computers, if it differs from the one that greet prints first.
func (f *serveFlags) addressForOthers(at *net.TCPAddr) string {
	if public := f.config.PublicURL; public != nil {
		return public.String()
	}
	if f.contained {
		return ""
	}
	own, _ := net.InterfaceAddrs() // without them there is only less to say
	for _, a := range own {
		if network, ok := a.(*net.IPNet); ok && at.IP.IsUnspecified() && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return addressOf(network.IP, at.Port)
		}
	}
	return ""
}

// greet says where the server can be reached. Scripts read its first line.
func (f *serveFlags) greet(out io.Writer, at *net.TCPAddr) {
	local := at.IP
	if local.IsUnspecified() {
		local = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintln(out, "Sortie is ready at", addressOf(local, at.Port))
	if f.addr == "" && at.Port != defaultPort {
		fmt.Fprintf(out, "The usual port, %d, is taken. A browser lists only the games that it has opened at the same address.\n", defaultPort)
	}
	if f.config.Address != "" {
		fmt.Fprintln(out, "Others reach it at", text.Safe(f.config.Address))
	} else if f.config.Loopback {
		fmt.Fprintf(out, "Only this computer can reach it. To let in friends on your network, add --addr :%d\n", at.Port)
	} else if f.contained {
		fmt.Fprintln(out, "In a container it cannot know its address. For links that work elsewhere, add --public-url URL")
	}
	if f.config.League != "" {
		fmt.Fprintf(out, "The league is at %s#/league, and \"sortie league %s --links\" prints each entrant's private link.\n", addressOf(local, at.Port), text.ShellWord(f.config.League))
	}
	if f.expireDays > 0 {
		fmt.Fprintf(out, "A game is deleted when nothing has happened in it for %s.\n", text.Count(f.expireDays, "day", "days"))
	}
	fmt.Fprintf(out, "Games are kept in %s. Press Ctrl-C to stop.\n", text.Safe(f.config.Data))
}
