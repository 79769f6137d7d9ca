package cluster_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/tournament/cluster"
)

func writeFile(dir, name, content string) string {
	path := filepath.Join(dir, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	return must(path, os.WriteFile(path, []byte(content), 0o666))
}

// startCluster starts three nodes, named 0, 1 and 2, each in a process of its own.
func startCluster(t *testing.T) (nodes map[string]*process, urls []string) {
	addresses := []string{testenv.FreeAddress(t), testenv.FreeAddress(t), testenv.FreeAddress(t)}
	nodes = map[string]*process{}
	for i, address := range addresses {
		dir := t.TempDir()
		config := fmt.Sprintf("server_name: \"%d\"\njetstream { store_dir: %q }\ncluster { name: lab, listen: %q, routes: [\"nats://%s\"] }\n",
			i, dir, address, strings.Join(addresses, `", "nats://`))
		node := start(t, "nats-node", writeFile(dir, "nats.conf", config))
		node.stdout.await(t, "\n")
		nodes[fmt.Sprint(i)], urls = node, append(urls, strings.TrimSpace(node.stdout.String()))
	}
	return nodes, urls
}

func jetStreamAt(t *testing.T, url string) jetstream.JetStream {
	conn := must(nats.Connect(url))
	t.Cleanup(conn.Close)
	return must(jetstream.New(conn, jetstream.WithDefaultTimeout(time.Second)))
}

// spreadStream waits until three nodes hold the stream, and returns the one that leads it.
func spreadStream(t *testing.T, js jetstream.JetStream) (leader string) {
	if !eventually(func() bool {
		stream, err := js.Stream(context.Background(), "SORTIE")
		if err != nil {
			return false
		}
		info := stream.CachedInfo().Cluster
		leader = info.Leader
		// A node can be current before it has a vote. Until the desired state is reached, the stream may not outlive its leader.
		return leader != "" && info.Desired == nil && len(info.Replicas) == 2 && info.Replicas[0].Current && info.Replicas[1].Current
	}) {
		t.Fatal("the stream is not on three nodes")
	}
	return leader
}

// logQueues tells what the cluster has to say of the stream and its consumers.
func logQueues(t *testing.T, urls []string) {
	conn, err := nats.Connect(strings.Join(urls, ","))
	if err != nil {
		t.Log(err)
		return
	}
	defer conn.Close()
	for _, subject := range []string{"$JS.API.STREAM.INFO.SORTIE", "$JS.API.CONSUMER.LIST.SORTIE"} {
		if reply, err := conn.Request(subject, nil, 10*time.Second); err != nil {
			t.Logf("%s: %v", subject, err)
		} else {
			t.Logf("%s: %s", subject, reply.Data)
		}
	}
}

func TestATournamentSurvivesTheLossOfAnyOneOfThreeNodes(t *testing.T) {
	t.Parallel()
	victims := []string{"the stream's leader"}
	if os.Getenv("CI") == "true" { // each waits for an election
		victims = append(victims, "0", "1", "2", "the only node of an earlier release's stream")
	}
	for _, victim := range victims {
		t.Run(victim, func(t *testing.T) {
			if len(victims) > 1 { // alone it would only wait for the other tests
				t.Parallel()
			}
			nodes, urls := startCluster(t)
			js, plan := jetStreamAt(t, urls[1]), planOf("aggressive", "defensive", "random")
			earlier := jetstream.StreamConfig{Name: "SORTIE", Subjects: []string{"sortie.jobs.*", "sortie.results.*"}, Retention: jetstream.WorkQueuePolicy}
			if !strings.Contains(victim, "earlier") {
				earlier = jetstream.StreamConfig{Name: "PROBE", Replicas: 3} // once it can be made, the cluster has formed
			}
			if !eventually(func() bool { _, err := js.CreateStream(t.Context(), earlier); return err == nil }) {
				t.Fatal("the cluster did not form")
			}
			at, said := cluster.Server{URL: urls[0]}, new(transcript) // they learn of the other nodes from this one
			worker := work(t, at, cluster.Worker.Run)
			coordinator := must(cluster.Coordinate(t.Context(), at, plan, said.log))
			defer coordinator.Close()
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
			defer cancel()
			batches := 0
			defer func() {
				if ctx.Err() != nil {
					t.Logf("It is stuck after %d batches, with the victim %q.\nThe coordinator said:\n%sThe worker said:\n%s", batches, victim, said, worker)
					logQueues(t, urls)
				}
			}()
			checkAgainstLocal(t, plan, finish(ctx, plan, coordinator, func() {
				if batches++; batches == 3 {
					if leader := spreadStream(t, js); nodes[victim] == nil {
						victim = leader
					}
					nodes[victim].kill()
				}
			}))
			if t.Log(said); batches < 6 {
				t.Errorf("the node was killed too late: there were %d batches", batches)
			}
		})
	}
}
