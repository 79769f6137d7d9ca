package process

import (
	"bytes"
	"strings"
	"sync"
)

const (
	keptBytes = 8 << 10
	keptLines = 12
)

// stderrLog takes all that a bot writes to standard error, and keeps the end of it.
type stderrLog struct {
	mu      sync.Mutex
	tail    []byte
	written int64
}

func (l *stderrLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.written += int64(len(data))
	if l.tail = append(l.tail, data...); len(l.tail) > 2*keptBytes {
		l.tail = append(l.tail[:0], l.tail[len(l.tail)-keptBytes:]...)
	}
	return len(data), nil
}

func (l *stderrLog) size() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.written
}

// lastLines returns the last lines that are not blank, fit to show.
func (l *stderrLog) lastLines() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range bytes.Lines(l.tail) {
		if shown := excerpt(string(line)); strings.TrimSpace(shown) != "" {
			lines = append(lines, shown)
		}
	}
	return lines[max(len(lines)-keptLines, 0):]
}
