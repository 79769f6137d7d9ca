//go:build unix

package process

import (
	"io"
	"os"
	"sync"
	"syscall"
)

// copier copies a pipe to a writer.
type copier struct {
	from *os.File
	to   io.Writer

	mu     sync.Mutex
	buffer [16 << 10]byte
}

// run copies until the pipe ends or is closed.
func (c *copier) run() {
	raw, err := c.from.SyscallConn()
	for ended := false; err == nil && !ended; {
		err = raw.Read(func(fd uintptr) bool {
			n, err := c.copySome(fd)
			ended = n <= 0 && err != syscall.EINTR && err != syscall.EAGAIN
			return err != syscall.EAGAIN
		})
	}
}

// catchUp returns once all that was in the pipe has been copied.
func (c *copier) catchUp() {
	const largestPipe = 1 << 20 // so that a bot that never stops cannot hold us
	if raw, err := c.from.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // it fails if the pipe is closed, when all has been copied
			for range largestPipe / len(c.buffer) {
				if n, err := c.copySome(fd); n <= 0 && err != syscall.EINTR {
					return
				}
			}
		})
	}
}

func (c *copier) copySome(fd uintptr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := syscall.Read(int(fd), c.buffer[:])
	if n > 0 {
		_, _ = c.to.Write(c.buffer[:n]) // our writers never fail
	}
	return n, err
}
