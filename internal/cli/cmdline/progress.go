package cmdline

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
)

// ProgressBar shows on a terminal how many of a number of games, or other things, are done.
type ProgressBar struct {
	Done atomic.Int64
	Stop func() // erases the bar
}

// StartProgressBar draws a bar until it is stopped, if w is a terminal.
func StartProgressBar(w io.Writer, total int) *ProgressBar { return StartCounting(w, total, "games") }

// StartCounting is [StartProgressBar] for things other than games.
func StartCounting(w io.Writer, total int, things string) *ProgressBar {
	bar := &ProgressBar{Stop: func() {}}
	if !terminal.IsTerminal(w) {
		return bar
	}
	quit, start := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-tick:
				ShowStatus(w, progressLine(int(bar.Done.Load()), total, things, time.Since(start)))
			case <-quit:
				ShowStatus(w, "")
				return
			}
		}
	})
	bar.Stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	return bar
}

func progressLine(done, total int, things string, elapsed time.Duration) string {
	const width = 24
	part := min(1, float64(done)/float64(max(total, 1)))
	filled := int(part * width)
	line := fmt.Sprintf("%s%s %s of %s %s", strings.Repeat("█", filled), strings.Repeat("░", width-filled), text.Number(done), text.Number(total), things)
	if done > 0 {
		line += fmt.Sprintf(", %s left", time.Duration(float64(elapsed)*(1-part)/part).Round(time.Second))
	}
	return line
}

// ShowStatus writes over a terminal's current line. An empty status erases it.
func ShowStatus(w io.Writer, status string) {
	fmt.Fprint(w, overwrite(status, terminal.UnderstandsEscapes(w)))
}

func overwrite(status string, escapes bool) string {
	if escapes {
		return "\r" + status + "\x1b[K"
	}
	const width = 79 // more than any status, and less than the usual screen
	return fmt.Sprintf("\r%-*s\r", width, status)
}
