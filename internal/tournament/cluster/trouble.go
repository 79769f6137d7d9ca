package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// subjects are those that a restricted user must be allowed to publish and subscribe to.
const subjects = "sortie.>, $JS.API.>, $JS.ACK.> and _INBOX.>"

// repeatAfter is how soon the same trouble is told again.
const repeatAfter = time.Minute

// troubles is what has lately gone wrong with the server.
type troubles struct {
	mu        sync.Mutex
	told      map[string]time.Time
	refusal   string
	refusedAt time.Time
}

// trouble tells of an error from NATS, once in a while if it keeps coming. It is
// silent only of those that follow from an end or an outage that has been told.
func (l *link) trouble(doing string, err error) {
	if err == nil || l.alive.Err() != nil || errors.Is(err, context.Canceled) || !l.conn.IsConnected() {
		return
	}
	l.tellTrouble(doing, err)
}

func (l *link) tellTrouble(doing string, err error) {
	account, t := fmt.Sprintf("%s: %v", doing, explain(err)), &l.troubles
	t.mu.Lock()
	defer t.mu.Unlock()
	if isRefusal(err) {
		t.refusal, t.refusedAt = account, time.Now()
	}
	if t.told == nil || len(t.told) > 100 {
		t.told = map[string]time.Time{}
	}
	if time.Since(t.told[doing+kindOf(err)]) > repeatAfter {
		t.told[doing+kindOf(err)] = time.Now()
		l.logf("Trouble with NATS in %s", account)
	}
}

// kindOf is an error's text without the subject in it, which differs from message to message.
func kindOf(err error) string {
	kind, _, _ := strings.Cut(err.Error(), `"`)
	return kind
}

// refusal returns what the server is refusing just now, or "".
func (l *link) refusal() string {
	l.troubles.mu.Lock()
	defer l.troubles.mu.Unlock()
	if time.Since(l.troubles.refusedAt) > 2*requestTime {
		return ""
	}
	return l.troubles.refusal
}

// The server's codes for which the client has no name.
const (
	codeAccountFull      = 10002
	codeNoPeers          = 10005
	codeUnavailable      = 10008
	codeNoResources      = 10023
	codeStorageFull      = 10047
	codeStoreFailed      = 10077
	codeMaxBytesRequired = 10113
	codeStreamOffline    = 10118
	codeConsumerOffline  = 10119
)

func codeOf(err error) jetstream.ErrorCode {
	if refused, ok := errors.AsType[*jetstream.APIError](err); ok {
		return refused.ErrorCode
	}
	return 0
}

// isRefusal reports an error that waiting does not mend, as it may an election or an outage.
func isRefusal(err error) bool {
	switch codeOf(err) {
	case 0:
		return errors.Is(err, nats.ErrPermissionViolation) || errors.Is(err, nats.ErrMaxPayload) || strings.Contains(err.Error(), "Exceeded Max")
	case codeUnavailable, codeStreamOffline, codeConsumerOffline, jetstream.JSErrCodeStreamNotFound, jetstream.JSErrCodeConsumerNotFound:
		return false
	}
	return true
}

// isSettling reports an error that a cluster gives while its nodes find each other, or take on a stream.
func (l *link) isSettling(err error) bool {
	return (codeOf(err) == codeNoPeers || codeOf(err) == codeNoResources) && l.conn.ConnectedClusterName() != ""
}

// isSilence reports that no node answered for JetStream.
func isSilence(err error) bool {
	return codeOf(err) == codeUnavailable || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) ||
		errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrNoStreamResponse)
}

// explain adds to an error what to do about it.
func explain(err error) error {
	switch code := codeOf(err); {
	case errors.Is(err, nats.ErrNoServers):
		return errors.New(`nothing answers there; start a server with "nats-server --jetstream"`)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return errors.New(`JetStream is off; start the server with "nats-server --jetstream"`)
	case strings.HasPrefix(err.Error(), "parse "):
		return errors.New("that is no address; one looks like nats://127.0.0.1:4222") // err would repeat the password
	case errors.Is(err, nats.ErrPermissionViolation):
		return fmt.Errorf("%w; the user needs %s", err, subjects)
	case code == codeAccountFull, code == codeNoResources, code == codeStorageFull, code == codeStoreFailed:
		return fmt.Errorf("%w; the server's store is full, or the account's share of it", err)
	case code == codeStreamOffline:
		return fmt.Errorf("%w; start the nodes that hold the stream %s, or delete it", err, streamName)
	case isSilence(err):
		return fmt.Errorf("%w; a cluster may be choosing a leader, or have lost too many nodes", err)
	}
	return err
}
