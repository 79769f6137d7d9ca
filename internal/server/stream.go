package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"time"

	"github.com/sortie/sortie/internal/server/rooms"
)

const (
	heartbeatEvery = 20 * time.Second
	// readerPatience is how long a stream waits for a client that does not read.
	readerPatience = 30 * time.Second
)

func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	if err := s.charge(r, costly); err != nil {
		s.refuse(w, r, err)
		return
	}
	feed, err := s.openFeed(r)
	if err != nil {
		s.refuse(w, r, err)
		return
	}
	defer feed.Close()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	out := &eventWriter{w: w, control: http.NewResponseController(w)}
	heartbeat := time.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	for err = feed.Drain(out.send); err == nil && out.flush() == nil && r.Method != http.MethodHead; {
		select {
		case <-feed.News:
			err = feed.Drain(out.send)
		case <-heartbeat.C:
			out.write(":\n\n")
		case <-r.Context().Done():
			return
		case <-s.stopping.Done():
			return
		}
	}
	if err != nil && !errors.Is(err, rooms.ErrUnseated) {
		s.config.Log.Error("a stream failed", "game", r.PathValue("id"), "error", err)
	}
}

func (s *Server) openFeed(r *http.Request) (*rooms.Feed, error) {
	v, err := s.visit(r)
	if err != nil {
		return nil, err
	}
	after, err := number(r, "after", -1, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	messages, err := number(r, "chat", 0, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return v.room.Follow(v.secret, after, messages)
}

// eventWriter writes server-sent events until its first error, which flush returns.
type eventWriter struct {
	w       io.Writer
	control *http.ResponseController
	err     error
}

func (e *eventWriter) send(event string, data any) {
	line, err := json.Marshal(data)
	e.err = cmp.Or(e.err, err)
	e.write("event: %s\ndata: %s\n\n", event, line)
}

func (e *eventWriter) write(format string, args ...any) {
	if e.err == nil {
		_ = e.control.SetWriteDeadline(time.Now().Add(readerPatience)) // not every writer has deadlines
		_, e.err = fmt.Fprintf(e.w, format, args...)
	}
}

func (e *eventWriter) flush() error {
	if e.err != nil {
		return e.err
	}
	return e.control.Flush()
}
