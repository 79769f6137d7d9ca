package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sortie/sortie/internal/text"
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

// isTerminal reports whether a standard stream is a terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(f.Fd()))
}

// useColour reports whether to write colour to w.
func useColour(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// jsonFlag adds --json to a command.
func jsonFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON object and nothing else")
}

// printJSON prints a command's result as one line of JSON.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// warnf prints a warning on standard error.
func warnf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Safe(fmt.Sprintf(format, args...)))
}

// replaceFile writes a whole file or, as on a full disk, leaves it as it was.
// A device, a pipe or a link is written in place.
func replaceFile(path string, data []byte) error {
	old, missing := os.Lstat(path)
	if missing == nil && (!old.Mode().IsRegular() || tryWriting(path) != nil) {
		return text.FileError(path, os.WriteFile(path, data, 0o666))
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".sortie-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrPermission) { // the file may be writable, though its folder is not
		return text.FileError(path, os.WriteFile(path, data, 0o666))
	} else if err != nil {
		return text.FileError(path, err)
	}
	defer os.Remove(draft.Name())
	if missing == nil {
		_ = draft.Chmod(old.Mode()) // some file systems have no modes
	}
	_, err = draft.Write(data)
	if err = cmp.Or(err, draft.Close()); err != nil {
		return text.FileError(path, err)
	}
	return os.Rename(draft.Name(), path)
}
