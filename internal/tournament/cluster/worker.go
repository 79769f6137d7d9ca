package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// Worker plays games for every coordinator on a server.
type Worker struct {
	Server Server
	// Slots is how many games it plays at a time, over all tournaments.
	Slots int
	// Bots are the only commands that it runs, found by their names.
	Bots []tournament.Entrant
	// Log is told of tournaments that begin and end, and of outages.
	Log func(string)
}

// Run works until ctx ends, and then hands back its unfinished jobs and returns nil.
func (w Worker) Run(ctx context.Context) error { return w.runAs(ctx, ourVersions()) }

var runID = regexp.MustCompile(`^[A-Z0-9]{1,32}$`)

func (w Worker) runAs(ctx context.Context, v versions) error {
	l, err := w.Server.connect(ctx, w.Log)
	if err != nil {
		return err
	}
	var serving sync.WaitGroup
	defer func() {
		l.end(nil)
		serving.Wait()
		l.close()
	}()
	heard := make(chan *nats.Msg, 1024)
	if _, err := l.conn.ChanSubscribe(openSubject, heard); err != nil {
		return err
	}
	host, _ := os.Hostname() // only a label
	self := presence{versions: v, Worker: strings.TrimPrefix(host+"-"+strings.ToLower(rand.Text()[:4]), "-")}
	tell(l.conn, helloSubject, self)
	l.logf("Worker %s is ready at %s to play %s at a time.", self.Worker, w.Server, text.Count(w.Slots, "game", "games"))

	shifts, slots := map[string]*shift{}, make(chan struct{}, w.Slots)
	for tick := time.Tick(beat); ; {
		select {
		case message := <-heard:
			var a announcement
			if json.Unmarshal(message.Data, &a) != nil || !runID.MatchString(a.Run) {
				continue
			}
			s := shifts[a.Run]
			if s == nil {
				s = &shift{link: l, run: a, slots: slots, self: self}
				s.self.versions = v.within(a.versions)
				shiftCtx, stop := context.WithCancel(l.alive)
				s.stop, shifts[a.Run] = stop, s
				if !a.Over {
					serving.Go(func() { s.serve(shiftCtx, w.Bots) })
				}
			}
			s.heard = time.Now()
			if a.Over {
				s.stop()
			} else {
				s.report()
			}
		case <-tick:
			for run, s := range shifts {
				if time.Since(s.heard) > patience {
					s.stop()
					delete(shifts, run)
				}
			}
		case <-l.alive.Done():
			if ctx.Err() != nil {
				return nil
			}
			return context.Cause(l.alive)
		}
	}
}
