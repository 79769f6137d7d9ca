//go:build !linux

package sandbox

import "os/exec"

// Box is a sandbox, of which this system has none.
type Box struct{ Cmd *exec.Cmd }

// New fails.
func (Limits) New(Job) (*Box, error) {
	return nil, unavailable("it needs Linux, with bubblewrap")
}

// Release fails.
func (*Box) Release(func()) error { return ErrUnavailable }

// Breach returns nil.
func (*Box) Breach() error { return nil }

// Close does nothing.
func (*Box) Close() {}
