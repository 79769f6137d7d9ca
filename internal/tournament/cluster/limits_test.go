package cluster_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

func configured(t *testing.T, config string) cluster.Server {
	options := must(server.ProcessConfigFile(writeFile(t.TempDir(), "nats.conf", config)))
	return cluster.Server{URL: withJetStream(t, *options).ClientURL()}
}

// manualsServer starts a server with the users and permissions that the manual gives, less one subject.
func manualsServer(t *testing.T, without string) cluster.Server {
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(), "docs", "cluster.md"))))
	config := regexp.MustCompile(`(?ms)^authorization \{.*?^\}`).FindString(manual)
	at := configured(t, strings.NewReplacer("PASSWORD", "123456", `"`+without+`"`, `"nothing"`).Replace(config))
	at.User, at.Password = "sortie", "123456"
	return at
}

func TestAServerWithLimitsServesATournamentWithoutComplaint(t *testing.T) {
	t.Parallel()
	const account = "accounts { A { users: [{user: a, password: b}], jetstream { %s } } }\nno_auth_user: a"
	for name, at := range map[string]cluster.Server{
		"max_request_batch":        configured(t, "jetstream { limits { max_request_batch: 100, max_ack_pending: 50 } }"),
		"max_bytes_required":       configured(t, fmt.Sprintf(account, "max_bytes_required: true")),
		"a small account":          configured(t, fmt.Sprintf(account, "max_bytes_required: true, max_file: 5MB")),
		"the manual's permissions": manualsServer(t, ""),
	} {
		t.Run(name, func(t *testing.T) {
			plan, said := planOf("aggressive", "random"), new(transcript)
			worker := work(t, at, cluster.Worker.Run)
			coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
			checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinator, func() {}))
			if coordinator.Close(); strings.Contains(said.String()+worker.String(), "rouble") {
				t.Errorf("they said:\n%s%s", said, worker)
			}
		})
	}
}

func TestAMissingPermissionIsNamed(t *testing.T) {
	t.Parallel()
	at, said := manualsServer(t, "sortie.>"), new(transcript)
	defer must(cluster.Coordinate(t.Context(), at, planOf("aggressive", "random"), said.log)).Close()
	said.await(t, "the user needs sortie.>, $JS.API.>, $JS.ACK.> and _INBOX.>")
}

// withRoomFor starts a server whose stream takes no message larger than so many bytes, as a nearly full one would not.
func withRoomFor(t *testing.T, bytes int64) (at cluster.Server, makeRoom func()) {
	at = configured(t, "")
	js, config := jetStreamAt(t, at.URL), jetstream.StreamConfig{
		Name: "SORTIE", Subjects: []string{"sortie.jobs.*", "sortie.results.*"}, Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, MaxBytes: bytes,
	}
	must(js.CreateStream(t.Context(), config))
	return at, func() {
		config.MaxBytes = -1
		must(js.UpdateStream(t.Context(), config))
	}
}

func TestAFullStoreIsToldAndTheTournamentGoesOnOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	for room, want := range map[int64]string{1: "Trouble with NATS in offering a job", 400: "has trouble with NATS in sending results"} {
		at, makeRoom := withRoomFor(t, room)
		plan, said, summary := planOf("aggressive", "random"), new(transcript), make(chan tournament.Summary)
		work(t, at, cluster.Worker.Run)
		coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
		go func() { summary <- finish(context.Background(), plan, coordinator, func() {}) }()
		said.await(t, want)
		said.await(t, "store is full")
		makeRoom()
		checkAgainstLocal(t, plan, <-summary)
		coordinator.Close()
	}
}

func TestAStoreThatStaysFullEndsTheTournament(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("skipped: it waits for half a minute")
	}
	t.Parallel()
	at, _ := withRoomFor(t, 400)
	work(t, at, cluster.Worker.Run)
	plan := planOf("aggressive", "random")
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, func(string) {}))
	defer coordinator.Close()
	err := tournament.NewResults(must(tournament.NewSchedule(plan))).Run(t.Context(), coordinator, func([]tournament.Block) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "store is full") {
		t.Errorf("got %v", err)
	}
}

func blocksOf(t *testing.T, plan tournament.Plan, pool tournament.Pool) map[int]tournament.Block {
	blocks := map[int]tournament.Block{}
	must(0, tournament.NewResults(must(tournament.NewSchedule(plan))).Run(t.Context(), pool, func(fresh []tournament.Block) error {
		for _, b := range fresh {
			blocks[b.Number] = b
		}
		return nil
	}))
	return blocks
}

func TestRecordsLargerThanAMessageArriveWholeAndNameTheirWorker(t *testing.T) {
	t.Parallel()
	const payload = 2048
	at, plan, said := configured(t, fmt.Sprint("max_payload: ", payload)), planOf("aggressive", "random"), new(transcript)
	plan.Games, plan.Record = 8, true
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()
	work(t, at, cluster.Worker.RunAsFirstRelease)
	said.await(t, "the worker's messages are version 1 and the tournament's version 3")
	worker := work(t, at, cluster.Worker.Run)
	local := must(tournament.NewLocalPool(t.Context(), must(tournament.NewSchedule(plan)), 1, roster.Options{}))
	defer local.Close()
	got, want := blocksOf(t, plan, coordinator), blocksOf(t, plan, local)
	for number, block := range want {
		block.Worker = strings.Fields(worker.String())[1]
		if diff := cmp.Diff(block, got[number]); diff != "" || len(block.Games[0].Record)+len(block.Games[1].Record) < payload {
			t.Errorf("block %d, with a record of %d bytes:\n%s", number, len(block.Games[0].Record), diff)
		}
	}
}
