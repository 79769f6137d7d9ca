//go:build !linux

package envcmd

import (
	"io"
	"os"
)

func newPipes() (io.Reader, io.Writer) { return os.Stdin, os.Stdout }
