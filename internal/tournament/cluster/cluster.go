// Package cluster plays a tournament on many machines, over NATS JetStream.
//
// A coordinator announces its run every second. Each worker that hears of it
// fetches the plan, says whether it can play it, and pulls jobs from the run's
// queue. A job that is not acknowledged goes to another worker, and one that
// the server forgets is submitted again. Delivery is thus at least once; since
// a block is the same wherever it is played, the coordinator keeps one copy.
package cluster

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/tournament"
)

const (
	streamName = "SORTIE"

	openSubject  = "sortie.open"  // announcements
	helloSubject = "sortie.hello" // a new worker asks for them at once
	// These are followed by a run's id.
	planSubject    = "sortie.plan."
	workersSubject = "sortie.workers."
	jobsSubject    = "sortie.jobs."
	resultsSubject = "sortie.results."
)

const (
	// beat is the pace of announcements, of signs of life and of retries.
	beat = time.Second
	// lease is how long a job waits for a sign of life before it goes to another worker.
	lease = 5 * beat
	// patience is how long a silent coordinator or worker counts as present.
	patience = 15 * beat
	// requestTime bounds one exchange with the server.
	requestTime = 5 * time.Second
	// partSize keeps messages well below the server's default limit of 1 MB.
	partSize    = 256 << 10
	maxPlanSize = 256 << 20
)

// versions must be equal on both sides of a run. Its rules version is the
// earliest that plays its plan. Every later format keeps these fields.
type versions struct {
	Messages int `json:"version"`
	Rules    int `json:"rules_version"`
	// Bots is the version of the levels and the expert, in a run where they play.
	Bots int `json:"bots_version,omitempty"`
}

// A run in which the levels or the expert play has messages of version 2, so
// that workers which know nothing of the bots' version stay out of it.
const messagesVersion, messagesVersionWithBots = 1, 2

func ourVersions() versions {
	return versions{Messages: messagesVersion, Rules: game.Version, Bots: search.Version}
}

// within returns a worker's versions for one run: it plays all earlier rules too.
func (v versions) within(run versions) versions {
	v.Rules = min(v.Rules, run.Rules)
	if run.Bots == 0 {
		v.Bots = 0
	} else if v.Messages == messagesVersion {
		v.Messages = messagesVersionWithBots
	}
	return v
}

// mismatch says why a worker cannot serve a coordinator, or is nil.
func mismatch(worker, coordinator versions) error {
	switch {
	case worker.Rules != coordinator.Rules:
		return fmt.Errorf("the worker plays rules version %d and the tournament needs version %d; run the same Sortie on both", worker.Rules, coordinator.Rules)
	case worker.Bots != coordinator.Bots:
		return otherBots(worker.Bots, coordinator.Bots)
	case worker.Messages != coordinator.Messages:
		return fmt.Errorf("the worker's messages are version %d and the tournament's version %d; run the same Sortie on both", worker.Messages, coordinator.Messages)
	}
	return nil
}

// otherBots is the mismatch of the bots' versions. A program that names none has version 1.
func otherBots(worker, coordinator int) error {
	return fmt.Errorf("the worker's levels and expert are version %d and the tournament's version %d; run the same Sortie on both", max(worker, 1), max(coordinator, 1))
}

// announcement says that a run wants workers, or no longer does.
type announcement struct {
	versions
	Run      string `json:"run"`
	PlanSize int    `json:"plan_size"`
	Over     bool   `json:"over,omitempty"`
}

// presence is a worker's answer: how many games it plays at a time, or why none.
type presence struct {
	versions
	Worker  string `json:"worker"`
	Slots   int    `json:"slots"`
	Refusal string `json:"refusal,omitempty"`
}

// delivery carries results.
type delivery struct {
	versions
	tournament.Batch
}

func jobsConsumer(run string) string    { return "jobs-" + run }
func resultsConsumer(run string) string { return "results-" + run }

// encode is json.Marshal for the messages above, which cannot fail it.
func encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}

// tell publishes a message that is repeated every beat, so that a lost one does no harm.
func tell(conn *nats.Conn, subject string, message any) {
	if conn.IsConnected() {
		conn.Publish(subject, encode(message))
	}
}
