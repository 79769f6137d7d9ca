package cluster_test

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sortie/sortie/internal/cli"
)

func TestMain(m *testing.M) {
	if os.Getenv("CI") != "true" { // the tests mostly wait; CI's have too many servers to run more at once
		must(0, flag.Set("test.parallel", "4"))
	}
	testscript.Main(m, map[string]func(){
		"sortie":       func() { os.Exit(cli.Main()) },
		"nats-process": natsProcess,
		"nats-node":    natsNode,
		"rationed-bot": rationedBot,
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startNATS starts a real server, on loopback only.
func startNATS(options server.Options) *server.Server {
	options.Host, options.NoLog, options.NoSigs = "127.0.0.1", true, true
	if options.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	s := must(server.NewServer(&options))
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		panic("the NATS server did not start")
	}
	return s
}

// natsProcess is "nats-process FOLDER PORT". It prints its address and serves until it is killed.
func natsProcess() {
	s := startNATS(server.Options{JetStream: true, StoreDir: os.Args[1], Port: must(strconv.Atoi(os.Args[2]))})
	fmt.Println(s.ClientURL())
	s.WaitForShutdown()
}

// natsNode is "nats-node CONFIG". It prints its address and serves until it is killed.
func natsNode() {
	s := startNATS(*must(server.ProcessConfigFile(os.Args[1])))
	fmt.Println(s.ClientURL())
	s.WaitForShutdown()
}

// rationedBot is "rationed-bot FILE": the aggressive strategy as a bot process,
// which answers only as many requests as the number in the file, and then waits
// for a larger one, for which it asks by making FILE.spent. So a test decides when
// a worker is in the middle of a job.
func rationedBot() {
	file, requests := os.Args[1], bufio.NewReader(os.Stdin)
	in, out, err := os.Pipe()
	os.Stdin, os.Args = must(in, err), []string{"sortie", "bot", "run", "aggressive"}
	go func() {
		defer out.Close()
		for served, ration, parent := 0, 0, os.Getppid(); ; served++ {
			request, err := requests.ReadBytes('\n')
			for err == nil && served >= ration {
				typed, missing := os.ReadFile(file)
				if ration, _ = strconv.Atoi(string(typed)); served < ration {
					break
				}
				if missing != nil || os.Getppid() != parent {
					return
				}
				os.WriteFile(file+".spent", nil, 0o666) // it fails once the test is over
				time.Sleep(20 * time.Millisecond)
			}
			if _, closed := out.Write(request); err != nil || closed != nil {
				return
			}
		}
	}()
	os.Exit(cli.Main())
}

// transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (t *transcript) log(line string) { fmt.Fprintln(t, line) }

func (t *transcript) await(tb testing.TB, words string) {
	tb.Helper()
	if !eventually(func() bool { return strings.Contains(t.String(), words) }) {
		tb.Fatalf("waited in vain for %q in:\n%s", words, t)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// process is a child of the test, which does not outlive it.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr transcript
	ended          chan struct{}
}

func start(tb testing.TB, name string, args ...string) *process {
	p := &process{cmd: exec.Command(name, args...), ended: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	must(0, p.cmd.Start())
	go func() {
		defer close(p.ended)
		p.cmd.Wait()
	}()
	tb.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	p.cmd.Process.Kill()
	<-p.ended
}

// output waits for a successful end.
func (p *process) output(tb testing.TB) string {
	tb.Helper()
	select {
	case <-p.ended:
	case <-time.After(3 * time.Minute):
		p.kill()
	}
	if !p.cmd.ProcessState.Success() {
		tb.Fatalf("%v: %v\n%s", p.cmd.Args, p.cmd.ProcessState, &p.stderr)
	}
	return p.stdout.String()
}

func (p *process) cpuTime() time.Duration {
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}

func startNATSProcess(tb testing.TB, folder, address string) (p *process, url string) {
	p = start(tb, "nats-process", folder, strings.TrimPrefix(address, "127.0.0.1:"))
	p.stdout.await(tb, "\n")
	return p, strings.TrimSpace(p.stdout.String())
}
