package process

import (
	"io"
	"os"
	"runtime"
)

// copier copies a pipe to a writer.
type copier struct {
	from *os.File
	to   io.Writer
}

// run copies until the pipe ends or is closed.
func (c *copier) run() { _, _ = io.Copy(c.to, c.from) }

// catchUp can only give run a chance: nobody can look into a pipe while it is being read.
func (c *copier) catchUp() { runtime.Gosched() }
