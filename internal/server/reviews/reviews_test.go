package reviews

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/store"
)

// idleQueue returns a queue whose worker has not been started, so that what is asked for stays in it.
func idleQueue(t *testing.T) *Queue {
	s, err := store.Open(t.TempDir(), 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	q := &Queue{Config: Config{Store: s, Log: slog.New(slog.DiscardHandler)}, ready: make(chan struct{}, 1)}
	q.recent, _ = lru.New[string, outcome](1)
	return q
}

func (q *Queue) askAs(client string, record int) (*Status, error) {
	return q.Ask(Request{Record: fmt.Append(nil, record), Client: client, Admit: func() error { return nil }})
}

func is(err error, kind apierror.Kind) bool {
	refusal, ok := errors.AsType[*apierror.Error](err)
	return ok && refusal.Kind == kind
}

func TestTheQueueIsShortAndNoAddressFillsIt(t *testing.T) {
	q := idleQueue(t)
	for n := range maxQueued {
		if status, err := q.askAs(fmt.Sprint(n/maxQueuedEach), n); err != nil || status.Ahead != n {
			t.Fatalf("review %d: %+v, %v", n, status, err)
		}
		if n != maxQueuedEach-1 {
			continue
		}
		if _, err := q.askAs("0", 100); !is(err, apierror.TooMany) {
			t.Errorf("a third review for one address: %v", err)
		}
	}
	if _, err := q.askAs("another", 100); !is(err, apierror.TooMany) {
		t.Errorf("a full queue: %v", err)
	}
	if status, err := q.askAs("another", 3); err != nil || status.Ahead != 3 {
		t.Errorf("a record that is queued already: %+v, %v", status, err)
	}
}

func TestAReviewStopsWhenItIsTooLargeOrKeepsOthersWaitingForNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := idleQueue(t)
		status, _ := q.askAs("Ann", 1)
		j := q.first()
		if !is(q.note(j, 0, maxTurns+1, 0), apierror.TooLarge) || !is(q.note(j, 5, 10, maxWork+1), apierror.TooLarge) {
			t.Error("a review goes on beyond its limits")
		}
		time.Sleep(2 * patience)
		if err := q.note(j, 6, 10, 0); err != nil {
			t.Errorf("with nobody behind it: %v", err)
		}
		q.askAs("Bob", 2)
		if err := q.note(j, 7, 10, 0); err != errAbandoned {
			t.Errorf("with Bob behind it: %v", err)
		}
		if status, _ = q.Status(status.ID); status.Done != 7 || q.note(j, 8, 10, 0) != nil {
			t.Errorf("once Ann has asked after it: %+v", status)
		}
	})
}

func TestAReviewRestsOnlyWhileGamesArePlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := idleQueue(t)
		rest := func(worked time.Duration) time.Duration {
			began := time.Now()
			q.giveWay(context.Background(), worked)
			return time.Since(began)
		}
		idle := rest(time.Second)
		if err := q.Store.Append(store.Change{Game: "game", Due: store.Never}); err != nil {
			t.Fatal(err)
		}
		brief, long, after := rest(time.Millisecond), rest(time.Second), rest(time.Second)
		if idle != 0 || brief != restFactor*time.Millisecond || brief+long != lull || after != 0 {
			t.Errorf("it rests %v before a move, and after it %v, %v and %v", idle, brief, long, after)
		}
	})
}

func TestOnlyTheReviewsOfUploadsMakeRoomForNewOnes(t *testing.T) {
	s := idleQueue(t).Store
	if err := s.Append(store.Change{Game: "game", Due: store.Never}); err != nil {
		t.Fatal(err)
	}
	kept := func(ids ...string) (found []string) {
		for _, id := range ids {
			if document, _ := s.Review(id, 1); document != nil {
				found = append(found, id)
			}
		}
		return found
	}
	for _, r := range []store.Review{{ID: "hosted", Game: "game"}, {ID: "a"}, {ID: "b"}, {ID: "c"}} {
		r.Version, r.Document = 1, bytes.Repeat([]byte("x"), 100)
		if err := s.PutReview(r, 250); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(kept("hosted", "a", "b", "c")); got != "[hosted b c]" {
		t.Errorf("it keeps %s", got)
	}
	if _, err := s.DeleteIfIdle("game", time.Now().Add(time.Hour)); err != nil || kept("hosted") != nil {
		t.Errorf("the review outlasts its game: %v", err)
	}
}
