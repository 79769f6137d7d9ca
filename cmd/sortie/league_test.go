package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/sortie/sortie/internal/league"
)

type leagueRun struct {
	Games, Played int
	Players       []league.Standing
	Rejected      []league.Rejection
}

func handIn(t *testing.T, dir, name, strategy string) {
	draft := filepath.Join(dir, "."+name)
	must(t, os.Mkdir(draft, 0o777))
	must(t, os.WriteFile(filepath.Join(draft, "run"), []byte("sortie bot run "+strategy+"\n"), 0o666))
	must(t, os.Rename(draft, filepath.Join(dir, name)))
}

func leagueIn(t testing.TB, dir string, flags ...string) *exec.Cmd {
	args := strings.Fields("--json --seed 1 --map random:12 --max-rounds 6 --tables 2 --mark random --start-limit 1m --move-limit 1m")
	return exec.CommandContext(t.Context(), "sortie", append(append([]string{"league", dir}, args...), flags...)...)
}

func runLeague(t testing.TB, dir string, flags ...string) (run leagueRun) {
	cmd, said := leagueIn(t, dir, flags...), new(strings.Builder)
	cmd.Stderr = said
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err, said)
	}
	must(t, json.Unmarshal(output, &run))
	return run
}

// killInPlay kills a run as soon as it has stored a game, unless it ends first.
func killInPlay(t testing.TB, dir string, flags ...string) {
	stored := func() int {
		l, err := league.Read(dir)
		must(t, err)
		return l.Played()
	}
	before, cmd, ended := stored(), leagueIn(t, dir, flags...), make(chan error, 1)
	must(t, cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && stored() == before {
		time.Sleep(10 * time.Millisecond)
	}
	cmd.Process.Kill()
	<-ended
}

func twoEntrants(t *testing.T) string {
	dir := t.TempDir()
	handIn(t, dir, "ann", "aggressive")
	handIn(t, dir, "bob", "defensive")
	return dir
}

func TestAKilledLeagueEndsAsOneThatRanThrough(t *testing.T) {
	t.Parallel()
	whole, killed := runLeague(t, twoEntrants(t), "--games", "10"), twoEntrants(t)
	killInPlay(t, killed, "--games", "10")
	if resumed := runLeague(t, killed); !reflect.DeepEqual(whole.Players, resumed.Players) || resumed.Played >= whole.Played {
		t.Errorf("run through: %+v\nresumed: %+v", whole, resumed)
	}
}

func TestWorkersPlayALeagueAsOneMachineDoes(t *testing.T) {
	t.Parallel()
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	must(t, err)
	nats.Start()
	defer nats.Shutdown()
	if !nats.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	local, remote, copied := twoEntrants(t), twoEntrants(t), twoEntrants(t)
	worker := exec.Command("sortie", "worker", "--nats", nats.ClientURL(), "--bots", copied, "--workers", "1")
	must(t, worker.Start())
	defer worker.Wait()
	defer worker.Process.Kill()
	for round := range 2 {
		want, got := runLeague(t, local, "--games", "2"), runLeague(t, remote, "--games", "2", "--nats", nats.ClientURL())
		if !reflect.DeepEqual(want, got) || got.Played == 0 {
			t.Fatalf("here: %+v\nby a worker: %+v", want, got)
		}
		for _, dir := range []string{local, remote, copied} {
			handIn(t, dir, fmt.Sprint("late", round), "aggressive")
		}
	}
	var records [2][]byte
	for i, dir := range []string{local, remote} {
		records[i], err = os.ReadFile((&league.League{Dir: dir}).RecordPath(1))
		must(t, err)
	}
	if log, _ := os.ReadFile(league.LogPath(remote)); !bytes.Equal(records[0], records[1]) || !bytes.Contains(log, []byte(`"worker":`)) {
		t.Error("the worker's record differs, or the log does not name the worker")
	}
}

func TestAWatchedLeaguePlaysALateEntryAndStopsAtCtrlC(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	t.Parallel()
	dir := t.TempDir()
	handIn(t, dir, "ann", "aggressive")
	watching := leagueIn(t, dir, "--games", "4", "--watch")
	output, err := watching.StdoutPipe()
	must(t, err)
	must(t, watching.Start())
	var first, second leagueRun
	reports := json.NewDecoder(output)
	must(t, reports.Decode(&first))
	handIn(t, dir, "bob", "defensive")
	must(t, reports.Decode(&second))
	if first.Played != 4 || second.Played != 4 || second.Games != 8 || len(second.Players) != 3 {
		t.Errorf("first %+v, then %+v", first, second)
	}
	must(t, watching.Process.Signal(os.Interrupt))
	must(t, watching.Wait())
}
