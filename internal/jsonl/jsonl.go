// Package jsonl reads files of JSON lines that are only ever appended to, so
// that a crash or a full disk can cut their last line short.
package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/sortie/sortie/internal/text"
)

// Line is one line of a file.
type Line struct {
	Number int // from 1
	// Data is the line with its break, and without a byte order mark at the
	// file's start. The next line overwrites it.
	Data []byte
	// End is the length of the file up to the end of this line.
	End int64
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return len(bytes.TrimSpace(l.Data)) == 0 }

// Terminated reports whether the line has its break. Only the last can lack it.
func (l Line) Terminated() bool { return bytes.HasSuffix(l.Data, []byte("\n")) }

// Torn reports whether the line was cut off before the end of its JSON.
func (l Line) Torn() bool { return !l.Terminated() && !json.Valid(l.Data) }

// Lines yields each line, and last any error. A line may have up to mostBytes.
// What a failed read leaves of a line is not yielded, lest it pass for a torn one.
func Lines(in io.Reader, mostBytes int) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, mostBytes)
		scanner.Split(splitAfterBreak)
		var line Line
		for scanner.Scan() {
			data := scanner.Bytes()
			line = Line{Number: line.Number + 1, Data: data, End: line.End + int64(len(data))}
			if line.Number == 1 {
				line.Data = bytes.TrimPrefix(data, []byte("\ufeff"))
			}
			if !line.Terminated() && scanner.Err() != nil {
				break
			}
			if !yield(line, nil) {
				return
			}
		}
		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("line %d: a line may have at most %s", line.Number+1, text.Size(int64(mostBytes)))
		}
		if err != nil {
			yield(Line{}, err)
		}
	}
}

func splitAfterBreak(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
