// Package sandbox confines a program with bubblewrap: no network, only its own
// folder and the system's programs in sight, and limits on memory and processes.
// Where that cannot be had it fails, and never runs the program unconfined.
package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/text"
)

// The limits of a sandbox.
const (
	DefaultMemory = 1 << 30
	// MostTasks bounds its processes and threads together.
	MostTasks = 128
	// LargestFile bounds each file that it writes.
	LargestFile = 256 << 20
	// scratchSize bounds each of /tmp and /dev/shm, which are held in memory.
	scratchSize = 64 << 20
)

// Home is where a folder can be shown so that its path on the host is not.
const Home = "/bot"

// Limits are the settings of a sandbox. The zero value has the defaults.
type Limits struct {
	Memory int64 // in bytes, for all its processes together
}

func (l Limits) memory() int64 { return cmp.Or(l.Memory, DefaultMemory) }

// Job is a command, and what it may see beyond the system's programs.
type Job struct {
	Words  []string
	Dir    string // the working folder, as the command sees it
	Mounts []Mount
	Env    []string // NAME=VALUE, beside the few variables that every job gets
}

// Mount shows the host's file or folder From at the path To.
type Mount struct {
	From, To string
	Writable bool
}

// ErrUnavailable is wrapped by the errors of a sandbox that could not be made.
var ErrUnavailable = errors.New("--sandbox cannot work here")

func unavailable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnavailable, fmt.Sprintf(format, args...))
}

// Probe makes a sandbox, to find out whether this machine can.
func (l Limits) Probe(ctx context.Context) error {
	output, err := l.Run(ctx, Job{Words: []string{"true"}, Dir: "/"})
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnavailable) {
		return unavailable("%v: %s", err, oneLine(string(output)))
	}
	return err
}

// Run runs a job to its end, and returns all that it printed.
func (l Limits) Run(ctx context.Context, job Job) ([]byte, error) {
	box, err := l.New(job)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	var output bytes.Buffer
	box.Cmd.Stdout, box.Cmd.Stderr, box.Cmd.WaitDelay = &output, &output, time.Second
	runtime.LockOSThread() // the job is killed if the thread that started it ends
	defer runtime.UnlockOSThread()
	if err := box.Cmd.Start(); err != nil {
		return nil, unavailable("%v", err)
	}
	kill := func() { _ = box.Cmd.Process.Kill() } // it fails only if the job has ended
	defer context.AfterFunc(ctx, kill)()
	if err := box.Release(kill); err != nil {
		_ = box.Cmd.Wait() // it has been killed
		return nil, cmp.Or(ctx.Err(), Explain(err, output.String()))
	}
	err = box.Cmd.Wait()
	return output.Bytes(), cmp.Or(ctx.Err(), box.Breach(), err)
}

// Explain turns an error of [Box.Release], and what bubblewrap printed, into advice.
func Explain(err error, printed string) error {
	reason := cmp.Or(oneLine(printed), err.Error())
	if strings.Contains(reason, "namespace") || strings.Contains(reason, "not permitted") || strings.Contains(reason, "uid map") {
		reason += "; the system must let this user make namespaces, which containers and some distributions forbid"
	}
	return unavailable("%s", reason)
}

func oneLine(s string) string { return text.Safe(strings.Join(strings.Fields(s), " ")) }
