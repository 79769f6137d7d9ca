package server

import (
	"net/http"
	"slices"
	"time"
)

// longestPoll is the most seconds that a poll may wait.
const longestPoll = 20

// poll answers with what a stream would begin with, for clients behind a proxy that holds streams back.
func (s *Server) poll(r *http.Request) (any, error) {
	seconds, err := number(r, "wait", 0, 0, longestPoll)
	if err != nil {
		return nil, err
	}
	feed, err := s.openFeed(r)
	if err != nil {
		return nil, err
	}
	defer feed.Close()
	var events []object
	collect := func(event string, data any) { events = append(events, object{"event": event, "data": data}) }
	if err := feed.Drain(collect); err != nil || seconds == 0 || slices.ContainsFunc(events, func(e object) bool { return e["event"] != "state" }) {
		return object{"events": events}, err
	}
	select {
	case <-feed.News:
	case <-time.After(time.Duration(seconds) * time.Second):
	case <-r.Context().Done():
	case <-s.stopping.Done():
	}
	events = nil
	feed.Restate()
	err = feed.Drain(collect)
	return object{"events": events}, err
}
