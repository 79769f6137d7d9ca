package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// Box is a sandbox for one run of a job. Start its Cmd, call [Box.Release],
// and call [Box.Close] once Cmd has ended. When Cmd ends, or this program does,
// the kernel ends every process inside.
type Box struct {
	Cmd *exec.Cmd

	limits Limits
	asRoot bool
	pipes  [pipeCount]*os.File // our ends
	closed chan struct{}
	breach atomic.Pointer[error]
}

// The pipes to bubblewrap and the launcher, in the order of their descriptors from 3.
const (
	readyPipe  = iota // the launcher says that the sandbox stands
	goPipe            // and is told to run the job
	infoPipe          // bubblewrap names the sandbox's first process
	filterPipe        // it reads the filter of system calls
	usersPipe         // it waits for the map of users
	pipeCount
)

func descriptor(pipe int) string { return strconv.Itoa(3 + pipe) }

// launcher holds the job back until we answer. Bubblewrap ties the sandbox to
// our life only late in its set-up, and a job must not outlive a kill before that.
const launcher = `echo >&3 && read go <&4 && exec "$@" 3>&- 4<&- 7<&-`

// nobody is the user that root's jobs run as, since the kernel does not count root's processes.
const nobody = "65534"

const everyUser = "0 0 4294967295"

// setUpLimit is ample for a loaded machine; a set-up takes some milliseconds.
const setUpLimit = time.Minute

// New prepares a sandbox.
func (l Limits) New(job Job) (*Box, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, unavailable(`bubblewrap is not installed (there is no bwrap on PATH); on Debian or Ubuntu, run "apt install bubblewrap"`)
	}
	filter, err := systemCallFilter()
	if err != nil {
		return nil, err
	}
	b := &Box{limits: l, asRoot: isRoot(), closed: make(chan struct{})}
	b.Cmd = exec.Command(bwrap, slices.Concat(b.isolation(), sight(job), b.launch(), job.Words)...)
	b.Cmd.Env = []string{} // the first process inside would show it
	b.Cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	for pipe := range b.pipes {
		theirs, ours, err := os.Pipe()
		if err != nil {
			b.Close()
			return nil, unavailable("%v", err)
		}
		if pipe == readyPipe || pipe == infoPipe {
			theirs, ours = ours, theirs
		}
		b.pipes[pipe], b.Cmd.ExtraFiles = ours, append(b.Cmd.ExtraFiles, theirs)
	}
	if _, err := b.pipes[filterPipe].Write(filter); err != nil {
		b.Close()
		return nil, unavailable("%v", err)
	}
	b.pipes[filterPipe].Close()
	return b, nil
}

// isRoot reports whether we are the machine's root, and not just a container's.
func isRoot() bool {
	users, _ := os.ReadFile("/proc/self/uid_map")
	return os.Getuid() == 0 && oneLine(string(users)) == everyUser
}

// isolation leaves out --new-session: the kernel would schedule the job as a group
// apart, which on a busy machine makes its replies slow and erratic. The terminal
// is kept from it by having no /dev/tty, and by the filter of system calls.
func (b *Box) isolation() []string {
	args := strings.Fields(`--unshare-user --unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try
		--hostname sandbox --die-with-parent --cap-drop ALL`)
	args = append(args, "--info-fd", descriptor(infoPipe), "--seccomp", descriptor(filterPipe))
	if b.asRoot {
		args = append(args, "--userns-block-fd", descriptor(usersPipe),
			"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_DAC_OVERRIDE")
	}
	return args
}

// launch returns the commands that set the limits inside, and then run the job.
func (b *Box) launch() []string {
	args := []string{"--"}
	if b.asRoot { // it keeps the right to use root's files, of which it sees only what is mounted
		args = append(args, "setpriv", "--reuid", nobody, "--regid", nobody, "--clear-groups",
			"--inh-caps", "-all,+dac_override", "--ambient-caps", "-all,+dac_override", "--")
	}
	return append(args, "prlimit", fmt.Sprint("--data=", b.limits.memory()), fmt.Sprint("--nproc=", MostTasks),
		fmt.Sprint("--fsize=", LargestFile), "--core=0", "--", "/bin/sh", "-c", launcher, "sandbox")
}

// Release waits until the sandbox stands, and lets the job run. It calls kill
// if it fails, and later if the job passes its limit of memory.
func (b *Box) Release(kill func()) (err error) {
	closeFiles(b.Cmd.ExtraFiles)
	first := 0
	defer func() {
		if err == nil {
			return
		}
		if kill(); first != 0 && !errors.Is(err, errNotMade) {
			_ = syscall.Kill(first, syscall.SIGKILL) // it is not yet tied to bubblewrap's life
		}
	}()
	for _, pipe := range []int{infoPipe, readyPipe} {
		if err := b.pipes[pipe].SetReadDeadline(time.Now().Add(setUpLimit)); err != nil {
			return err
		}
	}
	var info struct {
		First int `json:"child-pid"`
	}
	if json.NewDecoder(b.pipes[infoPipe]).Decode(&info) != nil || info.First <= 1 {
		return errNotMade
	}
	if first = info.First; b.asRoot {
		for _, file := range []string{"uid_map", "gid_map"} {
			if err := os.WriteFile(fmt.Sprintf("/proc/%d/%s", first, file), []byte(everyUser), 0); err != nil {
				return err
			}
		}
	}
	b.pipes[usersPipe].Close()
	if _, err := b.pipes[readyPipe].Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	} else if err != nil {
		return errNotMade
	}
	processes, err := os.OpenRoot(fmt.Sprintf("/proc/%d/root/proc", first))
	if err != nil {
		return fmt.Errorf("its memory cannot be watched: %w", err)
	}
	go b.watchMemory(processes, kill)
	_, err = b.pipes[goPipe].WriteString("\n")
	return err
}

var errNotMade = errors.New("bubblewrap did not make a sandbox")

// Breach returns the limit for which the job was killed, if it was.
func (b *Box) Breach() error {
	if breach := b.breach.Load(); breach != nil {
		return *breach
	}
	return nil
}

// Close frees what the sandbox holds.
func (b *Box) Close() {
	close(b.closed)
	closeFiles(b.pipes[:])
	closeFiles(b.Cmd.ExtraFiles)
}

func closeFiles(files []*os.File) {
	for _, f := range files {
		f.Close() // it may be closed already, or nil
	}
}
