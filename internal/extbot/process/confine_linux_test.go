package process

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/testing/testenv"
)

const testMemory = 128 << 20

var confinedOptions = Options{StartLimit: time.Minute, MoveLimit: time.Minute, Sandbox: &sandbox.Limits{Memory: testMemory}}

func confined(t testing.TB) Options {
	testenv.Program(t, "python3")
	if err := confinedOptions.Sandbox.Probe(t.Context()); err != nil {
		testenv.Missing(t, fmt.Sprintf("a sandbox (%v)", err))
	}
	return confinedOptions
}

// trying is a bot that tries each of its statements as it starts, and prints which of them worked.
func trying(statements ...string) string {
	return fmt.Sprintf(`import ctypes, fcntl, mmap, os, socket, subprocess, sys, threading, time
for statement in [%s]:
    try:
        exec(statement)
        print("worked", file=sys.stderr)
    except (OSError, MemoryError, RuntimeError, KeyError):
        print("failed", file=sys.stderr)
input()
print('{"id":1}', flush=True)
`, `"""`+strings.Join(statements, `""", """`)+`"""`)
}

func TestEachLimitHoldsAgainstABotThatPassesItOutsideTheSandbox(t *testing.T) {
	options := confined(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("CLASS_PASSWORD", "hush")
	class := writeFiles(t, t.TempDir(), "bob/bot.py", "his own", "marks.txt", "")
	cases := []struct {
		statement string
		allowed   bool
	}{
		{`open('state.json', 'w').write('1')`, true},
		{`open('/tmp/scratch' if os.getcwd() == '/bot' else 'scratch', 'w').write('1')`, true},
		{`subprocess.run(['sh', '-c', 'true'], check=True)`, true},
		{`bytearray(32 << 20)`, true},
		{`open('../bob/bot.py').read()`, false},
		{fmt.Sprintf(`open('%s/bob/bot.py').read()`, class), false},
		{fmt.Sprintf(`os.symlink('%s/marks.txt', 'link'); open('link').read()`, class), false},
		{`open('../marks.txt', 'w').write('A')`, false},
		{`open('.sortie/note', 'w')`, false},
		{`os.environ['CLASS_PASSWORD']`, false},
		{fmt.Sprintf(`socket.create_connection(('127.0.0.1', %d), 10)`, listener.Addr().(*net.TCPAddr).Port), false},
		{fmt.Sprintf(`os.kill(%d, 0)`, os.Getpid()), false},
		{fmt.Sprintf(`bytearray(%d)`, testMemory), false},
		{`os.memfd_create('unowned')`, false},
		{fmt.Sprintf(`open('sparse.tmp', 'w').truncate(%d)`, sandbox.LargestFile+1), false},
		{fmt.Sprintf(`[subprocess.Popen(['sleep', '60']) for _ in range(%d)]`, sandbox.MostTasks), false},
	}
	var statements []string
	for _, c := range cases {
		statements = append(statements, c.statement)
	}
	for _, options := range []Options{options, ample} {
		dir := writeFiles(t, filepath.Join(class, fmt.Sprint("ann", options.Sandbox != nil)), "bot.py", trying(statements...))
		b, err := Start(t.Context(), Program{Folder: dir}, options)
		if err != nil {
			t.Fatal(err)
		}
		outcomes := strings.Fields(b.Printed())
		b.Close()
		for i, c := range cases {
			if want := c.allowed || options.Sandbox == nil; len(outcomes) != len(cases) || (outcomes[i] == "worked") != want {
				t.Fatalf("with the sandbox %v, should %s work? %v. They went: %v", options.Sandbox, c.statement, want, outcomes)
			}
		}
		marks, _ := os.ReadFile(filepath.Join(class, "marks.txt"))
		if _, err := os.Stat(filepath.Join(dir, "state.json")); err != nil || options.Sandbox != nil && len(marks) > 0 {
			t.Errorf("its own file: %v; the marks: %q", err, marks)
		}
	}
}

func TestMemoryIsCountedOverAllOfABotsProcesses(t *testing.T) {
	t.Parallel()
	for name, hoard := range map[string]string{
		"children": `os.fork(); os.fork(); kept = b'x' * (60 << 20)`,
		"shared":   `kept = mmap.mmap(-1, 200 << 20); [kept.write(b'x' * (1 << 20)) for _ in range(200)]`,
	} {
		_, err := Start(t.Context(), Program{Folder: writeFiles(t, t.TempDir(), "bot.py", trying(hoard+"; time.sleep(60)"))}, confined(t))
		if fault, _ := errors.AsType[*Fault](err); fault == nil || fault.Kind != OverLimit || !strings.Contains(fault.Reason, "128 MiB") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// refereeForEver is "BINARY bot referee FOLDER": it starts a bot in the sandbox, says so, and waits to be killed.
func refereeForEver(dir string) {
	_, err := Start(context.Background(), Program{Folder: dir}, confinedOptions)
	fmt.Println(err)
	hang()
}

func init() { moreScripts["referee"] = refereeForEver }

func TestNothingIsLeftRunningWhenTheRefereeIsKilled(t *testing.T) {
	t.Parallel()
	confined(t)
	// The lock is held for as long as the bot, or the child that has left its session, lives.
	dir := writeFiles(t, t.TempDir(), "held", "", "bot.py", trying(
		`held = open('held'); fcntl.flock(held, fcntl.LOCK_EX); subprocess.Popen(['sleep', '100'], pass_fds=[held.fileno()], start_new_session=True)`,
	)+"time.sleep(100)")
	referee := exec.Command(os.Args[0], "bot", "referee", dir)
	output, _ := referee.StdoutPipe()
	if err := referee.Start(); err != nil {
		t.Fatal(err)
	}
	var said string
	fmt.Fscan(output, &said)
	free := func() bool {
		unlock, ok := filelock.TryLock(filepath.Join(dir, "held"))
		return ok && unlock() == nil
	}
	wasFree := free()
	referee.Process.Kill()
	if referee.Wait(); said != "<nil>" || wasFree {
		t.Fatalf("the bot did not start and take the lock: %s", said)
	}
	for deadline := time.Now().Add(time.Minute); !free(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a process of the bot is still running")
		}
	}
}

func TestABotCannotReachTheRefereesTerminal(t *testing.T) {
	t.Parallel()
	confined(t)
	dir := writeFiles(t, t.TempDir(), "bot.py", trying(`open('/dev/tty', 'w').write('hello\\n')`, `open('/dev/console', 'r+').write('hello\\n')`))
	referee := exec.Command(os.Args[0], "bot", "referee", dir)
	terminal, err := pty.Start(referee)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var said string
	fmt.Fscan(terminal, &said)
	referee.Process.Kill()
	if referee.Wait(); said != "<nil>" {
		t.Errorf("the terminal shows %q before the referee's word", said)
	}
}

func TestAPathThatTheSandboxHidesIsNotShownAsOneThatWouldWork(t *testing.T) {
	options := confined(t)
	dir, _ := realPath(t.TempDir())
	writeFiles(t, dir, "run", "cat '"+dir+"/book.txt'", "book.txt", "")
	_, err := Start(t.Context(), Program{Folder: dir}, options)
	if err == nil || !strings.Contains(err.Error(), "…/book.txt") || strings.Contains(err.Error(), dir) {
		t.Errorf("got %v", err)
	}
}

func TestWithoutASandboxNothingIsRun(t *testing.T) {
	for want, bwrap := range map[string]string{
		"bubblewrap is not installed":        "",
		"must let this user make namespaces": "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1",
		"did not make a sandbox":             "#!/bin/sh\n",
	} {
		tools, dir := t.TempDir(), writeFiles(t, t.TempDir(), "run", "/bin/sh main.sh", "main.sh", greeter)
		if t.Setenv("PATH", tools); bwrap != "" {
			os.WriteFile(filepath.Join(tools, "bwrap"), []byte(bwrap), 0o777)
		}
		_, err := Start(t.Context(), Program{Folder: dir}, confinedOptions)
		_, missing := os.Stat(filepath.Join(dir, "state.json"))
		if !errors.Is(err, bot.ErrStop) || !strings.Contains(err.Error(), want) || missing == nil || confinedOptions.Sandbox.Probe(t.Context()) == nil {
			t.Errorf("got %v, want %s; the bot ran: %v", err, want, missing == nil)
		}
	}
}

func TestInterpretersOutsideTheSystemAreShownButNotWhatLiesBesideThem(t *testing.T) {
	options, path := confined(t), os.Getenv("PATH")
	for bin, sign := range map[string]string{".pyenv/shims": ".pyenv/versions/3/x", "conda/envs/ai/bin": "conda/envs/ai/conda-meta/x", ".nvm/versions/node/v22/bin": ".nvm/versions/node/v22/include/node/x"} {
		home := t.TempDir()
		beside := filepath.Join(filepath.Dir(bin), "notes.txt")
		writeFiles(t, home, sign, "", beside, "", bin+"/snake", "#!/bin/sh\n[ -e '"+filepath.Join(home, beside)+"' ] && exit\n"+greeter)
		os.Chmod(filepath.Join(home, bin, "snake"), 0o777)
		t.Setenv("PATH", filepath.Join(home, bin)+":"+path)
		b, err := Start(t.Context(), Program{Folder: writeFiles(t, t.TempDir(), "run", "snake")}, options)
		if err != nil {
			t.Fatalf("%s: %v", bin, err)
		}
		b.Close()
	}
}

func TestACommandSeesTheFolderOfItsScriptAndARunFileNoMoreThanItsOwn(t *testing.T) {
	options := confined(t)
	class := writeFiles(t, t.TempDir(), "ann/main.sh", "[ -e bob ] && exit\ncd ann; "+greeter, "bob/tool", "#!/bin/sh\n"+greeter)
	os.Chmod(filepath.Join(class, "bob/tool"), 0o777)
	t.Chdir(class)
	start(t, "sh ann/main.sh", options)
	start(t, "bob/tool", options)
	if _, err := os.Stat("ann/state.json"); err != nil {
		t.Error(err)
	}
	_, err := Start(t.Context(), Program{Folder: writeFiles(t, "cy", "run", filepath.Join(class, "bob/tool"))}, options)
	wantFault(t, err, CannotStart, "the sandbox does not show it")
	t.Setenv("HOME", filepath.Join(class, "ann"))
	_, err = Start(t.Context(), Program{Command: "sh ann/main.sh"}, options)
	wantFault(t, err, CannotStart, "a folder of its own")
}

// BenchmarkSandbox asks two runs of one bot the same question in turn, one of
// them in the sandbox. "x-plain" is the ratio of their median times, and must stay under 1.2.
func BenchmarkSandbox(b *testing.B) {
	dir := writeFiles(b, b.TempDir(), "bot.py", `import json, sys
for line in sys.stdin:
    print(json.dumps({"id": json.loads(line)["id"], "action": {"type": "resign"}}), flush=True)
`)
	b.Run("go", func(b *testing.B) { benchmarkSandbox(b, scripted(b, "sound")) })
	b.Run("python", func(b *testing.B) { benchmarkSandbox(b, "python3 '"+dir+"/bot.py'") })
}

func benchmarkSandbox(b *testing.B, command string) {
	options, v := [2]Options{ample, confined(b)}, opening(b, nil)
	options[1].Sandbox = &sandbox.Limits{}
	var bots [2]*Bot
	var starting, deciding [2][]time.Duration
	for n := range 10 {
		if bots[n%2] != nil {
			bots[n%2].Close()
		}
		began := time.Now()
		bots[n%2] = start(b, command, options[n%2])
		starting[n%2] = append(starting[n%2], time.Since(began))
	}
	if err := errors.Join(bots[0].Start(v, game.Key{}), bots[1].Start(v, game.Key{})); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for i, bot := range bots {
			began := time.Now()
			if _, err := bot.Decide(v); err != nil {
				b.Fatal(err)
			}
			deciding[i] = append(deciding[i], time.Since(began))
		}
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(1e6*median(deciding[0]), "µs/plain")
	b.ReportMetric(1e6*median(deciding[1]), "µs/sandboxed")
	b.ReportMetric(median(deciding[1])/median(deciding[0]), "x-plain")
	b.ReportMetric(1e3*(median(starting[1])-median(starting[0])), "ms/start")
	b.ReportMetric(0, "ns/op")
}
