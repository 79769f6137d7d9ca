// Package reviews has the coach review finished games, one at a time and behind
// the games that are being played, and keeps the results.
package reviews

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/store"
)

// What clients can make the server do and keep.
const (
	maxQueued     = 8
	maxQueuedEach = 2
	maxTurns      = 5000
	maxWork       = 2 * time.Minute
	// patience is how long a review that nobody asks after may keep others waiting.
	patience = 20 * time.Second
	// UploadBytes is the usual room for the reviews of uploaded records.
	UploadBytes = 32 << 20
)

// Config is what a [Queue] needs.
type Config struct {
	Store       *store.Store
	Log         *slog.Logger
	UploadBytes int64
}

// Queue is safe for concurrent use, and must be closed.
type Queue struct {
	Config
	stop  context.CancelFunc
	ended chan struct{}
	ready chan struct{} // holds a token if there may be jobs
	// recent holds the latest outcomes, so also failures and what could not be stored.
	recent *lru.Cache[string, outcome]

	mu   sync.Mutex
	jobs []*job // the first is being worked on
}

// Request asks for the review of a record.
type Request struct {
	Record []byte
	// Game is the id of the hosted game that it is the record of, if any.
	Game   string
	Client string
	// Admit is asked before any work is taken on.
	Admit func() error
}

type job struct {
	Request
	id          string
	done, total int
	asked       time.Time
}

type outcome struct {
	review []byte
	err    error
}

// Status is a review, or how far it has come. docs/http-api.md describes its fields.
type Status struct {
	ID     string          `json:"id"`
	Ahead  int             `json:"ahead"`
	Done   int             `json:"done"`
	Total  int             `json:"total"`
	Review json.RawMessage `json:"review,omitempty"`
	Caveat string          `json:"caveat"`
}

// Start starts the worker.
func Start(config Config) *Queue {
	const remembered = 16
	q := &Queue{Config: config, ended: make(chan struct{}), ready: make(chan struct{}, 1)}
	q.UploadBytes = cmp.Or(q.UploadBytes, UploadBytes)
	q.recent, _ = lru.New[string, outcome](remembered) // fails only on a size below 1
	ctx, stop := context.WithCancel(context.Background())
	q.stop = stop
	go q.work(ctx)
	return q
}

// Close gives up the reviews under way. It leaves the store open.
func (q *Queue) Close() {
	q.stop()
	<-q.ended
}

var errUnknown = apierror.NotFound.Because("there is no such review on this server; ask for it again")

// Ask returns the status of a record's review, and first queues it if it is not known.
func (q *Queue) Ask(r Request) (*Status, error) {
	sum := sha256.Sum256(r.Record)
	id := hex.EncodeToString(sum[:16])
	if status, err := q.Status(id); err != errUnknown {
		return status, err
	}
	if err := q.add(&job{Request: r, id: id, asked: time.Now()}); err != nil {
		return nil, err
	}
	return q.Status(id)
}

func (q *Queue) add(j *job) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := 0
	for _, queued := range q.jobs {
		if queued.id == j.id {
			return nil
		}
		if queued.Client == j.Client {
			own++
		}
	}
	if len(q.jobs) >= maxQueued || own >= maxQueuedEach {
		return apierror.TooMany.Because("too many reviews are waiting: the limit is %d, and %d from one address", maxQueued, maxQueuedEach)
	}
	if err := j.Admit(); err != nil {
		return err
	}
	q.jobs = append(q.jobs, j)
	select {
	case q.ready <- struct{}{}:
	default:
	}
	return nil
}

// Status returns a review that has been asked for, or how far it has come, or why it failed.
func (q *Queue) Status(id string) (*Status, error) {
	status := &Status{ID: id, Caveat: coach.Caveat}
	if q.describe(status) {
		return status, nil
	}
	known, ok := q.recent.Get(id)
	if !ok {
		known.review, known.err = q.Store.Review(id, coach.Version)
	}
	switch {
	case known.err != nil:
		return nil, known.err
	case known.review == nil:
		return nil, errUnknown
	}
	status.Review = known.review
	return status, nil
}

// describe fills in the status of a job that is queued, and reports whether it is.
func (q *Queue) describe(status *Status) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.IndexFunc(q.jobs, func(j *job) bool { return j.id == status.ID })
	if i >= 0 {
		j := q.jobs[i]
		j.asked, status.Ahead, status.Done, status.Total = time.Now(), i, j.done, j.total
	}
	return i >= 0
}
