package folder

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/filelock"
)

// A run of a bot leaves a mark in its [Own] folder: a file that is named for
// when the run began, is locked while it lasts, and is touched at every
// heartbeat, so that it tells when the run ended even if Sortie was killed.
const (
	markPrefix = "running-"
	heartbeat  = 200 * time.Millisecond
	// lastBreath is how long after its last heartbeat a killed run may have gone on.
	lastBreath = 5 * heartbeat
)

// Attend notes that the bot in a folder is running until leave is called, so
// that what it writes does not change its [Version]. It notes nothing in a
// folder that cannot be written, where the bot cannot write either.
func Attend(dir string) (leave func()) {
	own, err := MakeOwn(dir)
	if err == nil {
		_, err = settle(dir)
	}
	if err != nil {
		return func() {}
	}
	name := markPrefix + strconv.FormatInt(time.Now().Add(-coarsestClock).UnixNano(), 10) + "-" + rand.Text()
	mark := filepath.Join(own, name)
	unlock, _ := filelock.TryLock(mark)
	if unlock == nil { // somebody is looking at it
		return Attend(dir)
	}
	if f, err := os.OpenFile(mark, os.O_CREATE|os.O_RDONLY, 0o666); err == nil { // on Windows the lock is another file
		f.Close()
	}
	left, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for beats := time.Tick(heartbeat); ; {
			select {
			case now := <-beats:
				_ = os.Chtimes(mark, now, now) // the folder may have been replaced
			case <-left:
				return
			}
		}
	}()
	return func() {
		close(left)
		<-stopped
		_, err := settle(dir)
		_ = unlock()
		if err == nil {
			os.Remove(mark)
		}
	}
}

// run is a time in which the bot ran.
type run struct {
	mark         string
	began, ended time.Time // ended is zero while it lasts
}

func runsIn(own *os.Root) (runs []run) {
	marks, _ := fs.ReadDir(own.FS(), ".") // without marks, every change is the author's
	for _, mark := range marks {
		rest, isMark := strings.CutPrefix(mark.Name(), markPrefix)
		digits, _, _ := strings.Cut(rest, "-")
		began, err := strconv.ParseInt(digits, 10, 64)
		info, infoErr := mark.Info()
		if !isMark || err != nil || infoErr != nil || !info.Mode().IsRegular() || filepath.Ext(rest) != "" {
			continue
		}
		r := run{mark: mark.Name(), began: time.Unix(0, began)}
		if unlock, free := filelock.TryLock(filepath.Join(own.Name(), r.mark)); free {
			_ = unlock()
			r.ended = info.ModTime().Add(lastBreath)
		}
		runs = append(runs, r)
	}
	return runs
}

func during(runs []run, moment time.Time) bool {
	return slices.ContainsFunc(runs, func(r run) bool {
		return !moment.Before(r.began) && (r.ended.IsZero() || !moment.After(r.ended))
	})
}

// forgetEnded removes the marks that killed runs have left.
func forgetEnded(own *os.Root, runs []run) {
	for _, r := range runs {
		if !r.ended.IsZero() && time.Now().After(r.ended) {
			_ = own.Remove(r.mark) // if it stays, it tells the same again
		}
	}
}
