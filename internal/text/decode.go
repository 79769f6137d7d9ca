// Package text reads what people type and shows it again safely: encodings,
// abbreviations, misspellings and control characters.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns a file's text with "\n" line ends and no byte-order mark.
// It reads UTF-8, UTF-16 and marked UTF-32, and anything else as Windows-1252.
func Decode(data []byte) string {
	if enc := guessEncoding(data); enc != nil {
		// These decoders replace what they cannot read, and never fail.
		data, _ = enc.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte("\ufeff")))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data))
}

// CheckPlain refuses a file such as a picture, an archive or a word processor's
// document, of which every line would otherwise be reported as a mistake.
func CheckPlain(data []byte) error {
	if strings.Contains(Decode(data), "\x00") || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return errors.New("not a text file: save it as plain text")
	}
	return nil
}

func guessEncoding(data []byte) encoding.Encoding {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	}
	if len(data) >= 2 {
		switch a, b := data[0], data[1]; {
		case a == 0xff && b == 0xfe, a != 0 && b == 0:
			return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
		case a == 0xfe && b == 0xff, a == 0 && b != 0:
			return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
		}
	}
	if utf8.Valid(data) {
		return nil
	}
	return charmap.Windows1252
}

// ReadAll reads r to its end, but refuses more than limit bytes without reading on.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, fmt.Errorf("too large: the limit is %s", Size(limit))
	}
	return data, err
}

// ReadFile is [ReadAll] for a file. Its errors begin with the path.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer f.Close()
	data, err := ReadAll(f, limit)
	return data, FileError(path, err)
}

// FileError words err as "PATH: cause", without the system call's name. Nil stays nil.
func FileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
