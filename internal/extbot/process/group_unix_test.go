//go:build unix

package process

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
)

// The shell script's child holds a named pipe open, so the pipe ends when the child does.
func TestNoChildOfAShellScriptIsLeft(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"interrupt", "close", "crash"} {
		t.Run(ending, func(t *testing.T) {
			pipe := filepath.Join(t.TempDir(), "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			script := `sleep 100 > "$0" & read hello; echo {\"id\":1}; read next && [ $1 = interrupt ] && wait`
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			b, err := Start(ctx, Program{Command: "sh -c '" + script + "' '" + pipe + "' " + ending}, ample)
			if err != nil {
				t.Fatal(err)
			}
			held, err := os.Open(pipe)
			if err != nil {
				t.Fatal(err)
			}
			defer held.Close()
			switch ending {
			case "interrupt":
				time.AfterFunc(20*time.Millisecond, interrupt)
				if _, err := b.Decide(opening(t, nil)); !errors.Is(err, context.Canceled) || !errors.Is(err, bot.ErrStop) {
					t.Errorf("an interruption should stop the game and be no fault, but gave %v", err)
				}
			case "crash":
				_, err := b.Decide(opening(t, nil))
				wantFault(t, err, Crash, "exit status 1")
			case "close":
				b.Close()
			}
			ended := make(chan struct{})
			go func() {
				io.Copy(io.Discard, held)
				close(ended)
			}()
			select {
			case <-ended:
			case <-time.After(30 * time.Second):
				t.Error("the child is still running")
			}
		})
	}
}
