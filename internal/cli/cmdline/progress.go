package cmdline

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/internal/text"
)

// ProgressBar shows on a terminal how many of a number of games are done.
type ProgressBar struct {
	Done atomic.Int64
	Stop func() // erases the bar
}

// StartProgressBar draws a bar until it is stopped, if w is a terminal.
func StartProgressBar(w io.Writer, total int) *ProgressBar {
	bar := &ProgressBar{Stop: func() {}}
	if !IsTerminal(w) {
		return bar
	}
	quit, start := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-tick:
				fmt.Fprint(w, "\r", progressLine(int(bar.Done.Load()), total, time.Since(start)), "\x1b[K")
			case <-quit:
				fmt.Fprint(w, "\r\x1b[K")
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

func progressLine(done, total int, elapsed time.Duration) string {
	const width = 24
	part := min(1, float64(done)/float64(max(total, 1)))
	filled := int(part * width)
	line := fmt.Sprintf("%s%s %s of %s games", strings.Repeat("█", filled), strings.Repeat("░", width-filled), text.Number(done), text.Number(total))
	if done > 0 {
		line += fmt.Sprintf(", %s left", time.Duration(float64(elapsed)*(1-part)/part).Round(time.Second))
	}
	return line
}

// EraseLine takes the cursor back over a progress line.
const EraseLine = "\r\x1b[K"
