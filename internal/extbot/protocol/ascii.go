package protocol

import (
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// escapeNonASCII rewrites JSON with \u escapes for all that is not ASCII.
func escapeNonASCII(data []byte) []byte {
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return data
	}
	var escaped []byte
	for _, unit := range utf16.Encode([]rune(string(data))) {
		if unit < utf8.RuneSelf {
			escaped = append(escaped, byte(unit))
		} else {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
