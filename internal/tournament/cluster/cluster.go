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

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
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
	// longestRefusal is how long a run without results bears with a server that refuses its messages.
	longestRefusal = 2 * patience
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
// Version 3 is likewise for a run that has terms which earlier workers would
// ignore: records, listed tables, a time bank or the sandbox.
const messagesVersion, messagesVersionWithBots, messagesVersionWithTerms = 1, 2, 3

func ourVersions() versions {
	return versions{Messages: messagesVersionWithTerms, Rules: game.Version, Bots: search.Version}
}

// within returns a worker's versions for one run: it knows all earlier rules and messages too.
func (v versions) within(run versions) versions {
	v.Rules, v.Messages = min(v.Rules, run.Rules), min(v.Messages, run.Messages)
	if run.Bots == 0 {
		v.Bots = 0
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
	// Programs is nil from a coordinator that compares no bots. It lacks those
	// that the coordinator does not have, until the first worker shows its own.
	Programs  programs `json:"programs,omitzero"`
	Sandboxed bool     `json:"sandboxed,omitempty"`
}

// presence is a worker's answer: how many games it plays at a time, or why none.
type presence struct {
	versions
	Worker  string `json:"worker"`
	Slots   int    `json:"slots"`
	Refusal string `json:"refusal,omitempty"`
	// Trouble is what the server is refusing it.
	Trouble string `json:"trouble,omitempty"`
	// Compares says that it plays only with the run's versions of the bots. It
	// shows its own as Programs until the run has a version for each.
	Compares bool     `json:"compares,omitempty"`
	Programs programs `json:"programs,omitempty"`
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
