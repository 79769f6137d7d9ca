package cluster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// jobsInPlay returns how many jobs the workers hold.
func jobsInPlay(url string) (jobs int) {
	conn := must(nats.Connect(url))
	defer conn.Close()
	stream, err := must(jetstream.New(conn)).Stream(context.Background(), "SORTIE")
	if err != nil {
		return 0
	}
	for info := range stream.ListConsumers(context.Background()).Info() {
		if strings.HasPrefix(info.Name, "jobs-") {
			jobs += info.NumAckPending
		}
	}
	return jobs
}

func TestKillingAWorkerTheServerAndTheCoordinatorChangesNoResult(t *testing.T) {
	t.Parallel()
	folder, rations := t.TempDir(), must(os.MkdirTemp("", "sortie-rations"))
	t.Cleanup(func() { os.RemoveAll(rations) }) // a bot may outlive the test by a moment, which t.TempDir does not bear
	results, ration := filepath.Join(folder, "results.jsonl"), filepath.Join(rations, "ration")
	allowed, blocks := 0, testenv.Cases(40, 200)
	allow := func(requests int) {
		allowed = must(requests, os.WriteFile(ration, []byte(strconv.Itoa(requests)), 0o666))
	}
	storedBlocks := func() [][]byte {
		data, _ := os.ReadFile(results)
		return bytes.Split(bytes.TrimSpace(data), []byte("\n"))[1:]
	}
	command := func(bot string, more ...string) []string {
		return append([]string{"tournament", "mine=" + bot, "defensive", "random", "--seed", "1", "--json",
			"--map", "random:9", "--max-rounds", "10", "--games", strconv.Itoa(3 * blocks)}, more...)
	}

	address := testenv.FreeAddress(t)
	server, url := startNATSProcess(t, folder, address)
	coordinate := func() *process {
		return start(t, "sortie", command("exec:not on this machine", "--nats", url, "--results", results, "--move-limit", "5m")...)
	}
	// advance lets the bots play on slowly until more results are stored, and
	// then waits until each worker holds a job that it cannot finish.
	advance := func() {
		t.Helper()
		before := len(storedBlocks())
		// A killed server may forget which jobs it handed out, and learns of no
		// worker that is busy with one: so they play on until it sees all three.
		settled := func() bool { return len(storedBlocks()) > before && jobsInPlay(url) >= 3 }
		playOn := func() bool {
			if os.Remove(ration+".spent") == nil { // only then, so that a stall cannot let them play every game
				allow(allowed + 10)
			}
			return settled()
		}
		if !eventually(playOn) || !eventually(settled) {
			t.Fatalf("%d blocks are stored and %d jobs in play", len(storedBlocks()), jobsInPlay(url))
		}
	}
	var workers []*process
	allow(100)
	for range 3 {
		workers = append(workers, start(t, "sortie", "worker", "--nats", url, "--workers", "1", "--bot", "mine=exec:rationed-bot '"+ration+"'"))
	}
	for _, worker := range workers {
		worker.stderr.await(t, "is ready")
	}
	coordinator := coordinate()
	advance()

	server.kill()
	coordinator.stderr.await(t, "Lost the NATS server")
	startNATSProcess(t, folder, address)
	coordinator.stderr.await(t, "The NATS server is back")
	advance()

	coordinator.kill()
	allow(1 << 30)
	if !eventually(func() bool { return jobsInPlay(url) == 0 }) {
		t.Fatal("the dead coordinator's jobs are never finished")
	}
	allow(100) // the new run starts new bot processes
	coordinator = coordinate()
	coordinator.stderr.await(t, "Going on from")
	advance()

	workers[0].kill()
	allow(1 << 30)
	if got, want := coordinator.output(t), start(t, "sortie", command("aggressive")...).output(t); got != want {
		t.Errorf("across machines:\n%s\nlocally:\n%s", got, want)
	}
	seen := map[int]bool{}
	for _, line := range storedBlocks() {
		var stored struct{ Block int }
		seen[must(&stored, json.Unmarshal(line, &stored)).Block] = true
	}
	if len(seen) != blocks || len(storedBlocks()) != blocks {
		t.Errorf("%d lines hold %d of the %d blocks", len(storedBlocks()), len(seen), blocks)
	}
}

// BenchmarkThroughputBesideLocalWorkers plays one tournament on two local
// workers, and on two worker processes with a server and a coordinator. The
// ratios are distributed over local: by the clock, and by all processes' CPU time.
func BenchmarkThroughputBesideLocalWorkers(b *testing.B) {
	const games = 40_000
	command := []string{"tournament", "aggressive", "aggressive", "defensive", "random", "--seed", "1", "--json", "--games", strconv.Itoa(games)}
	var clock, cpu [2]time.Duration
	for b.Loop() {
		began := time.Now()
		local := start(b, "sortie", append(command, "--workers", "2")...)
		want := local.output(b)
		clock[0], cpu[0] = clock[0]+time.Since(began), cpu[0]+local.cpuTime()

		server, url := startNATSProcess(b, b.TempDir(), testenv.FreeAddress(b))
		all := []*process{server}
		for range 2 {
			all = append(all, start(b, "sortie", "worker", "--nats", url, "--workers", "1"))
			all[len(all)-1].stderr.await(b, "is ready")
		}
		began = time.Now()
		coordinator := start(b, "sortie", append(command, "--nats", url)...)
		if coordinator.output(b) != want {
			b.Fatal("the results differ")
		}
		clock[1] += time.Since(began)
		for _, p := range append(all, coordinator) {
			p.kill()
			cpu[1] += p.cpuTime()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*games)/clock[0].Seconds(), "local-games/s")
	b.ReportMetric(float64(b.N*games)/clock[1].Seconds(), "nats-games/s")
	b.ReportMetric(clock[0].Seconds()/clock[1].Seconds(), "clock-ratio")
	b.ReportMetric(cpu[0].Seconds()/cpu[1].Seconds(), "cpu-ratio")
}
