package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/internal/text"
)

// progressBar shows on a terminal how many of a number of games are done.
type progressBar struct {
	done atomic.Int64
	stop func() // erases the bar
}

func startProgressBar(w io.Writer, total int) *progressBar {
	bar := &progressBar{stop: func() {}}
	if !isTerminal(w) {
		return bar
	}
	quit, start := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-tick:
				fmt.Fprint(w, "\r", progressLine(int(bar.done.Load()), total, time.Since(start)), "\x1b[K")
			case <-quit:
				fmt.Fprint(w, "\r\x1b[K")
				return
			}
		}
	})
	bar.stop = sync.OnceFunc(func() {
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
