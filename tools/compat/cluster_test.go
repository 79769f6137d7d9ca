//go:build release

package compat_test

import (
	"bufio"
	"slices"
	"strings"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"
)

func TestAWorkerServesTheOthersTournament(t *testing.T) {
	released, present := both(t)
	tournament := strings.Fields("tournament aggressive defensive random --games 60 --seed 1 --json")
	local := released.run(t, t.TempDir(), tournament...)
	for coordinator, worker := range map[sortie]sortie{released: present, present: released} {
		t.Run("the "+worker.name+" worker", func(t *testing.T) {
			dir, address := t.TempDir(), startNATS(t)
			working := worker.command(t, dir, "worker", "--nats", address, "--workers", "1")
			if err := working.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { working.Wait() }) // the test's end kills it

			var summary, log strings.Builder
			cmd := coordinator.command(t, dir, slices.Concat(tournament, []string{"--nats", address})...)
			cmd.Stdout = &summary
			stderr, err := cmd.StderrPipe()
			if err == nil {
				err = cmd.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			// A tournament with no worker would wait for ever.
			giveUp := time.AfterFunc(2*time.Minute, func() { cmd.Process.Kill() })
			defer giveUp.Stop()
			for lines := bufio.NewScanner(stderr); lines.Scan(); {
				if log.WriteString(lines.Text() + "\n"); strings.Contains(lines.Text(), "turned away") {
					giveUp.Reset(0)
				}
			}
			if err := cmd.Wait(); err != nil {
				t.Fatalf("the %s tournament: %v\n%s", coordinator.name, err, &log)
			}
			sameFields(t, "the tournament", local, summary.String())
		})
	}
}

// startNATS starts a real server on loopback, and returns its address.
func startNATS(t *testing.T) string {
	s, err := nats.NewServer(&nats.Options{
		Host: "127.0.0.1", Port: nats.RANDOM_PORT, NoLog: true, NoSigs: true, JetStream: true, StoreDir: t.TempDir(),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		t.Fatal("the NATS server did not start")
	}
	return s.ClientURL()
}
