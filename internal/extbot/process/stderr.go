package process

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/sortie/sortie/internal/text"
)

const (
	keptBytes = 8 << 10
	keptLines = 12
	// Of what a bot printed for one move, so much is kept of the start, and as much of the end.
	printedHalf = 2 << 10
)

// stderrLog takes all that a bot writes to standard error. It keeps the end of
// it, and the start of what has come since [stderrLog.take].
type stderrLog struct {
	hide *strings.Replacer

	mu             sync.Mutex
	head, tail     []byte
	written, taken int64
}

func (l *stderrLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.written += int64(len(data))
	l.head = append(l.head, data[:min(len(data), keptBytes-len(l.head))]...)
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

// nodeFrame matches a line of a stack trace within Node itself. A few of them would crowd out the error's place.
var nodeFrame = regexp.MustCompile(`^\s+at .*\bnode:internal/.*\d\)?$`)

// lastLines returns the last lines that tell something, fit to show.
func (l *stderrLog) lastLines() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range bytes.Lines(l.tail) {
		if shown := excerpt(l.hide.Replace(string(line))); strings.TrimSpace(shown) != "" && !nodeFrame.MatchString(shown) {
			lines = append(lines, shown)
		}
	}
	return lines[max(len(lines)-keptLines, 0):]
}

// take returns what has been written since the last call, fit to show.
func (l *stderrLog) take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	size, head := l.written-l.taken, l.head
	if l.taken, l.head = l.written, l.head[:0]; size == 0 {
		return ""
	}
	said := l.hide.Replace(string(head))
	if size > 2*printedHalf { // the paths go first, or a cut could leave half of one
		end := l.hide.Replace(string(l.tail[len(l.tail)-int(min(size, keptBytes)):]))
		said = fmt.Sprintf("%s\n[… of %s in all …]\n%s", said[:min(len(said), printedHalf)], text.Count(int(size), "byte", "bytes"), end[max(0, len(end)-printedHalf):])
	}
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(said, ""), "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = printable(strings.TrimRight(line, "\r"))
	}
	return strings.Join(lines, "\n")
}
