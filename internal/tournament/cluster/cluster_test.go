package cluster_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/tournament/cluster"
	"github.com/sortie/sortie/internal/wire"
)

func withJetStream(t *testing.T, options server.Options) *server.Server {
	options.JetStream, options.StoreDir = true, t.TempDir()
	s := startNATS(options)
	t.Cleanup(s.Shutdown)
	return s
}

func planOf(players ...string) tournament.Plan {
	plan := tournament.Plan{
		Seed: "1", Games: 200, Tables: []int{2},
		Maps:  []tournament.Map{{Name: "classic", Board: wire.FromMap(board.Classic())}},
		Rules: []tournament.RuleSet{must(tournament.ParseRuleSet("max-rounds=10"))},
	}
	for _, player := range players {
		plan.Entrants = append(plan.Entrants, tournament.ParseEntrant(player))
	}
	return plan
}

// work runs a worker until the test ends, and returns what it says.
func work(t *testing.T, at cluster.Server, run func(cluster.Worker, context.Context) error, bots ...tournament.Entrant) *transcript {
	said, ended := new(transcript), make(chan error)
	go func() { ended <- run(cluster.Worker{Server: at, Slots: 2, Bots: bots, Log: said.log}, t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Errorf("the worker failed: %v", err)
		}
	})
	return said
}

func finish(ctx context.Context, plan tournament.Plan, pool tournament.Pool, onResults func()) tournament.Summary {
	results := tournament.NewResults(must(tournament.NewSchedule(plan)))
	must(0, results.Run(ctx, pool, func([]tournament.Block) error { onResults(); return nil }))
	return results.Summary()
}

func checkAgainstLocal(t *testing.T, plan tournament.Plan, got tournament.Summary) {
	t.Helper()
	local := must(tournament.NewLocalPool(t.Context(), must(tournament.NewSchedule(plan)), 1, roster.Options{}))
	defer local.Close()
	if diff := cmp.Diff(finish(t.Context(), plan, local, func() {}), got); diff != "" {
		t.Errorf("the results differ from the local ones:\n%s", diff)
	}
}

func TestOneWorkerServesSeveralTournamentsWhichLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	nats := withJetStream(t, server.Options{})
	at := cluster.Server{URL: nats.ClientURL()}
	large := planOf("aggressive", "random")
	large.Games, large.Rules[0].Options["max-rounds"] = 1, "1"
	large.Maps = append(large.Maps, tournament.Map{Name: strings.Repeat("more than one message ", 60_000), Board: large.Maps[0].Board})
	plans := []tournament.Plan{planOf("aggressive", "defensive", "random"), large}

	var said transcript
	var coordinators []*cluster.Coordinator
	for _, plan := range plans {
		coordinators = append(coordinators, must(cluster.Coordinate(t.Context(), at, plan, said.log)))
	}
	said.await(t, "Waiting for workers")
	worker := work(t, at, cluster.Worker.Run)
	for i, plan := range plans {
		checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinators[i], func() {}))
		coordinators[i].Close()
	}
	worker.await(t, "Left tournament")
	if left := must(nats.Jsz(nil)); left.Consumers != 0 {
		t.Errorf("%d queues are left on the server", left.Consumers)
	}
}

func TestWorkersPlayTheVariantsAsThisMachineDoes(t *testing.T) {
	t.Parallel()
	at := cluster.Server{URL: withJetStream(t, server.Options{}).ClientURL()}
	work(t, at, cluster.Worker.Run)
	plan := planOf("aggressive", "defensive", "random", "random")
	plan.Games, plan.Tables, plan.Rules = 50, []int{4}, []tournament.RuleSet{
		must(tournament.ParseRuleSet("teams=2,goal=capitals,fog=on,max-rounds=10")), must(tournament.ParseRuleSet("goal=missions,max-rounds=10")),
	}
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, new(transcript).log))
	defer coordinator.Close()
	checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinator, func() {}))
}

func TestAServerThatLosesItsStoreLosesNoGame(t *testing.T) {
	t.Parallel()
	nats := withJetStream(t, server.Options{})
	at, port, plan := cluster.Server{URL: nats.ClientURL()}, nats.Addr().(*net.TCPAddr).Port, planOf("aggressive", "random")
	work(t, at, cluster.Worker.Run)
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, func(string) {}))
	defer coordinator.Close()
	batches := 0
	checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinator, func() {
		if batches++; batches == 2 {
			nats.Shutdown()
			withJetStream(t, server.Options{Port: port})
		}
	}))
}

