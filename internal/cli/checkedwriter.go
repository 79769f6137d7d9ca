package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"
)

// checkedWriter remembers the first failed write, so that commands can print
// freely and a full disk is still reported. A closed pipe cancels the command.
type checkedWriter struct {
	*os.File
	cancel  context.CancelCauseFunc
	failure atomic.Pointer[error]
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.File.Write(p)
	if err != nil {
		w.failure.CompareAndSwap(nil, new(err))
	}
	if errors.Is(err, syscall.EPIPE) {
		w.cancel(err)
	}
	return n, err
}

func (w *checkedWriter) isCauseOf(err error) bool {
	failed, ok := errors.AsType[*os.PathError](err)
	return ok && failed.Path == w.Name()
}

func (w *checkedWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

func (w *checkedWriter) ReadFrom(r io.Reader) (int64, error) {
	return io.Copy(struct{ io.Writer }{w}, r)
}
