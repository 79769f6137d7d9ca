package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/league"
)

type leagueRun struct {
	Games, Played int
	Players       []league.Standing
}

func handIn(t *testing.T, dir, name, strategy string) {
	draft := filepath.Join(dir, "."+name)
	must(t, os.Mkdir(draft, 0o777))
	must(t, os.WriteFile(filepath.Join(draft, "run"), []byte("sortie bot run "+strategy+"\n"), 0o666))
	must(t, os.Rename(draft, filepath.Join(dir, name)))
}

func leagueIn(t *testing.T, dir string, flags ...string) *exec.Cmd {
	args := strings.Fields("--json --seed 1 --map random:12 --max-rounds 6 --tables 2 --mark random --start-limit 1m --move-limit 1m")
	return exec.CommandContext(t.Context(), "sortie", append(append([]string{"league", dir}, args...), flags...)...)
}

func TestAKilledLeagueEndsAsOneThatRanThrough(t *testing.T) {
	t.Parallel()
	var runs [2]leagueRun
	for i := range runs {
		dir := t.TempDir()
		handIn(t, dir, "ann", "aggressive")
		handIn(t, dir, "bob", "defensive")
		if i == 1 {
			killed := leagueIn(t, dir, "--games", "24")
			must(t, killed.Start())
			must(t, await("a game is stored", func() bool { l, _ := league.Read(dir); return l != nil && l.Played() > 0 }))
			killed.Process.Kill()
			killed.Wait()
		}
		output, err := leagueIn(t, dir, "--games", "24").Output()
		must(t, err)
		must(t, json.Unmarshal(output, &runs[i]))
	}
	if whole, resumed := runs[0], runs[1]; !reflect.DeepEqual(whole.Players, resumed.Players) || resumed.Played >= whole.Played {
		t.Errorf("run through: %+v\nresumed: %+v", whole, resumed)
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
