package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sortie/sortie/internal/extbot/sandbox"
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
	// Folder, if not empty, holds more bots, each a folder that is listed under its own name.
	Folder string
	// AnyVersion lets it play although its bots may not be the tournament's.
	AnyVersion bool
	Sandbox    *sandbox.Limits // nil for none
	// Log is told of tournaments that begin and end, and of outages.
	Log func(string)
}

// Run works until ctx ends, and then hands back its unfinished jobs and returns nil.
func (w Worker) Run(ctx context.Context) error { return w.runAs(ctx, ourVersions()) }

// listed returns the bots that the worker has just now.
func (w Worker) listed() ([]tournament.Entrant, error) {
	if w.Folder == "" {
		return w.Bots, nil
	}
	dir, err := filepath.Abs(w.Folder)
	if err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(dir)
	bots := slices.Clone(w.Bots)
	for _, folder := range folders {
		if info, err := os.Stat(filepath.Join(dir, folder.Name())); err == nil && info.IsDir() && folder.Name()[0] != '.' {
			bots = append(bots, tournament.Entrant{Label: folder.Name(), Player: filepath.Join(dir, folder.Name())})
		}
	}
	return bots, text.FileError(w.Folder, err)
}

var runID = regexp.MustCompile(`^[A-Z0-9]{1,32}$`)

func (w Worker) runAs(ctx context.Context, v versions) error {
	if _, err := w.listed(); err != nil {
		return err
	}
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
	l.tell(helloSubject, self)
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
				s = &shift{link: l, worker: w, run: a, agreed: a.Programs, slots: slots, self: self}
				s.self.versions, s.self.Compares = v.within(a.versions), a.Programs != nil && !w.AnyVersion
				shiftCtx, stop := context.WithCancel(l.alive)
				s.stop, shifts[a.Run] = stop, s
				if !a.Over {
					serving.Go(func() { s.serve(shiftCtx) })
				}
			}
			s.heard = time.Now()
			if a.Over {
				s.stop()
			} else {
				s.answer(a)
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