func TestWorkersThatCannotPlayAreTurnedAwayAndOthersFinish(t *testing.T) {
	t.Parallel()
	at := cluster.Server{URL: withJetStream(t, server.Options{}).ClientURL()}
	plan := planOf("mine=exec:only the name is sent", "random")
	var said transcript
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()

	mine := tournament.ParseEntrant("mine=defensive")
	for reason, worker := range map[string]*transcript{
		"the worker plays rules version": work(t, at, cluster.Worker.RunWithEarlierRules, mine),
		`it has no bot "mine"`:           work(t, at, cluster.Worker.Run),
		"no-such-program":                work(t, at, cluster.Worker.Run, tournament.ParseEntrant("mine=exec:./no-such-program")),
	} {
		worker.await(t, reason)
		said.await(t, reason)
	}
	if strings.Count(said.String(), "is turned away") != 3 || strings.Contains(said.String(), "joins") {
		t.Errorf("the coordinator said:\n%s", &said)
	}
	work(t, at, cluster.Worker.RunWithLaterRules, mine) // which plays the earlier ones too
	checkAgainstLocal(t, planOf("mine=defensive", "random"), finish(t.Context(), plan, coordinator, func() {}))
}

func TestAWorkerTakesNoCommandFromAPlan(t *testing.T) {
	listed := []tournament.Entrant{tournament.ParseEntrant("mine=exec:./mine"), tournament.ParseEntrant("exec:./plain")}
	for player, want := range map[string]string{
		"listed:mine":         "exec:./mine",
		"listed:exec:./plain": "exec:./plain",
		"defensive:ratio=3":   "defensive:ratio=3",
		"exec:./other":        "",
		"mine=exec:./other":   "",
		"exec:./plain":        "",
		"listed:exec:./other": "",
		"human":               "",
	} {
		plan, err := cluster.WithListed(planOf(player), listed)
		if got := plan.Entrants[0].Player; (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%s became %s, error %v", player, got, err)
		}
	}
}

// certificateFiles borrows the standard library's test certificate for 127.0.0.1.
func certificateFiles(t *testing.T) (certificate tls.Certificate, certFile, keyFile string) {
	web := httptest.NewTLSServer(nil)
	defer web.Close()
	certificate = web.TLS.Certificates[0]
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "test.pem")
		return must(path, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	}
	return certificate, write("CERTIFICATE", certificate.Certificate[0]), write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)))
}

func TestPasswordsAndTLSAreUsedAndNeverShown(t *testing.T) {
	t.Parallel()
	certificate, certFile, keyFile := certificateFiles(t)
	url := withJetStream(t, server.Options{
		Username: "ann", Password: "sesame", TLSTimeout: 60, AuthTimeout: 60,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}, ClientAuth: tls.RequireAnyClientCert},
	}).ClientURL()
	at := cluster.Server{URL: url, User: "ann", Password: "sesame", Authority: certFile, Certificate: certFile, Key: keyFile}
	plan := planOf("aggressive", "random")
	work(t, at, cluster.Worker.Run)
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, func(string) {}))
	defer coordinator.Close()
	checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinator, func() {}))

	plain := startNATS(server.Options{})
	defer plain.Shutdown()
	withPassword := strings.Replace(url, "://", "://ann:not-sesame@", 1)
	for want, wrong := range map[string]cluster.Server{
		"Authorization Violation": {URL: withPassword, Authority: certFile, Certificate: certFile, Key: keyFile},
		"certificate":             {URL: withPassword},
		"that is no address":      {URL: withPassword + ":x"},
		"missing.creds":           {URL: plain.ClientURL(), Credentials: "missing.creds"},
		"JetStream is off":        {URL: plain.ClientURL()},
		"address is empty":        {},
	} {
		_, err := cluster.Coordinate(t.Context(), wrong, plan, func(string) {})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestOnlyTheSameVersionOfTheLevelsPlaysInTheirTournament(t *testing.T) {
	t.Parallel()
	at, plan := cluster.Server{URL: withJetStream(t, server.Options{}).ClientURL()}, planOf("easy", "random")
	var said transcript
	coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
	defer coordinator.Close()
	work(t, at, cluster.Worker.RunWithLaterBots).await(t, "levels and expert are version")
	said.await(t, "levels and expert are version")
	work(t, at, cluster.Worker.Run)
	checkAgainstLocal(t, plan, finish(t.Context(), plan, coordinator, func() {}))
}
